"""The command's file reader."""

import os
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any, NoReturn, Self, Unpack

import numpy as np

from . import _errors, _native, _options, _times, _values
from ._options import ReadOptions, ResourceOptions
from ._resources import resources
from ._values import Array, Path


class _Options(ReadOptions, ResourceOptions, total=False):
    pass


class Table:
    """Rewards that `read` has read, ready for any number of plans. Decimals are held exactly."""

    def __init__(self, files: list[Any], options: Mapping[str, Any], allowed: _native.Resources) -> None:
        """Use `read`."""
        self._table = reader(options, allowed).table(files)
        self._files = [os.path.abspath(file) for file in files]
        self._settings = [f"{name}={value!r}" for name, value in options.items() if name in ReadOptions.__annotations__]
        self._zone = zone(options)
        _errors.warn(self._table.notes)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of steps, and of places."""
        return self._table.shape

    @property
    def places(self) -> list[str]:
        """The names of the places, in the order that a route's numbers refer to."""
        return self._table.names(range(self.shape[1]))

    def to_numpy(self) -> Array:
        """A copy of the rewards as doubles, steps × places, with NaN where closed."""
        cells = np.empty(self.shape)
        for step, row in enumerate(cells):
            row[:] = self._table.row(step, 1)
        return cells

    def to_frame(self) -> Any:
        """The same as a pandas frame, labelled. It raises ImportError without pandas."""
        return _as_frame(self._table, self.to_numpy(), self._zone)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a gamblor.Table does not pickle: send its path and read that again, or send its `to_frame()`")

    def __repr__(self) -> str:
        return "<gamblor.Table of {:,} steps × {:,} places>".format(*self.shape)


def read(path: Path | list[Path], *more: Path, **options: Unpack[_Options]) -> Table:
    """Reads rewards as the command does, from one file, from one file a place, or with `join` from parts of one series.

    >>> read("examples/gamblor.txt")
    <gamblor.Table of 30 steps × 9 places>

    Args:
        path: puzzle text, CSV, TSV, xlsx, JSON, JSON Lines, Parquet or `.npy`; or a list of paths.
        *more: further files.
        **options: the command's reading options, with underscores, and `from_` for `--from`; `memory`; `progress`.

    Raises:
        InputError: if a file is wrong or can be read in two ways. What was guessed is issued as a `Note`.
        OSError: if a file cannot be read.

    Time and memory are in proportion to the files' size, except that a `.npy` file is mapped, not read.
    """
    stated = _options.stated(options, _Options.__annotations__)
    files = [*_options.several(path), *more]
    if not files or not all(map(_values.is_path, files)):
        raise _values.wrong("path", path, "one or more paths")
    with resources(stated) as allowed:
        return Table(files, stated, allowed)


def _as_frame(table: _native.Table, cells: Array, zone: str | None) -> Any:
    import pandas as pd

    index = _times.pandas_index(table.labels(), bool(table.until), zone)
    return pd.DataFrame(cells, index, table.names(range(cells.shape[1])))


def in_kind(table: _native.Table, cells: Array, zone: str | None) -> Any:
    """Cells of a table's shape under its labels, if pandas is there to hold them."""
    return _as_frame(table, cells, zone) if find_spec("pandas") else cells


def zone(options: Mapping[str, Any]) -> str | None:
    """The zone in which the options have times shown."""
    return next((_values.zone(options[option]) for option in ("tz", "file_tz") if option in options), None)


def reader(options: Mapping[str, Any], allowed: _native.Resources) -> _native.Reader:
    settings = []
    for option, value in options.items():
        if option in ("only", "exclude", "keep", "sheet", "na", "hours"):
            settings += [(option, str(name)) for name in _options.several(value)]
        elif option == "every":
            settings.append((option, _values.span(option, value)))
        elif option == "rows":
            settings.append((option, _values.limit(option, value)))
        elif option == "join":
            settings.append((option, "true" if _values.flag(option, value) else "false"))
        elif option in ("tz", "file_tz"):
            settings.append((option, _values.zone(value)))
        elif option in ReadOptions.__annotations__:
            settings.append((option, _values.label(value)))
    return _native.Reader(settings, allowed)
