"""From any form of rewards to a table, with what is needed to answer in the caller's own labels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from . import _cells, _errors, _frames, _labels, _native, _read, _records, _tabular, _values
from ._errors import InputError
from ._options import ReadOptions
from ._values import Array

_BOUNDS = {"from_", "at", "to", "until"}
#: The reading options that apply to any labelled rows, and those that apply only to files.
_FOR_INDEX = _BOUNDS | {"hours", "missing", "gaps", "repeats", "every", "tz", "file_tz", "labels", "date_order"}
_FOR_FILES = {"sheet", "join", "rows", "encoding"}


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
    #: Present if the table reads the caller's own array in place.
    watched: _native.WatchedTable | None = None

    def require_unchanged(self) -> None:
        if self.watched is not None and self.watched.has_changed():
            raise InputError(_cells.CHANGED)

    def in_steps_of(self, planned: _native.Table) -> "Rewards":
        """These rewards, or their like in the finer steps that the rules needed. Those are labelled as a file's are."""
        if planned.spacing == self.table.spacing:
            return self
        return replace(
            self, table=planned, like=lambda cells: _read.in_kind(planned, cells, self.zone), steps=None, rows=None
        )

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
            return _labels.name(place)
        if self.has_whole_labels:
            return str(int(place))
        self.note_positions(option)
        return _values.count(option, place)

    def note_positions(self, option: str) -> None:
        """Warns that integers are positions, if they look like these places' names."""
        if self.is_named and self._first_name.isdecimal() and self._first_name != "0":
            first = self._first_name
            _errors.warn([f'`{option}`: numbers count the places from 0, so 0 is "{first}"; give a string to name one'])


def settle(rewards: Any, options: Mapping[str, Any], allowed: _native.Resources) -> Rewards:
    if _values.is_path(rewards):
        return _from_files(_read.Table([rewards], options, allowed))
    if isinstance(rewards, list | tuple) and rewards and all(map(_values.is_path, rewards)):
        return _from_files(_read.Table(list(rewards), options, allowed))
    if _records.are_records(rewards):
        return _from_records(rewards, options, allowed)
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
    if labelled.columns is not None:
        unusable = reading & _FOR_FILES
    else:
        unusable = reading - _FOR_INDEX if _has_index(labelled) else reading
    if not unusable:
        return
    option = min(unusable)
    if option in _FOR_FILES:
        raise InputError(f"`{option}` applies only to files")
    others = "frames and labelled arrays" if option in _FOR_INDEX else "frames"
    raise InputError(f"`{option}` applies only to files, and to {others}")


def _has_index(labelled: _frames.Labelled) -> bool:
    """Whether the steps have labels that the reader may find times in."""
    return labelled.steps is not None and labelled.steps.dtype.kind not in "biuf"


def _from_files(read: _read.Table) -> Rewards:
    def like(cells: Array) -> Any:
        return _read.in_kind(read._table, cells, read._zone)

    return Rewards(read._table, like, True, zone=read._zone, files=read._files, settings=read._settings)


def _from_records(records: Any, options: Mapping[str, Any], allowed: _native.Resources) -> Rewards:
    # The text is made here, so an encoding can only be that of an edge file.
    reading = {option: value for option, value in options.items() if option != "encoding"}
    table = _read.reader(reading, allowed).json(str(options.get("value", "records")), _records.as_json(records))
    _errors.warn(table.notes)
    zone = _read.zone(options)
    return Rewards(table, lambda cells: _read.in_kind(table, cells, zone), True, zone=zone)


def from_memory(labelled: _frames.Labelled, options: Mapping[str, Any], allowed: _native.Resources) -> Rewards:
    # A frame's cells are used as they stand, unless its layout or an option needs the reader of columns.
    column_options = (options.keys() & ReadOptions.__annotations__.keys()) - {"encoding", "decimal"}
    column_options -= _FOR_INDEX if _has_index(labelled) else set()
    if labelled.columns is not None and (labelled.places is None or column_options):
        return _from_columns(labelled.columns, options, allowed)
    shape = tuple(labelled.cells.shape)
    if len(shape) not in (1, 2, 3):
        raise InputError(f"the rewards must be steps, steps × places or steps × rows × columns, but have shape {shape}")
    names = None if labelled.places is None else [_labels.name(place) for place in labelled.places]
    table = _cells.table(labelled.cells).with_places(names)
    watched = None if _cells.in_place(labelled.cells) is None else _native.WatchedTable(table)
    table = table if watched is None else watched.table
    grid = shape[1:] if len(shape) == 3 else None

    def like(cells: Array) -> Any:
        return labelled.like(cells.reshape(shape))

    settled = Rewards(table, like, names is not None, labelled.places, labelled.steps, grid=grid, watched=watched)
    if not _has_index(labelled):
        return _numbered(settled)
    read_index = _read_other_calendar if _frames.has_calendar(labelled.steps) else _read_index
    settled.table, rows = read_index(table, labelled.steps, options, allowed)
    return _arranged(settled, rows, options)


