"""librosa's checks on probabilities, and its logarithms of them, in as few passes over memory as may be."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _values
from .._errors import InputError, ShapeError
from .._values import Array
from . import arrays
from .transitions import Dense, Sparse

#: Few enough that a block stays in cache from its check to its logarithm.
BLOCK_CELLS = 2**16

#: NumPy's inner loop runs along a row, and a row of this few states is too short to pay for entering it.
FEW_STATES = 4


def tiny(dtype: np.dtype[Any]) -> np.floating[Any]:
    """What librosa adds to every probability, so that no logarithm is −∞."""
    return np.finfo(dtype if dtype.kind == "f" else np.float32).tiny


def of_shape(name: str, value: ArrayLike, shape: tuple[int, ...]) -> Array:
    array = arrays.in_memory(name, value)
    if array.shape != shape:
        raise ShapeError(f"`{name}` has shape {array.shape}, but for {shape[0]} states it must have shape {shape}")
    return array


def require_range(name: str, array: Array, most: float = 1, origin: Sequence[int] = ()) -> Array:
    # NaN fails both comparisons.
    if not (array.min() >= 0 and (most == np.inf or array.max() <= most)):
        raise arrays.refuse(name, array, (array >= 0) & (array <= most), "a probability, from 0 to 1", origin)
    return array


def require_sums(name: str, array: Array, axis: int, origin: Sequence[int] = ()) -> Array:
    sums = np.atleast_1d(require_range(name, array, np.inf, origin).sum(axis=axis))
    # np.allclose is slow, and sums that are well within its tolerance need not be put to it.
    if not (1 - 5e-6 < sums.min() <= sums.max() < 1 + 5e-6 or np.allclose(sums, 1)):
        origin = np.delete(origin, axis).tolist() if origin else ()
        raise arrays.refuse(f"{name}.sum(axis={axis})", sums, np.isclose(sums, 1), "1", origin)
    return array


def distribution(name: str, given: ArrayLike | None, states: int) -> Array:
    if given is None:
        return np.full(states, 1 / states)
    return require_sums(name, of_shape(name, given, (states,)), axis=0)


def sum_type(name: str, given: np.dtype[Any], tiny: np.floating[Any]) -> np.dtype[Any]:
    """The type in which librosa adds `tiny`, and takes logarithms."""
    dtype = np.result_type(given, tiny)
    if dtype not in (np.float16, np.float32, np.float64):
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


def log_by_step(source: Array, tiny: np.floating[Any], log_marginal: Array | None, out: Array) -> bool:
    """Writes the logarithms of states × steps as steps × states, and says whether the probabilities are in range.

    With a marginal they are known to sum to 1. A flat `source` is the chance of the second of two states.
    """
    if source.ndim == 1:
        return _is_in_range(source) and log_by_step(off_and_on(source), tiny, log_marginal, out)
    dtype = sum_type("prob", source.dtype, tiny)
    if len(source) <= FEW_STATES:
        if log_marginal is None and not _is_in_range(source):
            return False
        by_state = np.add(source, tiny, dtype=dtype, order="C")
        np.log(by_state, out=by_state)
        for state, logs in enumerate(by_state):
            _write(logs, None if log_marginal is None else log_marginal[state : state + 1], out[:, state])
        return True
    by_step = out if dtype == out.dtype else np.empty(out.shape, dtype)
    np.copyto(by_step, source.T)
    if log_marginal is None and not _is_in_range(by_step):
        return False
    np.log(np.add(by_step, tiny, out=by_step), out=by_step)
    _write(by_step, log_marginal, out)
    return True


def _is_in_range(array: Array) -> bool:
    return bool(array.min() >= 0 and array.max() <= 1)


def _write(logs: Array, log_marginal: Array | None, out: Array) -> None:
    if log_marginal is not None:
        np.subtract(logs, log_marginal, out=out)
    elif logs is not out:
        np.copyto(out, logs)


def log_transition(transition: Array, tiny: np.floating[Any], least: Any) -> Dense | Sparse:
    """The logarithms of the whole matrix; or, under a `least` probability, of the transitions that it allows."""
    if least is not None and not arrays.in_memory("transition_min_prob", least).min(initial=0) >= 0:
        raise _values.wrong("transition_min_prob", least, "None or a probability")
    if not least or not np.isfinite(threshold := np.float64(np.log(least + tiny))):
        return Dense(np.ascontiguousarray(log("transition", transition, tiny), np.float64))

    # librosa compares rounded logarithms. Taking only those that are anywhere near passing saves most of them.
    near = np.flatnonzero(transition >= float(least) / 2 - 2 * float(tiny))
    logs = log("transition", transition.ravel()[near], tiny)
    allowed = logs >= threshold
    sources, targets = np.divmod(near[allowed], len(transition))
    entered = np.zeros(len(transition), bool)
    entered[targets] = True
    if not entered.all():
        raise InputError(f"`transition_min_prob={least}` leaves no way into state {entered.argmin()}: lower it")
    return Sparse(len(transition), sources, targets, logs[allowed].astype(np.float64))
