"""The decoders of `librosa.sequence` 1.1.

Ties between paths turn on the last bit of each logarithm. So every logarithm here equals NumPy's, of the same sum in
the same type as in librosa, and only the order in memory differs.
"""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .. import _options
from .._errors import ShapeError
from .._resources import resources
from .._values import Array
from . import arrays, probabilities, tensors
from .labels import StateLabels
from .librosa_chain import Chain, Parameters
from .rules import RuleOptions


def viterbi(
    prob: ArrayLike,
    transition: ArrayLike,
    *,
    p_init: ArrayLike | None = None,
    return_logp: bool = False,
    transition_min_prob: float | None = None,
    **options: Unpack[RuleOptions],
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
        **options: the rules `min_stay`, `max_moves`, `pin` and `end`, which hold for each sequence; and
            `as_given`, `threads`, `memory` and `progress`. See `Decoder` and `plan`.

    Returns:
        The states, as int32 of shape (…, steps); with `return_logp`, `(states, logp)`.

    Raises:
        InputError: for what librosa rejects, and for NaN or an empty array.
        NoLegalPlan: if no path obeys the rules, or only one through a probability of 0.

    Time is at most in proportion to steps × states², and far less for a banded, sparse or sticky matrix.
    """
    labels = StateLabels()
    parameters = Parameters(
        labels.aligned_matrix("transition", transition), labels.aligned("p_init", p_init, -1), transition_min_prob
    )
    sequences = _sequences(labels.aligned("prob", prob, -2))
    # librosa fails on float16 here, so there is no reason to round logarithms as coarsely as that.
    dtype = np.dtype(np.float32) if sequences.dtype == np.float16 else sequences.dtype
    states, logp = _decode(sequences, dtype, parameters, _stated(options, labels))
    return tensors.like(prob, (states, np.atleast_1d(logp)) if return_logp else states)


def viterbi_discriminative(
    prob: ArrayLike,
    transition: ArrayLike,
    *,
    p_state: ArrayLike | None = None,
    p_init: ArrayLike | None = None,
    return_logp: bool = False,
    transition_min_prob: float | None = None,
    **options: Unpack[RuleOptions],
) -> Any:
    """The most likely states from a classifier's output, exactly as `librosa.sequence.viterbi_discriminative`.

    >>> viterbi_discriminative([[0.9, 0.4, 0.8], [0.1, 0.6, 0.2]], [[0.8, 0.2], [0.2, 0.8]]).tolist()
    [0, 0, 0]

    `prob` is (…, states, steps), the probability of each state given the step's observation, so each column sums to 1.
    `p_state` is how common each state is; by default they are equal. The other arguments, the result, the errors and
    the cost are those of `viterbi`.
    """
    labels = StateLabels()
    transition = labels.aligned_matrix("transition", transition)
    p_init = labels.aligned("p_init", p_init, -1)
    sequences = _sequences(labels.aligned("prob", prob, -2))
    marginal = probabilities.distribution("p_state", labels.aligned("p_state", p_state, -1), sequences.shape[-2])
    parameters = Parameters(transition, p_init, transition_min_prob, marginal)
    states, logp = _decode(sequences, sequences.dtype, parameters, _stated(options, labels))
    return tensors.like(prob, (states, logp) if return_logp else states)


def viterbi_binary(
    prob: ArrayLike,
    transition: ArrayLike,
    *,
    p_state: ArrayLike | None = None,
    p_init: ArrayLike | None = None,
    return_logp: bool = False,
    transition_min_prob: float | None = None,
    **options: Unpack[RuleOptions],
) -> Any:
    """Whether each of several independent labels is on, exactly as `librosa.sequence.viterbi_binary` gives it.

    >>> viterbi_binary([[0.9, 0.4, 0.8], [0.1, 0.2, 0.99]], [[0.8, 0.2], [0.2, 0.8]]).tolist()
    [[1, 1, 1], [0, 0, 1]]

    `prob` is (…, labels, steps), the probability that each label is on, and the states have that shape too.
    `transition` is 2 × 2, or labels × 2 × 2. `p_state` and `p_init` give each label's probability of being on, in
    general and on step 0; the default is 0.5. Rules hold for each label, whose states are 0 and 1. The other arguments
    and the errors are those of `viterbi`. Time is in proportion to the size of `prob`.
    """
    stated = _options.stated(options, RuleOptions.__annotations__)
    names = StateLabels()
    on = arrays.unread("prob", names.aligned("prob", prob, -2))
    on = arrays.filled("prob", on if len(on.shape) > 1 else np.atleast_2d(on))
    *batch, labels, steps = on.shape
    matrices = _binary_transitions(transition, labels)
    usual = _chances("p_state", names.aligned("p_state", p_state, -1), labels)
    first = _chances("p_init", names.aligned("p_init", p_init, -1), labels)

    def chances(index: tuple[int, ...], first: int, end: int) -> Array:
        return np.asarray(on[(*index, slice(first, end))])

    labels_by_model: dict[tuple[bytes, float, float], list[int]] = {}
    for label in range(labels):
        labels_by_model.setdefault((matrices[label].tobytes(), usual[label], first[label]), []).append(label)
    states = np.empty(on.shape, np.int32)
    logp = np.empty(on.shape[:-1])
    with resources(stated) as allowed:
        for alike in labels_by_model.values():
            init = probabilities.off_and_on(first[alike[0]])
            marginal = probabilities.off_and_on(usual[alike[0]])
            parameters = Parameters(matrices[alike[0]], init, transition_min_prob, marginal)
            chain = Chain((2, steps), np.dtype(np.float64), parameters, stated, allowed)
            indices = [(*index, label) for index in np.ndindex(*batch) for label in alike]
            for index, score, path in chain.decode(chances, indices, _chunk(on)):
                logp[index] = score
                states[index] = path
    return tensors.like(prob, (states, logp) if return_logp else states)


def _stated(options: Mapping[str, Any], labels: StateLabels) -> dict[str, Any]:
    stated = _options.stated(options, RuleOptions.__annotations__)
    if "min_stay" in stated:
        stated["min_stay"] = labels.aligned("min_stay", stated["min_stay"], -1)
    return stated


def _sequences(prob: ArrayLike) -> Any:
    array = arrays.filled("prob", arrays.unread("prob", prob))
    if len(array.shape) < 2:
        raise ShapeError(f"`prob` must be states × steps, but has shape {array.shape}")
    return array


def _binary_transitions(given: ArrayLike, labels: int) -> Array:
    """A matrix for each label."""
    matrices = arrays.in_memory("transition", StateLabels().aligned_matrix("transition", given))
    if matrices.shape not in ((2, 2), (labels, 2, 2)):
        raise ShapeError(f"`transition` has shape {matrices.shape}, but must have shape (2, 2) or {(labels, 2, 2)}")
    return np.broadcast_to(probabilities.require_sums("transition", matrices, axis=-1), (labels, 2, 2))


def _chances(name: str, given: ArrayLike | None, labels: int) -> Array:
    if given is None:
        return np.full(labels, 0.5)
    chances = probabilities.of_shape(name, np.atleast_1d(arrays.in_memory(name, given)), (labels,))
    return probabilities.require_range(name, chances)


def _decode(prob: Any, dtype: np.dtype[Any], parameters: Parameters, options: Mapping[str, Any]) -> tuple[Array, Array]:
    """Decodes each sequence, as if it were of this type. With a marginal, each step of `prob` must sum to 1."""
    *batch, states, steps = prob.shape

    def columns(index: tuple[int, ...], first: int, end: int) -> Array:
        block = np.asarray(prob[(*index, slice(None), slice(first, end))], dtype)
        if parameters.marginal is None:
            return block
        return probabilities.require_sums("prob", block, -2, (*index, 0, first))

    logp = np.empty(batch)
    paths = np.empty((*batch, steps), np.int32)
    with resources(options) as allowed:
        chain = Chain((states, steps), dtype, parameters, options, allowed)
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
