"""The decoders of `librosa.sequence` 1.1.

Ties between paths turn on the last bit of each logarithm. So every logarithm here is NumPy's, of the same sum in the
same type as in librosa, and only the order in memory differs.
"""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _decoder, _options, _probabilities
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
    prob = _sequences(prob)
    marginal = _probabilities.distribution("p_state", p_state, prob.shape[-2])
    _probabilities.require_sums("prob", prob, axis=-2)
    states, logp = _decode(prob, transition, marginal, p_init, transition_min_prob, options)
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
    prob = _probabilities.require_range("prob", np.atleast_2d(_decoder.real("prob", prob)))
    labels, matrices = prob.shape[-2], _decoder.real("transition", transition)
    if matrices.shape not in ((2, 2), (labels, 2, 2)):
        raise InputError(f"`transition` has shape {matrices.shape}, but must have shape (2, 2) or {(labels, 2, 2)}")
    _probabilities.require_sums("transition", matrices, axis=-1)
    marginal, init = _chances("p_state", p_state, labels), _chances("p_init", p_init, labels)

    states, logp = np.empty(prob.shape, np.int32), np.empty(prob.shape[:-1])
    for label, matrix in enumerate(np.broadcast_to(matrices, (labels, 2, 2))):
        pair = _off_and_on(prob[..., label, :], axis=-2)
        pairs = (_off_and_on(chances[label], axis=0) for chances in (marginal, init))
        states[..., label, :], logp[..., label] = _decode(
            pair, matrix, next(pairs), next(pairs), transition_min_prob, options
        )
    return (states, logp) if return_logp else states


def _sequences(prob: ArrayLike) -> Array:
    array = _decoder.real("prob", prob)
    if array.ndim < 2:
        raise InputError(f"`prob` must be states × steps, but has shape {array.shape}")
    return array


def _chances(name: str, given: ArrayLike | None, labels: int) -> Array:
    if given is None:
        return np.full(labels, 0.5)
    return _probabilities.require_range(name, _decoder.real(name, np.atleast_1d(_decoder.real(name, given)), (labels,)))


def _off_and_on(on: Array, axis: int) -> Array:
    """The difference is taken in the caller's type, and only then widened."""
    return np.stack([1 - on, on], axis, dtype=np.float64)


def _decode(
    prob: Array,
    transition: ArrayLike,
    marginal: Array | None,
    p_init: ArrayLike | None,
    least: float | None,
    options: Mapping[str, Any],
) -> tuple[Array, Array]:
    """Decodes each sequence. With a `marginal`, `prob` has been checked and is divided by it."""
    stated = _options.stated(options, DecoderOptions.__annotations__)
    *batch, count, steps = prob.shape
    tiny = _probabilities.tiny(prob)
    log_transition, at = _probabilities.log_transition(transition, count, tiny, least)
    log_init = _probabilities.log("p_init", _probabilities.distribution("p_init", p_init, count), tiny)
    log_marginal = None if marginal is None else _probabilities.log("p_state", marginal, tiny)
    # The first step's sum is the one that librosa takes in f32, when both terms are; the decoder would take it in f64.
    first_in_f32 = _probabilities.log_type(prob, tiny, log_marginal) == log_init.dtype == np.float32

    rules, paths, logp = _decoder.rules(stated), [], np.empty(batch)
    with resources(stated) as allowed:
        decoder = _decoder.build(log_transition, at, np.zeros(count) if first_in_f32 else log_init, allowed)
        for index in np.ndindex(*batch):
            logs = _probabilities.log_by_step(prob, index, tiny, log_marginal, int(stated.get("threads", 0)))
            if first_in_f32:
                logs[0] = logs[0].astype(np.float32) + log_init
            logp[index], path = _decoder.decode(decoder, logs, rules)
            paths.append(path)
    return (np.stack(paths) if len(paths) > 1 else paths[0]).reshape(*batch, steps), logp
