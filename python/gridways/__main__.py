"""The `gridways` command, also as `python -m gridways`."""

import signal
import sys

from gridways import _engine


def main() -> int:
    """Run the command on this process's arguments, and return its exit status."""
    # Python's handler only sets a flag, which the command would never look at. SIGPIPE stays
    # ignored, as in any Rust program: `stress` must outlive a solution that closes its input.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.run(["gridways", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
