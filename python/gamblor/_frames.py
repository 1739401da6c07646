"""pandas, polars and xarray objects, taken apart into cells and labels, and put together again around other cells."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _cells, _errors, _times, _values
from ._errors import InputError
from ._values import Array

#: A first column of numbers, or a dimension, by one of these names counts the steps.
STEP_NAMES = {"step", "time", "day", "date", "hour", "index"}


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


def take_apart(rewards: Any, step_axis: int = 0) -> Labelled:
    if _values.is_a(rewards, "pandas", "DataFrame"):
        return _pandas(rewards)
    if _values.is_a(rewards, "polars", "DataFrame", "LazyFrame"):
        return _polars(rewards.lazy().collect())
    if _values.is_a(rewards, "xarray", "DataArray"):
        return _xarray(rewards, step_axis)
    if _values.is_a(rewards, "xarray", "Dataset"):
        raise InputError(f"the rewards are a Dataset: choose one of its variables, {list(rewards.data_vars)}")
    if _values.is_a(rewards, "pandas", "Series") or _values.is_a(rewards, "polars", "Series"):
        raise InputError("the rewards must be steps × places: for one place, use the series' `.to_frame()`")
    return Labelled(_cells.array_like(rewards, "the rewards"))


def _labels_the_steps(name: Any, is_number: bool) -> bool:
    """Whether the first column of a frame with no index stands in for one."""
    if is_number and str(name).lower() in STEP_NAMES:
        _errors.warn([f'the column "{name}" is taken to label the steps, not as a place'])
        return True
    return not is_number


def _not_numbers(name: Any, dtype: Any) -> InputError:
    return InputError(
        f'the column "{name}" holds {dtype}, not numbers: drop it, or pivot so that each place is a column'
    )


def _side_by_side(columns: list[Array]) -> Array:
    dtype = np.result_type(*columns)
    # Signed beside unsigned 64-bit integers would become doubles.
    rounds = dtype.kind == "f" and all(column.dtype.kind != "f" for column in columns)
    stacked: Array = np.ma.stack([column.astype(object if rounds else dtype) for column in columns])
    return stacked.T


def _with_index(labelled: Labelled, index: Any) -> Labelled:
    import pandas as pd

    labelled.steps = index
    if isinstance(index, pd.PeriodIndex):
        index = index.to_timestamp()
    elif index.inferred_type in ("date", "datetime"):
        has_zone = getattr(index[0], "tzinfo", None) is not None
        index = pd.DatetimeIndex(pd.to_datetime(index, utc=has_zone))
    if isinstance(index, pd.DatetimeIndex):
        labelled.times = (index if index.tz is None else index.tz_convert(None)).to_numpy()
        labelled.zone = None if index.tz is None else _values.zone(index.tz)
    else:
        labelled.times, labelled.zone = _times.from_text(index)
    return labelled


def _is_unlabelled(index: Any) -> bool:
    return index.dtype.kind in "iu" and np.array_equal(index, np.arange(len(index)))


def _pandas(frame: Any) -> Labelled:
    import pandas as pd

    def holds_numbers(column: Any) -> bool:
        kinds = ("integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty")
        return column.dtype.kind in "biuf" or pd.api.types.infer_dtype(column) in kinds

    def cells(column: Any) -> Array:
        if not holds_numbers(column):
            raise _not_numbers(column.name, column.dtype)
        if column.dtype.kind not in "biuf":
            return np.asarray(column, object)
        plain = getattr(column.dtype, "numpy_dtype", None) or np.asarray(column[:0]).dtype
        return np.ma.array(column.to_numpy(plain, na_value=0), mask=column.isna().to_numpy()).shrink_mask()

    values, index = frame, frame.index
    has_no_index = frame.shape[1] > 1 and index.dtype.kind in "iu" and index.name is None
    if has_no_index and _labels_the_steps(frame.columns[0], holds_numbers(frame.iloc[:, 0])):
        values, index = frame.iloc[:, 1:], pd.Index(frame.iloc[:, 0])

    def like(other: Array) -> Any:
        result = pd.DataFrame(other, frame.index, values.columns, copy=False)
        if values is not frame:
            result.insert(0, frame.columns[0], frame.iloc[:, 0].array)
        return result

    types = set(values.dtypes)
    is_plain = len(types) == 1 and isinstance(dtype := types.pop(), np.dtype) and dtype.kind in "biuf"
    array = values.to_numpy() if is_plain or values.empty else _side_by_side([cells(c) for _, c in values.items()])
    return _with_index(Labelled(array, like, None if _is_unlabelled(values.columns) else list(values.columns)), index)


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
    steps = (
        columns.pop(0) if frame.width > 1 and _labels_the_steps(columns[0].name, holds_numbers(columns[0])) else None
    )
    names = [column.name for column in columns]

    def like(other: Array) -> Any:
        return frame.with_columns(pl.Series(name, column) for name, column in zip(names, other.T, strict=True))

    array = _side_by_side([cells(column) for column in columns]) if columns else np.empty(frame.shape)
    labelled = Labelled(array, like, names, steps)
    if steps is not None and steps.dtype in (pl.Datetime, pl.Date):
        labelled.times, labelled.zone = steps.to_numpy(), getattr(steps.dtype, "time_zone", None)
    elif steps is not None:
        labelled.times, labelled.zone = _times.from_text(steps)
    return labelled


def _xarray(array: Any, step_axis: int) -> Labelled:
    """The steps are the one dimension of times, or else the one named as steps are, wherever it stands."""
    order, indexes = list(array.dims), array.indexes
    timed = [name for name in order if name in indexes and indexes[name].dtype.kind == "M"]
    found = timed or [name for name in order if str(name).lower() in STEP_NAMES]
    if len(found) == 1:
        order.remove(found[0])
        order.insert(step_axis, found[0])
    ordered = array.transpose(*order)
    labelled = Labelled(ordered.data, lambda other: ordered.copy(deep=False, data=other).transpose(*array.dims))
    if len(order) == step_axis + 2 and order[-1] in indexes and not _is_unlabelled(indexes[order[-1]]):
        labelled.places = list(indexes[order[-1]])
    has_index = len(order) > step_axis and order[step_axis] in indexes
    return _with_index(labelled, indexes[order[step_axis]]) if has_index else labelled
