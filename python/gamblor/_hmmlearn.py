"""The decoder in hmmlearn's conventions, and in place of hmmlearn's."""

import functools
import math
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _decoder, _native, _options
from ._errors import InputError
from ._model import Model
from ._options import DecoderOptions
from ._resources import resources
from ._values import Array


def viterbi_log(
    log_prob: ArrayLike,
    log_transition: Any,
    log_init: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
    *,
    log_final: ArrayLike | None = None,
    emission: ArrayLike | None = None,
    transition_index: ArrayLike | None = None,
    max_stay: ArrayLike | None = None,
    strict: bool = False,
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
        log_init: one for each state, or None for all 0. Nothing needs to sum to 1.
        lengths: the steps of each sequence, if `log_prob` holds several end to end.
        log_final, emission, transition_index, max_stay, strict: as for `Decoder`.
        **options: those of `viterbi`. A pin's step is a row of `log_prob`; the other rules hold for each sequence.

    Returns:
        The logarithm of the probability, summed over the sequences, and the states. Ties go to the lowest state.

    Raises:
        InputError: for a wrong shape or type, NaN or +∞.
        NoLegalPlan: if a sequence has no possible path.

    The cost is that of `viterbi`, less the logarithms.
    """
    stated = _options.stated(options, DecoderOptions.__annotations__)
    logs = _decoder.filled("log_prob", _decoder.unread("log_prob", log_prob))
    if len(logs.shape) != 2:
        raise InputError(f"`log_prob` must be steps × states, but has shape {logs.shape}")
    stays = stated.pop("min_stay", None), max_stay
    model = Model.checked(log_transition, log_init, log_final, emission, stays, strict)
    if lengths is not None:
        lengths = _decoder.whole("lengths", lengths, 1)
    observations, rules = (
        model.observations(logs, lengths, transition_index),
        _decoder.rules(stated, model.states, logs.shape[0]),
    )
    with resources(stated) as allowed:
        scores, states = model.build(allowed).viterbi(observations, rules, True)
    return float(scores.cumsum()[-1]), states.astype(np.int64)


def patch_hmmlearn() -> AbstractContextManager[object]:
    """Has hmmlearn's `decode`, `predict`, `score`, `score_samples` and `predict_proba` run on these decoders.

    It takes effect at once, in every thread, and lasts for good or until the end of a `with` block. The states are
    hmmlearn's, ties included. A sequence with no possible path scores −∞. `fit` is left alone.

    >>> from hmmlearn import hmm
    >>> model = hmm.CategoricalHMM(2)
    >>> model.startprob_, model.transmat_ = [0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]]
    >>> model.emissionprob_ = [[0.8, 0.2], [0.2, 0.8]]
    >>> with patch_hmmlearn():
    ...     model.predict([[0], [0], [1], [0], [0], [1], [1], [1]]).tolist()
    [0, 0, 0, 0, 0, 1, 1, 1]

    Raises:
        ImportError: if hmmlearn is not installed.
    """
    from hmmlearn import base

    undo, models = ExitStack(), base._AbstractHMM
    for name, ours in ("_decode_viterbi", _decode), ("_score_log", _score), ("_score_scaling", _score):
        theirs = getattr(models, name)
        undo.callback(setattr, models, name, theirs)
        setattr(models, name, functools.partialmethod(ours, theirs))
    return undo


def _prepared(model: Any) -> _native.Decoder:
    """hmmlearn decodes a sequence at a time, and its models may change between any two."""
    return _prepare(*(np.asarray(chances, np.float64).tobytes() for chances in (model.transmat_, model.startprob_)))


@functools.lru_cache(maxsize=1)
def _prepare(transition: bytes, init: bytes) -> _native.Decoder:
    from scipy.special import xlogy

    # Ties turn on the last bit. These are the C library's logarithms, as hmmlearn's are, and NumPy's may not be.
    log_transition, log_init = (xlogy(1, np.frombuffer(chances)) for chances in (transition, init))
    return _decoder.build(log_transition, None, log_init, _native.Resources(0, None, None)).preferring_high_states()


def _observations(parts: list[Array]) -> _decoder.Observations:
    lengths = np.array([len(part) for part in parts], np.uintp)
    return _decoder.Observations(_decoder.table(parts[0] if len(parts) == 1 else np.concatenate(parts)), lengths)


def _decode(model: Any, theirs: Any, sequence: Array) -> Any:
    """What has no answer here, such as NaN or the states of an impossible sequence, is left to hmmlearn."""
    logs = np.asarray(model._compute_log_likelihood(sequence))
    try:
        scores, states = _prepared(model).viterbi(_observations([logs]), _native.Rules([]), False)
    except InputError:
        return theirs(model, sequence)
    return (scores.item(), states.astype(np.int64)) if scores[0] > -math.inf else theirs(model, sequence)


def _score(model: Any, theirs: Any, X: Array, lengths: Any = None, *, compute_posteriors: bool) -> Any:
    from hmmlearn import _utils

    parts = [np.asarray(model._compute_log_likelihood(part)) for part in _utils.split_X_lengths(X, lengths)]
    shares = np.zeros((sum(map(len, parts)), model.n_components))
    try:
        log_z = _prepared(model).posteriors(_observations(parts), _native.Rules([]), shares.reshape(-1))
    except InputError:
        return theirs(model, X, lengths, compute_posteriors=compute_posteriors)
    return float(log_z.cumsum()[-1]), shares if compute_posteriors else shares[:0]
