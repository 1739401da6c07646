"""pandas, polars and xarray objects, taken apart into cells and labels, and put together again around other cells."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _cells, _errors, _labels, _tabular, _values
from ._errors import InputError
from ._values import Array

#: A dimension by one of these names counts the steps.
_STEP_DIMENSIONS = {"step", "time", "t", "day", "date", "hour"}


@dataclass
class Labelled:
    cells: Any
    #: Gives cells of the same shape the labels and the class of the original.
    like: Callable[[Array], Any] = np.asarray
    places: list[Any] | None = None
    #: The steps' labels: a pandas index or a polars series.
    steps: Any = None
    #: The same as `datetime64`, where they are the steps of many problems: in UTC if there is a `zone`.
    times: Array | None = None
    zone: str | None = None
    #: A frame's columns. Unless its `places` are known, the reader says which they are.
    columns: _tabular.Columns | None = None


def take_apart(rewards: Any, step_axis: int = 0) -> Labelled:
    if type(rewards) is np.ndarray and rewards.ndim:
        return Labelled(rewards)
    if _values.is_a(rewards, "pandas", "DataFrame"):
        return _of_frame(_tabular.Pandas(rewards))
    if _values.is_a(rewards, "polars", "DataFrame", "LazyFrame"):
        return _of_frame(_tabular.Polars(rewards.lazy().collect()))
    if _values.is_a(rewards, "xarray", "DataArray"):
        return _xarray(rewards, step_axis)
    if _values.is_a(rewards, "xarray", "Dataset"):
        raise InputError(f"the rewards are a Dataset: choose one of its variables, {list(rewards.data_vars)}")
    if _values.is_a(rewards, "pandas", "Series"):
        return _of_frame(_tabular.Pandas(rewards.to_frame()), is_series=True)
    if _values.is_a(rewards, "polars", "Series"):
        return _of_frame(_tabular.Polars(rewards.to_frame()), is_series=True)
    cells = _cells.array_like(rewards, "the rewards")
    if tuple(cells.shape) == ():
        raise _values.wrong("rewards", rewards, _wanted(rewards, step_axis))
    if isinstance(rewards, list | tuple) and any(hasattr(part, "columns") or hasattr(part, "dims") for part in rewards):
        _errors.warn(["the rewards are a list, so the labels of its items are passed over, and only positions count"])
    return Labelled(cells)


def _of_frame(columns: _tabular.Columns, is_series: bool = False) -> Labelled:
    frame = columns.frame
    every = list(range(columns.levels, len(columns.names)))
    if 0 in frame.shape:
        raise InputError(f"the rewards are empty: their shape is {frame.shape}")
    labelled = Labelled(frame, steps=getattr(frame, "index", None), columns=columns)
    # One column is a place whatever it is called, and columns that are merely numbered say nothing.
    is_plain = len(every) == 1 or _values.is_a(frame.columns, "pandas", "RangeIndex")
    if is_plain and (cells := columns.cells(every)) is not None:

        def like(other: Array) -> Any:
            result = columns.like(every, other)
            return result[result.columns[0]] if is_series else result

        labelled.cells = cells
        labelled.like = like
        labelled.places = list(frame.columns)
    return labelled


def _wanted(rewards: Any, step_axis: int) -> str:
    """What to give in place of rewards that are no kind of array."""
    if step_axis:
        return 'an array of problems × steps × places (for a .npy file, `np.load(path, mmap_mode="r")`)'
    if isinstance(rewards, Mapping):
        return "steps × places as an array, a frame (for columns by name, `pd.DataFrame(rewards)`) or a path"
    return "steps × places as an array or a frame, or the path of a file"


def has_calendar(index: Any) -> bool:
    """Whether an index holds the dates of a climate model."""
    return _values.is_a(index, "xarray", "CFTimeIndex")


def _xarray(array: Any, step_axis: int) -> Labelled:
    """The steps are the one dimension of times, or else the one named as steps are, wherever it stands.

    The dimensions before `step_axis` are the problems, whatever they hold.
    """
    order = list(array.dims)
    indexes = array.indexes

    def like_steps(names: list[Any]) -> list[Any]:
        indexed = [name for name in names if name in indexes]
        dates = [name for name in indexed if indexes[name].dtype.kind == "M" or has_calendar(indexes[name])]
        durations = [name for name in indexed if indexes[name].dtype.kind == "m"]
        return dates or durations or [name for name in names if str(name).lower() in _STEP_DIMENSIONS]

    found = like_steps(order[step_axis:])
    if len(found) == 1:
        order.remove(found[0])
        order.insert(step_axis, found[0])
    elif not found and len(order) > 2 and like_steps(order[:step_axis]):
        _errors.warn([f'the problems lie along "{order[0]}" and the steps along "{order[1]}"; if not, transpose them'])
    ordered = array.transpose(*order)
    labelled = Labelled(ordered.data, lambda other: ordered.copy(deep=False, data=other).transpose(*array.dims))
    if len(order) == step_axis + 2 and order[-1] in indexes:
        labelled.places = list(indexes[order[-1]])
    if len(order) > step_axis and order[step_axis] in indexes:
        labelled.steps = steps = indexes[order[step_axis]]
        labelled.times, _, labelled.zone = _labels.times(steps)
        labelled.times = _labels.Calendar(steps).times if has_calendar(steps) and len(steps) else labelled.times
    return labelled
