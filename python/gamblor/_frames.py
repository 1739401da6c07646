"""pandas, polars and xarray objects, taken apart into cells and labels, and put together again around other cells."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _cells, _columns, _errors, _times, _values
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
    #: The same as `datetime64`, if they are times: in UTC if there is a `zone`.
    times: Array | None = None
    zone: str | None = None
    #: The rows in the order of their steps, if labels other than times put them in another.
    order: Array | None = None


def take_apart(rewards: Any, step_axis: int = 0) -> Labelled:
    if type(rewards) is np.ndarray and rewards.ndim:
        return Labelled(rewards)
    if _values.is_a(rewards, "pandas", "DataFrame"):
        return _pandas(rewards)
    if _values.is_a(rewards, "polars", "DataFrame", "LazyFrame"):
        return _polars(rewards.lazy().collect())
    if _values.is_a(rewards, "xarray", "DataArray"):
        return _xarray(rewards, step_axis)
    if _values.is_a(rewards, "xarray", "Dataset"):
        raise InputError(f"the rewards are a Dataset: choose one of its variables, {list(rewards.data_vars)}")
    if _values.is_a(rewards, "pandas", "Series") or _values.is_a(rewards, "polars", "Series"):
        return _one_place(rewards)
    cells = _cells.array_like(rewards, "the rewards")
    if tuple(cells.shape) == ():
        raise _values.wrong("rewards", rewards, _wanted(rewards, step_axis))
    if isinstance(rewards, list | tuple) and any(hasattr(part, "columns") or hasattr(part, "dims") for part in rewards):
        _errors.warn(["the rewards are a list, so the labels of its items are passed over, and only positions count"])
    return Labelled(cells)


def _one_place(series: Any) -> Labelled:
    labelled = take_apart(series.to_frame())
    as_frame = labelled.like

    def like(other: Array) -> Any:
        frame = as_frame(other)
        return frame[frame.columns[0]].rename(series.name)

    labelled.like = like
    return labelled


def _wanted(rewards: Any, step_axis: int) -> str:
    """What to give in place of rewards that are no kind of array."""
    if step_axis:
        return 'an array of problems × steps × places (for a .npy file, `np.load(path, mmap_mode="r")`)'
    if isinstance(rewards, Mapping):
        return "steps × places as an array, a frame (for columns by name, `pd.DataFrame(rewards)`) or a path"
    return "steps × places as an array or a frame, or the path of a file"


def _not_numbers(name: Any, dtype: Any) -> InputError:
    return InputError(
        f'the column "{name}" holds {dtype}, not numbers: drop it, or pivot so that each place is a column'
    )


def _with_index(labelled: Labelled, index: Any) -> Labelled:
    import pandas as pd

    labelled.steps = index
    if isinstance(index, pd.CategoricalIndex) or index.inferred_type == "datetime":
        index = pd.Index(list(index))
    if isinstance(index, pd.PeriodIndex):
        index = index.to_timestamp()
    if isinstance(index, pd.TimedeltaIndex):
        labelled.times = _from_durations(index.to_numpy())
    elif not isinstance(index, pd.DatetimeIndex):
        labelled.times, labelled.zone = _times.from_labels(index)
    elif index.tz is None:
        labelled.times = index.to_numpy()
    else:
        labelled.times = times = index.tz_convert(None).to_numpy()
        labelled.zone = _values.zone_name(index.tz) or _times.zone_of(index.tz_localize(None).to_numpy() - times)
    return labelled


def _from_durations(durations: Array) -> Array:
    _errors.warn(["the steps are labelled by durations, which are taken as times since 1970-01-01"])
    return np.asarray(np.datetime64(0, "us") + durations)


def _pandas(frame: Any) -> Labelled:
    import pandas as pd

    def holds_numbers(column: Any) -> bool:
        if column.dtype.kind != "O":
            return column.dtype.kind in "biuf"
        return all(_columns.is_number(cell) or _values.is_missing(cell) for cell in column)

    def cells(column: Any) -> Array:
        if not holds_numbers(column):
            raise _not_numbers(column.name, column.dtype)
        if column.dtype.kind not in "biuf":
            return np.asarray(column.astype(object))
        plain = getattr(column.dtype, "numpy_dtype", None) or np.asarray(column[:0]).dtype
        return np.ma.array(column.to_numpy(plain, na_value=0), mask=column.isna().to_numpy()).shrink_mask()

    values, index = frame, frame.index
    has_no_index = frame.shape[1] > 1 and index.dtype.kind in "iu" and index.name is None
    first = frame.iloc[:, 0] if has_no_index else None
    if first is not None and _columns.labels_the_steps(
        first.name, holds_numbers(first), first if first.dtype.kind == "O" else ()
    ):
        values, index = frame.iloc[:, 1:], pd.Index(first)

    def like(other: Array) -> Any:
        result = pd.DataFrame(other, frame.index, values.columns, copy=False)
        if values is not frame:
            result.insert(0, frame.columns[0], frame.iloc[:, 0].array)
        return result

    types = set(values.dtypes)
    is_plain = len(types) == 1 and isinstance(dtype := types.pop(), np.dtype) and dtype.kind in "biuf"
    array = values.to_numpy() if is_plain or values.empty else _cells.stacked([cells(c) for _, c in values.items()]).T
    labelled = _with_index(Labelled(array, like, list(values.columns)), index)
    if values is not frame and labelled.times is None:
        labelled.order = _columns.order_of_rows(index.name, index.to_numpy())
    _columns.note_doubtful_places(list(values.columns), first if values is frame else None)
    return labelled


def _polars(frame: Any) -> Labelled:
    import polars as pl

    def holds_numbers(column: Any) -> bool:
        return bool(column.dtype.is_numeric() or column.dtype in (pl.Boolean, pl.Null))

    def cells(column: Any) -> Array:
        if not holds_numbers(column):
            raise _not_numbers(column.name, column.dtype)
        if column.dtype.is_decimal() or str(column.dtype).endswith("Int128"):
            return np.array(column.to_list(), object)
        filled = column.cast(pl.Int8) if column.dtype in (pl.Boolean, pl.Null) else column
        return np.ma.array(filled.fill_null(0).to_numpy(), mask=column.is_null().to_numpy()).shrink_mask()

    columns = frame.get_columns()
    first, steps = columns[0] if frame.width > 1 else None, None
    if first is not None and _columns.labels_the_steps(
        first.name, holds_numbers(first), () if first.dtype.is_temporal() else first
    ):
        steps = columns.pop(0)
    names = [column.name for column in columns]

    def like(other: Array) -> Any:
        return frame.with_columns(pl.Series(name, column) for name, column in zip(names, other.T, strict=True))

    array = _cells.stacked([cells(column) for column in columns]).T if columns else np.empty(frame.shape)
    labelled = Labelled(array, like, names, steps)
    if steps is not None and steps.dtype in (pl.Datetime, pl.Date):
        labelled.times, labelled.zone = steps.to_numpy(), getattr(steps.dtype, "time_zone", None)
    elif steps is not None and steps.dtype == pl.Duration:
        labelled.times = _from_durations(steps.to_numpy())
    elif steps is not None:
        labelled.times, labelled.zone = _times.from_labels(steps)
        if labelled.times is None:
            labelled.order = _columns.order_of_rows(steps.name, steps.to_numpy())
    _columns.note_doubtful_places(names, first if steps is None else None)
    return labelled


def _xarray(array: Any, step_axis: int) -> Labelled:
    """The steps are the one dimension of times, or else the one named as steps are, wherever it stands.

    The dimensions before `step_axis` are the problems, whatever they hold.
    """
    order, indexes = list(array.dims), array.indexes

    def like_steps(names: list[Any]) -> list[Any]:
        dates, durations = ([n for n in names if n in indexes and indexes[n].dtype.kind == kind] for kind in "Mm")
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
    has_index = len(order) > step_axis and order[step_axis] in indexes
    return _with_index(labelled, indexes[order[step_axis]]) if has_index else labelled
