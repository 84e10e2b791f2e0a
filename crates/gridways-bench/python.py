"""Times a count on a NumPy array: gridways from Python and from Rust, a Numba loop and NetworkX.

    cargo benchmark python

It prints a Markdown table. It fails if any two answers differ, or if the Python call takes more
than 1.3 times the Rust call and 0.1 ms for checking its arguments. All run on one thread, and each
time but NetworkX's is the least of several runs.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import numba
import numpy as np
from numpy.typing import NDArray

import gridways as gw

ROOT = Path(__file__).resolve().parents[2]
PRIME = 1_000_000_007
MOST_RATIO, FIXED_SECONDS = 1.3, 1e-4
ROUNDS, RUNS = 5, 5
# NetworkX takes about a gigabyte for a million cells.
NETWORKX_MOST_SIDE = 1000


class Job(NamedTuple):
    """A count of the paths right and down across a square, a tenth of which is walls."""

    side: int
    dtype: str
    mod: int | None

    def walls(self) -> NDArray[Any]:
        """The array, with 1 for a wall. Its corners are kept free, so that there are paths."""
        walls = np.random.default_rng(1).random((self.side, self.side)) < 0.1
        walls[:8, :8] = walls[-8:, -8:] = False
        return walls.astype(self.dtype)


class Timing(NamedTuple):
    """The least time of some runs, and their answer."""

    seconds: float
    answer: int


JOBS = [
    Job(1000, "uint8", PRIME),
    Job(4000, "uint8", PRIME),
    Job(4000, "bool", PRIME),
    Job(4000, "int64", PRIME),
    Job(1000, "uint8", None),
]


def by_loop(walls: NDArray[Any]) -> int:
    """The textbook's rolling row modulo PRIME, with no division."""
    row = np.zeros(walls.shape[1], np.int64)
    row[0] = 1
    for r in range(walls.shape[0]):
        left = 0
        for c in range(walls.shape[1]):
            left += row[c]
            left = left - PRIME if left >= PRIME else left
            left = 0 if walls[r, c] else left
            row[c] = left
    return int(row[-1])


by_numba: Callable[[NDArray[Any]], int] = numba.njit(by_loop)


def by_networkx(walls: NDArray[Any], mod: int | None) -> int:
    """NetworkX counts no paths itself, so this builds the graph and sums in topological order."""
    graph = nx.DiGraph()
    graph.add_nodes_from(map(tuple, np.argwhere(walls == 0).tolist()))
    steps = [((r, c), to) for r, c in graph for to in ((r, c + 1), (r + 1, c)) if to in graph]
    graph.add_edges_from(steps)
    ways: dict[tuple[int, int], int] = {}
    for cell in nx.topological_sort(graph):
        total = sum(ways[before] for before in graph.predecessors(cell)) + (cell == (0, 0))
        ways[cell] = total % mod if mod else total
    return ways[len(walls) - 1, len(walls) - 1]


def by_rust(job: Job, walls: NDArray[Any]) -> Timing:
    """The Rust program times its own call, so starting it and passing the array don't count."""
    cargo = ["cargo", "run", "--quiet", "--release", "--locked", "--package", "gridways-python"]
    element = "u8" if walls.itemsize == 1 else "i64"
    args = ["--example", "count_array", str(job.side), element, str(job.mod or "exact"), str(RUNS)]
    seconds, answer = subprocess.check_output(cargo + args, input=walls.tobytes(), cwd=ROOT).split()
    return Timing(float(seconds), int(answer))


def timed(count: Callable[[], int], runs: int) -> Timing:
    """The fastest of the runs."""
    timings = []
    for _ in range(runs):
        began = time.perf_counter()
        answer = count()
        timings.append(Timing(time.perf_counter() - began, answer))
    return min(timings)


def measure(job: Job) -> dict[str, Timing]:
    """The timing of each program that can do the job. They take turns, to share any noise."""
    walls = job.walls()
    programs: dict[str, Callable[[], Timing]] = {
        "Python": lambda: timed(
            lambda: gw.Paths(walls, wall=1, threads=1).count(mod=job.mod), RUNS
        ),
        "Rust": lambda: by_rust(job, walls),
    }
    if job.mod:
        programs["Numba"] = lambda: timed(lambda: by_numba(walls), RUNS)
    runs = [(name, run()) for _ in range(ROUNDS) for name, run in programs.items()]
    if job.side <= NETWORKX_MOST_SIDE:
        runs.append(("NetworkX", timed(lambda: by_networkx(walls, job.mod), 1)))
    answers = {timing.answer for _, timing in runs}
    if len(answers) != 1 or answers == {0}:
        sys.exit(f"{job}: the answers differ, or there is no path: {runs}")
    return {name: min(timing for other, timing in runs if other == name) for name, _ in runs}


def main() -> None:
    """Print the table, a row as each job ends."""
    print("| Count | Python | Rust call | Python / Rust | Numba loop | NetworkX |")
    print("|---|--:|--:|--:|--:|--:|")
    too_slow = False
    for job in JOBS:
        timings = measure(job)
        python, rust = timings["Python"].seconds, timings["Rust"].seconds
        too_slow |= python > MOST_RATIO * rust + FIXED_SECONDS
        shown = {name: f"{timing.seconds * 1000:,.2f} ms" for name, timing in timings.items()}
        title = f"{job.side}x{job.side} {job.dtype}, {'mod 1e9+7' if job.mod else 'exact'}"
        rivals = [shown.get("Numba", "-"), shown.get("NetworkX", "-")]
        row = [title, shown["Python"], shown["Rust"], f"{python / rust:.2f}", *rivals]
        print("|", " | ".join(row), "|", flush=True)
    if too_slow:
        sys.exit(f"Python takes over {MOST_RATIO} times the Rust call; is it a release build?")


if __name__ == "__main__":
    main()
