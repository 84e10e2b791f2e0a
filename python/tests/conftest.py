import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def rng():
    return np.random.default_rng(7)


@pytest.fixture
def command():
    """Runs `python -m gridways` with these arguments."""

    def run(*args, stdin=""):
        args = [sys.executable, "-m", "gridways", *map(str, args)]
        return subprocess.run(args, input=stdin, capture_output=True, encoding="utf-8", timeout=120)

    return run