def _read_index(
    table: _native.Table, index: Any, options: Mapping[str, Any], allowed: _native.Resources
) -> tuple[_native.Table, Array | None]:
    """The table with its rows sorted, cut and spaced by their labels, and the step that each row went to."""
    table, *_, rows = _read.reader(options, allowed).indexed(table, _labels.spelt(index.name), _labels.column(index))
    _errors.warn(table.notes)
    return table, rows


def _read_other_calendar(
    table: _native.Table, index: Any, options: Mapping[str, Any], allowed: _native.Resources
) -> tuple[_native.Table, Array | None]:
    """The same for times of another calendar, such as one with 360 days a year. They are read as times of ours."""
    calendar = _labels.Calendar(index)
    bounds = {option: calendar.to_ours(_values.label(options[option])) for option in options.keys() & _BOUNDS}
    reader = _read.reader({**options, **bounds}, allowed)
    table, *_, rows = reader.indexed(table, _labels.spelt(index.name), (calendar.times.view(np.int64), None, None))
    absent = table.shape[0] - len(np.unique(rows[rows >= 0]))
    if absent and not options.keys() & {"gaps", "every"}:
        _errors.warn([f'{absent} of the times are absent, and are closed steps; `gaps="join"` skips them'])
    return calendar.relabelled(table), rows


def _from_columns(columns: _tabular.Columns, options: Mapping[str, Any], allowed: _native.Resources) -> Rewards:
    table, places, left_out, label, rows = _read.reader(options, allowed).frame(columns, columns.levels)
    _errors.warn(table.notes)
    steps = columns.labels(label[0]) if len(label) == 1 else None
    if places is None:
        # Its rows and columns are not its steps and places, so it answers as a file does.
        zone = _read.zone(options) or (None if steps is None else _labels.times(steps)[2])
        return _arranged(
            Rewards(table, lambda cells: _read.in_kind(table, cells, zone), True, zone=zone), None, options
        )

    def like(cells: Array) -> Any:
        return columns.like(places + left_out, np.pad(cells, [(0, 0), (0, len(left_out))], constant_values=np.nan))

    steps = steps if label else getattr(columns.frame, "index", None)
    settled = _arranged(Rewards(table, like, True, [columns.names[at] for at in places], steps), rows, options)
    return settled if label or settled.rows is not None else _numbered(settled)


def _numbered(rewards: Rewards) -> Rewards:
    """Labels the steps by the numbers of the rows, unless those are their positions."""
    if rewards.steps is not None and not np.array_equal(rewards.steps, np.arange(len(rewards.steps))):
        rewards.table = rewards.table.with_labels([_labels.name(step) for step in rewards.steps])
    return rewards


def _arranged(rewards: Rewards, rows: Array | None, options: Mapping[str, Any]) -> Rewards:
    """Answers in the caller's own rows and labels, given the step that each row went to."""
    own = rewards.steps
    like = rewards.like
    count = rewards.table.shape[0]
    rewards.zone = _read.zone(options) or rewards.zone or (None if own is None else _labels.times(own)[2])
    if rows is None or (np.array_equal(rows, np.arange(count)) and not options.keys() & {"every", "tz", "file_tz"}):
        return rewards
    rewards.rows = rows
    rewards.like = lambda cells: like(np.where(rows[:, None] < 0, np.nan, cells[rows]))
    steps, firsts = np.unique(rows, return_index=True)
    keeps_own = own is not None and rewards.table.until is None and np.count_nonzero(steps >= 0) == count
    rewards.steps = own[firsts[steps >= 0]] if keeps_own else None
    return rewards
