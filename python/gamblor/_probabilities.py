"""librosa's checks on probabilities, and its logarithms of them, in as few passes over memory as may be."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _decoder, _native, _values
from ._errors import InputError
from ._values import Array

#: Few enough that a block stays in cache from its check to its logarithm.
BLOCK_CELLS = 2**16


def tiny(dtype: np.dtype[Any]) -> np.floating[Any]:
    """What librosa adds to every probability, so that no logarithm is −∞."""
    return np.finfo(dtype if dtype.kind == "f" else np.float32).tiny


def require_range(name: str, array: Array, most: float = 1, origin: Sequence[int] = ()) -> Array:
    # NaN fails both comparisons.
    if not (array.min() >= 0 and (most == np.inf or array.max() <= most)):
        raise _decoder.refuse(name, array, (array >= 0) & (array <= most), "a probability, from 0 to 1", origin)
    return array


def require_sums(name: str, array: Array, axis: int, origin: Sequence[int] = ()) -> Array:
    sums = np.atleast_1d(require_range(name, array, np.inf, origin).sum(axis=axis))
    # np.allclose is slow, and sums that are well within its tolerance need not be put to it.
    if not (1 - 5e-6 < sums.min() <= sums.max() < 1 + 5e-6 or np.allclose(sums, 1)):
        origin = np.delete(origin, axis).tolist() if origin else ()
        raise _decoder.refuse(f"{name}.sum(axis={axis})", sums, np.isclose(sums, 1), "1", origin)
    return array


def distribution(name: str, given: ArrayLike | None, states: int) -> Array:
    if given is None:
        return np.full(states, 1 / states)
    return require_sums(name, _decoder.real(name, given, (states,)), axis=0)


def sum_type(name: str, given: np.dtype[Any], tiny: np.floating[Any]) -> np.dtype[Any]:
    """The type in which librosa adds `tiny`, and takes logarithms."""
    dtype = np.result_type(given, tiny)
    if dtype not in (np.float32, np.float64):
        raise InputError(f"`{name}` is {given}: convert it to float32 or float64")
    return dtype


def log(name: str, array: Array, tiny: np.floating[Any]) -> Array:
    sums: Array = np.add(array, tiny, dtype=sum_type(name, array.dtype, tiny))
    np.log(sums, out=sums)
    return sums


def off_and_on(on: Array) -> Array:
    """The difference is taken in the caller's type, and only then widened."""
    pair = np.empty((2, *on.shape))
    np.subtract(1, on, out=pair[0, ...])
    pair[1] = on
    return pair


@cache
def has_quick_logarithms() -> bool:
    """Whether the native logarithms are NumPy's. They are the system's, but with AVX-512 NumPy has its own."""
    if not _native.has_quick_logarithms():
        return False
    # Two different logarithms disagree on many of these.
    sample, logs = np.linspace(1e-3, 1, 2**13), np.empty((2**13, 1))
    _native.log_by_step(sample[None], 0.0, None, logs)
    return np.array_equal(logs[:, 0], np.log(sample))


def log_by_step(source: Array, tiny: np.floating[Any], log_marginal: Array | None, out: Array) -> bool:
    """Writes the logarithms of states × steps as steps × states, and says whether they are in range or need not be.

    With a marginal they are known to sum to 1. But a flat `source` is the chance of the second of two states.
    """
    if source.dtype == np.float64 and source.flags.aligned and has_quick_logarithms():
        less = None if log_marginal is None else log_marginal.tolist()
        is_in_range = _native.log_by_step(np.atleast_2d(source), float(tiny), less, out)
        return is_in_range or (less is not None and source.ndim > 1)
    if source.ndim == 1:
        return source.min() >= 0 and source.max() <= 1 and log_by_step(off_and_on(source), tiny, log_marginal, out)
    dtype = sum_type("prob", source.dtype, tiny)
    # NumPy's inner loop runs along a row, and those of a few states are too short to pay for entering it.
    is_by_state = len(source) <= 4
    if is_by_state:
        block = source
    else:
        block = out if dtype == out.dtype else np.empty(out.shape, dtype)
        np.copyto(block, source.T)
    if log_marginal is None and not (block.min() >= 0 and block.max() <= 1):
        return False
    block = np.add(block, tiny, out=None if is_by_state else block, dtype=dtype, order="C")
    np.log(block, out=block)
    parts = [(row, out[:, state], state) for state, row in enumerate(block)] if is_by_state else [(block, out, ...)]
    for logs, target, states in parts:
        if log_marginal is not None:
            np.subtract(logs, log_marginal[states], out=target)
        elif logs is not target:
            np.copyto(target, logs)
    return True


def log_transition(given: ArrayLike, states: int, tiny: np.floating[Any], least: Any) -> tuple[Array, Array | None]:
    """The logarithms of the whole matrix; or, under a `least` probability, of what it allows and where that stands."""
    transition = require_sums("transition", _decoder.real("transition", given, (states, states)), axis=1)
    if least is not None and not _decoder.real("transition_min_prob", least).min() >= 0:
        raise _values.wrong("transition_min_prob", least, "None or a probability")
    if not least or not np.isfinite(threshold := np.float64(np.log(least + tiny))):
        return log("transition", transition, tiny), None

    # librosa compares rounded logarithms. Taking only those that are anywhere near passing saves most of them.
    near = np.flatnonzero(transition >= float(least) / 2 - 2 * float(tiny))
    logs = log("transition", transition.ravel()[near], tiny)
    allowed = logs >= threshold
    at = near[allowed]
    entered = np.zeros(states, bool)
    entered[at % states] = True
    if not entered.all():
        raise InputError(f"`transition_min_prob={least}` leaves no way into state {entered.argmin()}: lower it")
    return logs[allowed], at
