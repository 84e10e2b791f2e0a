"""Rules: the moves that a path may make."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias

from gridways import _checks, _engine
from gridways._cells import Cell
from gridways._checks import Number
from gridways._grid import File

Step: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Move:
    """One move of a `Rule`, with the keys of a rule file.

    Attributes:
        step: The change of row and of column.
        name: What explanations call the move.
        from_states: The only states that it can be made from; by default any.
        to: The state after it; by default the state stays.
        clear: Cells that must be open, relative to the cell being left.
        value: How the new cell's value must compare with the old one's: `"lower"`, `"higher"`,
            `"equal"`, `"not-lower"`, `"not-higher"`, or a number for new minus old.
        cost: What it adds to a path's length: a positive number, or `"sqrt2"`.
        repeat: `"slide"` takes the step any number of times, and `"cell-value"` as many times as
            the value of the cell being left. Either is one move at one cost.
    """

    step: Step
    _: KW_ONLY
    name: str | None = None
    from_states: str | Sequence[str] | None = None
    to: str | None = None
    clear: Sequence[Step] = ()
    value: str | Number | None = None
    cost: str | Number = 1
    repeat: str | None = None


class Rule:
    """The moves that a path may make, optionally with states.

        >>> import gridways as gw
        >>> never_down_twice = gw.Rule(
        ...     [gw.Move((0, 1), to="fresh"), gw.Move((1, 0), from_states="fresh", to="tired")],
        ...     states=["fresh", "tired"],
        ... )
        >>> gw.Paths(size=(3, 3), rule=never_down_twice).count()
        3

    Args:
        moves: Each a `Move`, or just a step. Their order is the order of the paths.
        states: The states' names. Without it there is one state.
        end_states: The states that a path may end in; by default all.
        start_state: The state that every path starts in; by default the first.
        start_at: The default start, counted from 0.
        start_clear: Cells that must be open, relative to any start.

    Raises:
        InputError: If a state is unknown, a step is (0, 0), a cost is not positive, or two moves
            can make the same step, which would count a path twice.
    """

    NAMES: ClassVar[tuple[str, ...]] = tuple(_engine.Rule.names())
    """The names of the built-in rules."""

    __slots__ = ("_engine",)

    def __init__(
        self,
        moves: Iterable[Move | Step],
        *,
        states: Sequence[str] | None = None,
        end_states: str | Sequence[str] | None = None,
        start_state: str | None = None,
        start_at: Cell = (0, 0),
        start_clear: Sequence[Step] = (),
    ) -> None:
        self._engine = _engine.Rule(
            [_plain(move) for move in _checks.items("moves", moves, "a list of steps or Moves")],
            None if states is None else _checks.words("states", states),
            None if end_states is None else _checks.words("end_states", end_states),
            start_state,
            _checks.pair("start_at", start_at, 0),
            _steps("start_clear", start_clear),
        )

    @classmethod
    def named(cls, name: str) -> Rule:
        """The built-in rule with this name, one of `Rule.NAMES`."""
        return cls._wrap(_engine.Rule.named(name))

    @classmethod
    def read(cls, file: File) -> Rule:
        """The rule in a TOML file. In the file, `start.at` counts from 1."""
        os.stat(file)
        return cls._wrap(_engine.Rule.read(file))

    @classmethod
    def from_toml(cls, text: str) -> Rule:
        """The rule in the text of a rule file."""
        return cls._wrap(_engine.Rule.parse(text))

    def to_toml(self) -> str:
        """The rule as the text of a rule file, which the command takes too."""
        return self._engine.toml

    @property
    def states(self) -> tuple[str, ...]:
        """The names of the states, if the rule has any."""
        return tuple(self._engine.states)

    def __repr__(self) -> str:
        toml = self.to_toml()
        names = (name for name in self.NAMES if _engine.Rule.named(name).toml == toml)
        return next((f"Rule.named({name!r})" for name in names), f"Rule.from_toml({toml!r})")

    def __reduce__(self) -> tuple[Any, ...]:
        return Rule.from_toml, (self.to_toml(),)

    @classmethod
    def _wrap(cls, engine: _engine.Rule) -> Rule:
        rule = object.__new__(cls)
        rule._engine = engine
        return rule


def find(rule: Any, moves: Any) -> Rule:
    """The rule that `rule=` or `moves=` means. A built-in name wins over a file of that name."""
    if rule is None:
        return Rule.named("right-down") if moves is None else Rule(moves)
    if isinstance(rule, Rule):
        return rule
    if not isinstance(rule, str | os.PathLike):
        raise _checks.wrong_type("rule", "a name, a file or a Rule (steps go in `moves`)", rule)
    if isinstance(rule, str) and (rule in Rule.NAMES or not _names_file(rule)):
        return Rule.named(rule)
    return Rule.read(rule)


def _names_file(text: str) -> bool:
    return bool(os.path.splitext(text)[1] or os.path.dirname(text)) or os.path.isfile(text)


class PlainMove(NamedTuple):
    """A checked `Move`. Numbers are text, to keep their digits."""

    step: Step
    name: str | None
    from_states: list[str] | None
    to: str | None
    clear: list[Step]
    value: str | None
    cost: str
    repeat: str | None


def _plain(given: Move | Step) -> PlainMove:
    move = given if isinstance(given, Move) else Move(given)
    return PlainMove(
        _checks.pair("step", move.step),
        move.name,
        None if move.from_states is None else _checks.words("from_states", move.from_states),
        move.to,
        _steps("clear", move.clear),
        None if move.value is None else _checks.digits("value", move.value),
        _checks.digits("cost", move.cost),
        move.repeat,
    )


def _steps(name: str, steps: Any) -> list[Step]:
    return [_checks.pair(name, step) for step in _checks.items(name, steps, "a list of steps")]
