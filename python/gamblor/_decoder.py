"""What all the decoders share: checked arrays, tables that are read a block at a time, and rules."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _cells, _native, _options, _values
from ._errors import InputError
from ._values import Array


class Observations(NamedTuple):
    """A table of logarithms, and where its sequences lie."""

    table: _native.Table
    lengths: Array | None = None
    padded: int | None = None
    transition_index: Array | None = None


def unread(name: str, value: Any) -> Any:
    """The argument as an array of real numbers, which stays in its storage if it has slices and a NumPy type."""
    value = _cells.array_like(value, f"`{name}`")
    if np.ma.isMaskedArray(value) and np.ma.is_masked(value):
        raise InputError(f"`{name}` has masked cells, which mean nothing to a decoder: fill them")
    if isinstance(value, np.ndarray) or not isinstance(getattr(value, "dtype", None), np.dtype) or len(value.shape) < 2:
        value = np.asarray(value)
    if value.dtype.kind not in "biuf":
        raise InputError(f"`{name}` must hold real numbers, not {value.dtype}")
    return value


def filled(name: str, array: Any) -> Any:
    if 0 in array.shape:
        raise InputError(f"`{name}` is empty: its shape is {array.shape}")
    return array


def real(name: str, value: ArrayLike, shape: tuple[int, ...] | None = None) -> Array:
    """The argument as an array of real numbers, of the given shape, with at least one number."""
    array = np.asarray(unread(name, value))
    if shape is not None and array.shape != shape:
        raise InputError(f"`{name}` has shape {array.shape}, but for {shape[0]} states it must have shape {shape}")
    filled(name, array)
    return array


def refuse(name: str, array: Array, is_right: Array, wanted: str, origin: Sequence[int] = ()) -> InputError:
    """The error for the first cell that is not right. If the array is part of the argument, it begins at `origin`."""
    at = np.unravel_index(np.argmin(is_right), array.shape)
    found = "NaN" if np.isnan(array[at]) else array[at]
    position = list(origin or [0] * len(at))
    for axis, offset in enumerate(at, len(position) - len(at)):
        position[axis] += int(offset)
    subscript = f"[{', '.join(map(str, position))}]" if position else ""
    return InputError(f"`{name}{subscript}` is {found}, but must be {wanted}")


def logarithms(name: str, array: Array, origin: Sequence[int] = ()) -> Array:
    if not array.max(initial=0) < np.inf:
        wanted = "a logarithm: finite, or -inf for impossible"
        raise refuse(name, array, array < np.inf, wanted, origin) from None
    return array


def whole(name: str, value: ArrayLike, least: int | None = 0) -> Array:
    """The argument as 64-bit integers."""
    array = np.asarray(unread(name, value))
    if array.dtype.kind == "b":
        raise InputError(f"`{name}` must hold whole numbers, not True or False")
    is_right = np.ones(array.shape, bool) if least is None else array >= least
    if not np.can_cast(array.dtype, np.int64):
        is_right = is_right & (array == np.floor(array)) & (np.abs(array) <= np.float64(_values.LARGEST_COUNT))
    if not np.all(is_right):
        raise refuse(name, array, is_right, "a whole number" + ("" if least is None else f", {least} or more"))
    return np.asarray(array, np.int64, order="C")


def in_blocks(rows: Callable[[int, int], Array], steps: int, size: int) -> _native.Table:
    """A table whose `rows(first, end)`, as C-ordered doubles, are asked for `size` at a time."""

    def block(number: int) -> Array:
        return rows(number * size, min((number + 1) * size, steps))

    return _native.Table.from_array(block(0), steps, False, block if size < steps else None)


def table(array: Any, is_padded: bool = False) -> _native.Table:
    """The steps are the first axis, or if it is padded the first two, end to end."""
    shape = tuple(array.shape)
    each = shape[1] if is_padded else 1
    steps, columns = shape[0] * each, math.prod(shape[1 + is_padded :])
    if isinstance(array, np.ndarray) and array.dtype == np.float64 and array.flags.c_contiguous and array.flags.aligned:
        return _native.Table.from_array(array.reshape(steps, columns), steps)

    def rows(first: int, end: int) -> Array:
        if first % each == end % each == 0:
            return np.array(np.asarray(array[first // each : end // each]), np.float64, order="C").reshape(-1, columns)
        sequences = range(first // each, math.ceil(end / each))
        parts = [np.asarray(array[at, max(first - at * each, 0) : min(end - at * each, each)]) for at in sequences]
        return np.ascontiguousarray(np.concatenate(parts), np.float64)

    is_long = is_padded and each * columns > _cells.BLOCK_CELLS
    return in_blocks(
        rows, steps, math.ceil(_cells.BLOCK_CELLS / columns) if is_long else each * _cells.block_size(array)
    )


def rules(options: Mapping[str, Any], states: int, steps: int) -> _native.Rules:
    def find(option: str, state: Any) -> int | str:
        if isinstance(state, str) and state == "any":
            return state
        if option == "end" and isinstance(state, float | np.floating):
            raise InputError(
                "`end` takes the numbers of the states that a path may end in, not floats: "
                "to score each last state, give `log_final` to `viterbi_log` or `Decoder`"
            )
        if (number := _values.count(option, state)) >= states:
            raise InputError(f"`{option}`: there is no place {number}: the states run from 0 to {states - 1}")
        return number

    for step, _ in _options.pins(options):
        if isinstance(step, str) or step >= steps:
            raise InputError(f"`pin`: there is no step {step}: they run from 0 to {steps - 1}")
    return _options.rules(options, find)


def build(log_transition: Array, at: Array | None, log_init: Array, resources: _native.Resources) -> _native.Decoder:
    """From the whole matrix, or from its possible entries and their flat positions."""
    transition, init = (np.require(logs, np.float64, ["C", "A"]).ravel() for logs in (log_transition, log_init))
    return _native.Decoder(transition, None if at is None else at.astype(np.int64, copy=False), init, resources)
