"""Explanations and pictures, as files and in a notebook."""

from __future__ import annotations

import contextlib
import html
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from gridways import _cells, _checks, _engine
from gridways._cells import Cell
from gridways._checks import Pair
from gridways._errors import Error, InfiniteError, InputError
from gridways._grid import File

if TYPE_CHECKING:
    from gridways._paths import Paths


class Explanation:
    """The working behind an answer, from `Paths.explain`. Its wording may change.

    It prints as text, and a notebook shows it as a page to step through.
    """

    __slots__ = ("_page", "_text")

    def __init__(self, text: str, page: str) -> None:
        self._text, self._page = text, page

    def to_text(self) -> str:
        """Plain text."""
        return self._text

    def to_html(self) -> str:
        """A whole page that needs no other file and no network."""
        return self._page

    def save(self, file: File) -> None:
        """Write an .html or a .txt file."""
        _save(file, {".html": self._page.encode, ".txt": self._text.encode})

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles, keys and script apart from the notebook's.
        style = "width: 100%; height: 44em; border: 0; resize: vertical"
        page = html.escape(self._page)
        return f'<iframe title="Explanation" style="{style}" srcdoc="{page}"></iframe>'


class Drawing(NamedTuple):
    """What a picture shows."""

    of: str | None
    counting: tuple[int | None, bool]
    state: str | None
    upto: Cell | None
    cell: Cell | None
    paths: list[list[Cell]]


class Picture:
    """A figure from `Paths.draw`. Its table is worked out when it is shown or saved."""

    __slots__ = ("_drawing", "_set")

    def __init__(self, paths: Paths, drawing: Drawing) -> None:
        self._set, self._drawing = paths, drawing

    def to_svg(self) -> str:
        """The text of an SVG file."""
        return _engine.draw(self._set._engine, self._drawing, png=False).decode()

    def to_png(self) -> bytes:
        """The bytes of a PNG file."""
        return _engine.draw(self._set._engine, self._drawing, png=True)

    def save(self, file: File) -> None:
        """Write an .svg or a .png file."""
        _save(file, {".svg": lambda: self.to_svg().encode(), ".png": self.to_png})

    def __repr__(self) -> str:
        return "<gridways.Picture of a {}x{} grid>".format(*self._set.grid.shape)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def lines(given: Any, shape: Pair) -> list[list[Cell]]:
    """The paths to draw, given as one path or as several."""
    wanted = "a path or a list of paths"
    paths = [_checks.items("paths", each, wanted) for each in _checks.items("paths", given, wanted)]
    is_one = any(path and _checks.is_number(path[0]) for path in paths)
    return [_cells.in_order("paths", path, shape) for path in ([paths] if is_one else paths)]


def best_line(routes: Paths) -> list[list[Cell]]:
    """The central one of the best paths, or any if the ties are infinite, if there is one."""
    try:
        path = routes.central()
    except InfiniteError:
        path = routes.any_path()
    return [] if path is None else [path]


def glance(paths: Paths) -> str | None:
    """What a notebook shows: the grid with a best path, or with its table if that is small.

    With `None`, as for a set with a mistake in it, the notebook falls back on text.
    """
    is_small = max(paths.grid.shape) <= 20 and (paths._options.steps or 0) <= 100
    for of in ["arriving", None] if is_small and not paths._options.best else [None]:
        with contextlib.suppress(Error):
            return paths.draw(of).to_svg()
    return None


def _save(file: File, forms: dict[str, Callable[[], bytes]]) -> None:
    name = os.fspath(file)
    render = forms.get(os.path.splitext(name)[1].lower())
    if render is None:
        raise InputError(f"can't tell what to write to {name!r}; end it in {' or '.join(forms)}")
    # The work comes first, so that its failure leaves the file as it was.
    content = render()
    with open(name, "wb") as out:
        out.write(content)
