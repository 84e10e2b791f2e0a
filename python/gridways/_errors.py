"""The exceptions, and the warning that carries a note."""


class Error(Exception):
    """The base of the exceptions that gridways defines."""

    __module__ = "gridways"


class InputError(Error, ValueError):
    """A grid, a rule or an option is wrong."""

    __module__ = "gridways"


class InfiniteError(Error, ValueError):
    """The set has infinitely many paths, or an objective has no bound on it."""

    __module__ = "gridways"


# With `Error` first, `__new__` would refuse the class, and Dask could not pass it on.
class MemoryLimitError(MemoryError, Error):
    """The work would not fit in `memory_limit`, which is by default most of the free memory."""

    __module__ = "gridways"


class TimeLimitError(Error, ValueError):
    """The work would take days. `force=True` lifts this limit."""

    __module__ = "gridways"


class Note(UserWarning):
    """Says how a grid was read where that was a choice, such as a title that was skipped."""

    __module__ = "gridways"
