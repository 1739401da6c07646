"""Arguments as arrays of the right type, and tables of scores that are read a block at a time."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import _cells, _native, _values
from .._errors import InputError, ShapeError
from .._values import Array
from . import tensors

#: Rows × columns of scores, as the binding takes them.
Table: TypeAlias = Array | _native.ScoreSource


def unread(name: str, value: Any) -> Any:
    """The argument as an array of real numbers, which stays in its storage if it has slices and a NumPy type."""
    if tensors.is_tensor(value):
        value = tensors.to_array(value)
    elif tensors.first_tensor(value) is not None:
        value = [unread(name, part) for part in value]
    value = _cells.array_like(value, f"`{name}`")
    if np.ma.isMaskedArray(value) and np.ma.is_masked(value):
        raise InputError(f"`{name}` has masked cells, which mean nothing to a decoder: fill them")
    if isinstance(value, np.ndarray) or not isinstance(getattr(value, "dtype", None), np.dtype) or len(value.shape) < 2:
        value = np.asarray(value)
    if value.dtype.kind not in "biuf":
        raise InputError(f"`{name}` must hold real numbers, not {value.dtype}")
    return value


def in_memory(name: str, value: Any) -> Array:
    """The argument as a NumPy array of real numbers."""
    return np.asarray(unread(name, value))


def filled(name: str, array: Any) -> Any:
    if 0 in array.shape:
        raise ShapeError(f"`{name}` is empty: its shape is {array.shape}")
    return array


def vector(name: str, value: ArrayLike) -> Array:
    array = in_memory(name, value)
    if array.ndim != 1:
        raise ShapeError(f"`{name}` has shape {array.shape}, but must be one row of numbers")
    return array


def doubles(array: Any, *, are_logarithms: bool = True) -> Array:
    """A new C-ordered array of doubles. As logarithms, True is 0 and False is −∞."""
    array = np.asarray(array)
    if array.dtype.kind == "b" and are_logarithms:
        return np.ascontiguousarray(np.where(array, 0.0, -np.inf))
    return np.array(array, np.float64, order="C")


def refuse(name: str, array: Array, is_right: Array, wanted: str, origin: Sequence[int] = ()) -> InputError:
    """The error for the first cell that is not right. If the array is part of the argument, it begins at `origin`."""
    at = np.unravel_index(np.argmin(is_right), array.shape)
    found = "NaN" if np.isnan(array[at]) else array[at]
    position = list(origin or [0] * len(at))
    for axis, offset in enumerate(at, len(position) - len(at)):
        position[axis] += int(offset)
    subscript = f"[{', '.join(map(str, position))}]" if position else ""
    return InputError(f"`{name}{subscript}` is {found}, but must be {wanted}")


def whole(name: str, value: ArrayLike, least: int | None = 0) -> Array:
    """The argument as 64-bit integers."""
    array = in_memory(name, value)
    if array.dtype.kind == "b":
        raise InputError(f"`{name}` must hold whole numbers, not True or False")
    is_right = np.ones(array.shape, bool) if least is None else array >= least
    if not np.can_cast(array.dtype, np.int64):
        is_right = is_right & (array == np.floor(array)) & (np.abs(array) <= np.float64(_values.LARGEST_COUNT))
    if not np.all(is_right):
        raise refuse(name, array, is_right, "a whole number" + ("" if least is None else f", {least} or more"))
    return np.asarray(array, np.int64, order="C")


def indexes(array: Array) -> Array:
    """64-bit integers as the binding takes them. A negative one becomes huge, and is refused if it is used."""
    return array.ravel().view(np.uintp)


def narrow_integers(array: Array) -> Array:
    """States or labels in 32 bits. One that does not fit stays out of range."""
    limits = np.iinfo(np.int32)
    narrowed: Array = np.clip(array, limits.min, limits.max).astype(np.int32).ravel()
    return narrowed


def is_ragged(value: Any) -> bool:
    """Whether it is a list whose items differ in length."""
    try:
        return isinstance(value, list | tuple) and len(set(map(len, value))) > 1
    except TypeError:
        return False


def padded(parts: Sequence[Array], shape: tuple[int, ...], filler: float) -> Array:
    """The parts along a new first axis, each filled out to this shape."""
    whole = np.full((len(parts), *shape), filler)
    for target, part in zip(whole, parts, strict=True):
        target[tuple(map(slice, part.shape))] = part
    return whole


def in_blocks(read: Callable[[int, int], Array], rows: int, columns: int, size: int) -> _native.ScoreSource:
    """A table whose rows are asked for `size` at a time. `read(first, end)` gives them as C-ordered doubles."""

    def block(number: int) -> Array:
        return read(number * size, min((number + 1) * size, rows))

    return _native.ScoreSource.in_blocks(block, size, rows, columns)


def lies_in_order(array: Any, *types: Any) -> bool:
    """Whether the binding can read an array where it lies, and it has one of these types."""
    return isinstance(array, np.ndarray) and array.dtype in types and array.flags.c_contiguous and array.flags.aligned


def table(array: Any) -> Table:
    """From steps × columns, or from batch × steps × columns with the sequences end to end."""
    *batch, steps, columns = array.shape
    rows = math.prod(batch) * steps
    if rows * columns == 0:
        return np.empty((rows, columns))
    if lies_in_order(array, np.float64, np.float32):
        return np.asarray(array).reshape(rows, columns)
    if not batch:
        return in_blocks(lambda first, end: doubles(array[first:end]), rows, columns, _cells.block_size(array))

    def read(first: int, end: int) -> Array:
        if first % steps == end % steps == 0:
            return doubles(array[first // steps : end // steps]).reshape(-1, columns)
        sequences = range(first // steps, math.ceil(end / steps))
        parts = [array[at, max(first - at * steps, 0) : min(end - at * steps, steps)] for at in sequences]
        return np.concatenate([doubles(part) for part in parts])

    is_long = steps * columns > _cells.BLOCK_CELLS
    size = math.ceil(_cells.BLOCK_CELLS / columns) if is_long else steps * _cells.block_size(array)
    return in_blocks(read, rows, columns, size)
