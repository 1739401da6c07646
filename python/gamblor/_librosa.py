"""The decoders of `librosa.sequence` 1.1.

Ties between paths turn on the last bit of each logarithm. So every logarithm here equals NumPy's, of the same sum in
the same type as in librosa, and only the order in memory differs.
"""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _decoder, _options, _probabilities
from ._chain import Chain
from ._errors import InputError
from ._options import DecoderOptions
from ._resources import resources
from ._values import Array


def viterbi(
    prob: ArrayLike,
    transition: ArrayLike,
    *,
    p_init: ArrayLike | None = None,
    return_logp: bool = False,
    transition_min_prob: float | None = None,
    **options: Unpack[DecoderOptions],
) -> Any:
    """The most likely states, exactly as `librosa.sequence.viterbi` gives them, ties included.

    >>> prob = [[0.9, 0.2, 0.9, 0.1, 0.1], [0.1, 0.8, 0.1, 0.9, 0.9]]
    >>> viterbi(prob, [[0.6, 0.4], [0.4, 0.6]]).tolist()
    [0, 1, 0, 1, 1]
    >>> viterbi(prob, [[0.6, 0.4], [0.4, 0.6]], min_stay=2).tolist()
    [0, 0, 0, 1, 1]

    Args:
        prob: (…, states, steps), the probability of each step's observation in each state.
        transition: from × to; each row sums to 1. As in librosa, 0 is very unlikely, but not impossible.
        p_init: the probability of each state on step 0. By default they are equal.
        return_logp: also give the logarithm of the path's probability.
        transition_min_prob: transitions below this are impossible.
        **options: the rules `min_stay`, `max_moves`, `pin` and `end`, which hold for each sequence; and `threads`,
            `memory` and `progress`. See `plan`.

    Returns:
        The states, as int32 of shape (…, steps); with `return_logp`, `(states, logp)`.

    Raises:
        InputError: for what librosa rejects, and for NaN or an empty array.
        NoLegalPlan: if no path obeys the rules.

    Time is at most in proportion to steps × states², and far less for a banded, sparse or sticky matrix.
    """
    states, logp = _decode(_sequences(prob), transition, None, p_init, transition_min_prob, options)
    return (states, np.atleast_1d(logp)) if return_logp else states


def viterbi_discriminative(
    prob: ArrayLike,
    transition: ArrayLike,
    *,
    p_state: ArrayLike | None = None,
    p_init: ArrayLike | None = None,
    return_logp: bool = False,
    transition_min_prob: float | None = None,
    **options: Unpack[DecoderOptions],
) -> Any:
    """The most likely states from a classifier's output, exactly as `librosa.sequence.viterbi_discriminative`.

    >>> viterbi_discriminative([[0.9, 0.4, 0.8], [0.1, 0.6, 0.2]], [[0.8, 0.2], [0.2, 0.8]]).tolist()
    [0, 0, 0]

    `prob` is (…, states, steps), the probability of each state given the step's observation, so each column sums to 1.
    `p_state` is how common each state is; by default they are equal. The other arguments, the result, the errors and
    the cost are those of `viterbi`.
    """
    sequences = _sequences(prob)
    marginal = _probabilities.distribution("p_state", p_state, sequences.shape[-2])
    states, logp = _decode(sequences, transition, marginal, p_init, transition_min_prob, options)
    return (states, logp) if return_logp else states


