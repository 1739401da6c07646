"""Whatever serves as rewards, settled into a table, and what is needed to answer in the caller's own labels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from typing import Any

import numpy as np

from . import _cells, _errors, _frames, _native, _read, _series, _values
from ._errors import InputError
from ._options import ReadOptions
from ._values import Array

#: The reading options that also apply to a frame's times.
_FOR_TIMES = {"from_", "at", "to", "until", "hours", "missing", "gaps", "repeats", "every", "tz"}


@dataclass
class Rewards:
    table: _native.Table
    #: Gives an array of the table's steps × places the shape, labels and class of what the caller gave.
    like: Callable[[Array], Any]
    is_named: bool
    #: The caller's own labels, where the table has only their spellings.
    places: list[Any] | None = None
    steps: Any = None
    zone: str | None = None
    grid: tuple[int, int] | None = None
    #: The step of each of the caller's rows, or −1, if they are not the steps themselves.
    rows: Array | None = None
    is_polars: bool = False
    files: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)

    @cached_property
    def has_whole_labels(self) -> bool:
        """Whether an integer means a place's label, rather than its position."""
        return self.places is not None and any(map(_values.is_whole, self.places))

    @cached_property
    def _first_name(self) -> str:
        return self.table.names([0])[0]

    def find(self, option: str, place: Any) -> int | str:
        """The position or the name of the place that an option means."""
        if _values.is_missing(place) or isinstance(place, bool | np.bool_):
            raise _values.wrong(option, place, "a place's name or number")
        if not _values.is_whole(place):
            return _name(place)
        if self.has_whole_labels:
            return str(int(place))
        self.note_positions(option)
        return _values.count(option, place)

    def note_positions(self, option: str) -> None:
        """Warns that integers are positions, if they look like these places' names."""
        if self.is_named and self._first_name.isdecimal() and self._first_name != "0":
            first = self._first_name
            _errors.warn([f'`{option}`: numbers count the places from 0, so 0 is "{first}"; give a string to name one'])


def _name(label: Any) -> str:
    if isinstance(label, tuple):
        return f"({', '.join(map(_name, label))})"
    return str(int(label)) if _values.is_whole(label) else _values.label(label)


def settle(rewards: Any, options: Mapping[str, Any], allowed: _native.Resources) -> Rewards:
    if _values.is_path(rewards):
        return _from_files(_read.Table([rewards], options, allowed))
    if isinstance(rewards, list | tuple) and rewards and all(map(_values.is_path, rewards)):
        return _from_files(_read.Table(list(rewards), options, allowed))
    # An edge file has an encoding and a decimal mark too.
    reading = options.keys() & ReadOptions.__annotations__.keys()
    reading -= {"encoding", "decimal"} if _values.is_path(options.get("edges")) else set()
    if isinstance(rewards, _read.Table):
        if reading:
            raise InputError(f"`{min(reading)}` comes too late for rewards that have been read: give it to `read`")
        return _from_files(rewards)

    labelled = _frames.take_apart(rewards)
    refuse_unusable(reading, labelled)
    settled = from_memory(labelled, options, allowed)
    settled.is_polars = _values.is_a(rewards, "polars", "DataFrame", "LazyFrame", "Series")
    return settled


def refuse_unusable(reading: set[str], labelled: _frames.Labelled) -> None:
    """Refuses the reading options that mean nothing for these rewards in memory."""
    if unusable := reading - (set() if labelled.times is None else _FOR_TIMES):
        kinds = "files, and to frames with a time index" if min(unusable) in _FOR_TIMES else "files"
        raise InputError(f"`{min(unusable)}` applies only to {kinds}")


def _from_files(read: _read.Table) -> Rewards:
    def like(cells: Array) -> Any:
        return read._labelled(cells) if find_spec("pandas") else cells

    return Rewards(read._table, like, True, zone=read._zone, files=read._files, settings=read._settings)


def from_memory(labelled: _frames.Labelled, options: Mapping[str, Any], allowed: _native.Resources) -> Rewards:
    shape = tuple(labelled.cells.shape)
    if len(shape) not in (1, 2, 3):
        raise InputError(f"the rewards must be steps, steps × places or steps × rows × columns, but have shape {shape}")
    names = None if labelled.places is None else [_name(place) for place in labelled.places]
    cells, steps, rows, zone = labelled.cells, labelled.steps, None, None
    if labelled.order is not None:
        cells, steps, rows = cells[labelled.order], steps[labelled.order], np.argsort(labelled.order)
    table = _cells.table(cells).with_places(names)

    if labelled.times is not None:
        table, zone, rows = _series.arrange(table, labelled.times, labelled.zone, options, allowed)
        steps = steps if rows is None else None
    elif steps is not None and not np.array_equal(steps, np.arange(len(steps))):
        table = table.with_labels([_name(step) for step in steps])

    def like(cells: Array) -> Any:
        if rows is not None:
            cells = np.where(rows[:, None] < 0, np.nan, cells[rows])
        return labelled.like(cells.reshape(shape))

    grid = shape[1:] if len(shape) == 3 else None
    return Rewards(table, like, names is not None, labelled.places, steps, zone, grid, rows)
