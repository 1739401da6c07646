"""The decoder in hmmlearn's conventions."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _cells, _decoder, _options, _values
from ._errors import InputError, NoLegalPlan
from ._options import DecoderOptions
from ._resources import resources
from ._values import Array

#: Sums of logarithms below this could overflow. They stand for −∞, as after `np.nan_to_num`.
_HOPELESS = np.float64(-1e290)


def viterbi_log(
    log_prob: ArrayLike,
    log_transition: Any,
    log_init: ArrayLike,
    lengths: ArrayLike | None = None,
    **options: Unpack[DecoderOptions],
) -> tuple[float, NDArray[np.int64]]:
    """The most likely states, given logarithms, as hmmlearn's `decode` finds them. −∞ is impossible.

    >>> from numpy import log
    >>> logp, states = viterbi_log(log([[0.9, 0.1], [0.4, 0.6], [0.8, 0.2]]), log([[0.9, 0.1], [0.1, 0.9]]), [0, 0])
    >>> round(logp, 3), states.tolist()
    (-1.456, [0, 0, 0])

    Args:
        log_prob: steps × states.
        log_transition: from × to. In a SciPy sparse matrix, what is not stored is impossible.
        log_init: one for each state. Nothing needs to sum to 1.
        lengths: the steps of each sequence, if `log_prob` holds several end to end.
        **options: those of `viterbi`. A pin's step is a row of `log_prob`; the other rules hold for each sequence.

    Returns:
        The logarithm of the probability, summed over the sequences, and the states. Ties go to the lowest state.

    Raises:
        InputError: for a wrong shape or type, NaN or +∞.
        NoLegalPlan: if a sequence has no possible path.

    The cost is that of `viterbi`, less the logarithms.
    """
    stated = _options.stated(options, DecoderOptions.__annotations__)
    logs = _decoder.real("log_prob", log_prob)
    if logs.ndim != 2:
        raise InputError(f"`log_prob` must be steps × states, but has shape {logs.shape}")
    steps, states = logs.shape
    transition, at = _transition(log_transition, states)
    init = _logarithms("log_init", _decoder.real("log_init", log_init, (states,)))
    ends = _ends(lengths, steps)

    pins: dict[int, list[tuple[int, Any]]] = {}
    for step, state in _options.pins(stated):
        if isinstance(step, str) or step >= steps:
            raise InputError(f"`pin`: there is no step {step}: they run from 0 to {steps - 1}")
        pins.setdefault(int(np.searchsorted(ends, step, "right")), []).append((step, state))

    total, path, unpinned = 0.0, np.empty(steps, np.int64), _decoder.rules(stated | {"pin": ()})
    with resources(stated) as allowed:
        decoder = _decoder.build(transition, at, init, allowed)
        for sequence, (first, end) in enumerate(zip([0, *ends], ends, strict=False)):
            own = [(step - first, state) for step, state in pins.get(sequence, ())]
            rules = _decoder.rules(stated | {"pin": own}) if own else unpinned
            try:
                logp, path[first:end] = _decoder.decode(decoder, logs[first:end], rules)
            except InputError:
                # The decoder finds NaN at no cost, but cannot say where it is in the caller's terms.
                _logarithms("log_prob", logs)
                if not (hopeless := np.isfinite(logs) & (logs < _HOPELESS)).any():
                    raise
                return viterbi_log(np.where(hopeless, -np.inf, logs), log_transition, init, lengths, **options)
            except NoLegalPlan as error:
                _logarithms("log_prob", logs)
                if len(ends) == 1:
                    raise
                raise NoLegalPlan(f"sequence {sequence}, whose step 0 is row {first}: {error}") from None
            total += logp
    return total, path


def _logarithms(name: str, array: Array) -> Array:
    if not array.max(initial=0) < np.inf:
        raise _decoder.refuse(name, array, array < np.inf, "a logarithm: finite, or -inf for impossible") from None
    return array


def _transition(matrix: Any, states: int) -> tuple[Array, Array | None]:
    if not _values.is_sparse(matrix):
        return _logarithms("log_transition", _decoder.real("log_transition", matrix, (states, states))), None
    if matrix.shape != (states, states) or matrix.dtype.kind not in "iuf":
        found = f"{matrix.dtype} of shape {matrix.shape}"
        raise InputError(f"`log_transition` must be real numbers of shape {(states, states)}, not {found}")
    entries = _cells.stored_entries(matrix)
    return _logarithms("log_transition.data", entries.data), entries.row.astype(np.int64) * states + entries.col


def _ends(lengths: ArrayLike | None, steps: int) -> list[int]:
    """The row after each sequence."""
    if lengths is None:
        return [steps]
    sizes = _decoder.real("lengths", lengths)
    if sizes.ndim != 1 or not np.all((sizes >= 1) & (sizes <= steps)) or np.any(sizes % 1) or sizes.sum() != steps:
        raise InputError(f"`lengths` must be whole numbers, 1 or more, that sum to the {steps} steps of `log_prob`")
    return list(np.cumsum(sizes, dtype=np.int64).tolist())