def viterbi_binary(
    prob: ArrayLike,
    transition: ArrayLike,
    *,
    p_state: ArrayLike | None = None,
    p_init: ArrayLike | None = None,
    return_logp: bool = False,
    transition_min_prob: float | None = None,
    **options: Unpack[DecoderOptions],
) -> Any:
    """Whether each of several independent labels is on, exactly as `librosa.sequence.viterbi_binary` gives it.

    >>> viterbi_binary([[0.9, 0.4, 0.8], [0.1, 0.2, 0.99]], [[0.8, 0.2], [0.2, 0.8]]).tolist()
    [[1, 1, 1], [0, 0, 1]]

    `prob` is (…, labels, steps), the probability that each label is on, and the states have that shape too.
    `transition` is 2 × 2, or labels × 2 × 2. `p_state` and `p_init` give each label's probability of being on, in
    general and on step 0; the default is 0.5. Rules hold for each label, whose states are 0 and 1. The other arguments
    and the errors are those of `viterbi`. Time is in proportion to the size of `prob`.
    """
    stated, on = _options.stated(options, DecoderOptions.__annotations__), _decoder.unread("prob", prob)
    on = _decoder.filled("prob", on if len(on.shape) > 1 else np.atleast_2d(on))
    (*batch, labels, steps), matrices = on.shape, _decoder.real("transition", transition)
    if matrices.shape not in ((2, 2), (labels, 2, 2)):
        raise InputError(f"`transition` has shape {matrices.shape}, but must have shape (2, 2) or {(labels, 2, 2)}")
    _probabilities.require_sums("transition", matrices, axis=-1)
    marginal, init = _chances("p_state", p_state, labels), _chances("p_init", p_init, labels)

    def chances(index: tuple[int, ...], first: int, end: int) -> Array:
        return np.asarray(on[(*index, slice(first, end))])

    alike: dict[tuple[bytes, float, float], list[int]] = {}
    matrices = np.broadcast_to(matrices, (labels, 2, 2))
    for label in range(labels):
        alike.setdefault((matrices[label].tobytes(), marginal[label], init[label]), []).append(label)
    states, logp = np.empty(on.shape, np.int32), np.empty(on.shape[:-1])
    with resources(stated) as allowed:
        for same in alike.values():
            usually, at_first = (_probabilities.off_and_on(each[same[0]]) for each in (marginal, init))
            model = matrices[same[0]], usually, at_first, transition_min_prob
            chain = Chain((2, steps), np.dtype(np.float64), *model, stated, allowed)
            indices = [(*index, label) for index in np.ndindex(*batch) for label in same]
            for index, score, path in chain.decode(chances, indices, _chunk(on)):
                logp[index], states[index] = score, path
    return (states, logp) if return_logp else states


def _sequences(prob: ArrayLike) -> Any:
    array = _decoder.filled("prob", _decoder.unread("prob", prob))
    if len(array.shape) < 2:
        raise InputError(f"`prob` must be states × steps, but has shape {array.shape}")
    return array


def _chances(name: str, given: ArrayLike | None, labels: int) -> Array:
    if given is None:
        return np.full(labels, 0.5)
    return _probabilities.require_range(name, _decoder.real(name, np.atleast_1d(_decoder.real(name, given)), (labels,)))


def _decode(
    prob: Any,
    transition: ArrayLike,
    marginal: Array | None,
    p_init: ArrayLike | None,
    least: float | None,
    options: Mapping[str, Any],
) -> tuple[Array, Array]:
    """Decodes each sequence. With a `marginal`, each step of `prob` must sum to 1, and is divided by it."""
    stated, (*batch, count, steps) = _options.stated(options, DecoderOptions.__annotations__), prob.shape

    def columns(index: tuple[int, ...], first: int, end: int) -> Array:
        block = np.asarray(prob[(*index, slice(None), slice(first, end))])
        return block if marginal is None else _probabilities.require_sums("prob", block, -2, (*index, 0, first))

    logp, paths = np.empty(batch), np.empty((*batch, steps), np.int32)
    with resources(stated) as allowed:
        chain = Chain((count, steps), prob.dtype, transition, marginal, p_init, least, stated, allowed)
        for index, score, path in chain.decode(columns, list(np.ndindex(*batch)), _chunk(prob)):
            logp[index] = score
            if not batch:
                return path, logp
            paths[index] = path
    return paths, logp


def _chunk(prob: Any) -> int:
    """The steps that the storage unpacks at a time."""
    chunks = getattr(prob, "chunks", None)
    return int(np.max(chunks[-1])) if isinstance(chunks, tuple) and chunks else 1
