"""Our decoders in place of hmmlearn's. What has no answer here, such as NaN, is left to hmmlearn's own method."""

import functools
import math
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import _native
from .._errors import InputError
from .._values import Array
from .model import Model
from .observations import Observations
from .transitions import Dense

#: `fit` divides by a state's summed posteriors. Ours are 0 below 1e-48, so a sum that is below this may be too coarse.
LEAST_OCCUPANCY = 1e-25

#: A far smaller probability would get a count of 0, and `fit` could never raise it again. So it is counted as if it
#: were this large. While its count is negligible, that count is in proportion to it, and nothing else depends on it.
LEAST_PROBABILITY = 1e-30
NEGLIGIBLE_SHARE = 1e-12

#: A subclass that overrides one of these may need hmmlearn's lattices.
_LATTICE_METHODS = (
    "_fit_log",
    "_fit_scaling",
    "_compute_posteriors_log",
    "_compute_posteriors_scaling",
    "_accumulate_sufficient_statistics",
    "_accumulate_sufficient_statistics_log",
    "_accumulate_sufficient_statistics_scaling",
)


def patch_hmmlearn() -> AbstractContextManager[object]:
    """Has hmmlearn's `fit`, `decode`, `predict`, `score`, `score_samples` and `predict_proba` run on these decoders.

    It takes effect at once, in every thread, and lasts for good or until the end of a `with` block. The states are
    hmmlearn's, ties included, and the fitted model is the same to 1e-8. A sequence with no possible path scores −∞.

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

    replacements: dict[str, Callable[..., Any]] = {
        "_decode_viterbi": _decode_viterbi,
        "_decode_map": _decode_map,
        "_score_log": _score,
        "_score_scaling": _score,
        "_do_estep": _expectation_step,
    }
    undo = ExitStack()
    for name, ours in replacements.items():
        theirs = getattr(base._AbstractHMM, name)
        undo.callback(setattr, base._AbstractHMM, name, theirs)
        setattr(base._AbstractHMM, name, functools.partialmethod(ours, theirs))
    return undo


def _decoder(transition: Any, init: Any) -> _native.Decoder:
    """hmmlearn decodes a sequence at a time, and its models may change between any two."""
    return _cached_decoder(np.asarray(transition, np.float64).tobytes(), np.asarray(init, np.float64).tobytes())


@functools.lru_cache(maxsize=1)
def _cached_decoder(transition: bytes, init: bytes) -> _native.Decoder:
    # Ties turn on the last bit. The library takes the system's logarithms, as hmmlearn does, and NumPy may not.
    first = np.frombuffer(init).copy()
    model = Model(
        Dense(np.frombuffer(transition).reshape(len(first), -1).copy()),
        first,
        has_transition_probabilities=True,
        has_initial_probabilities=True,
        prefers_high_states=True,
    )
    return model.build(_native.Resources(0, None, None))


def _observations(log_likelihoods: list[Array]) -> Observations:
    lengths = [len(part) for part in log_likelihoods]
    joined = log_likelihoods[0] if len(lengths) == 1 else np.concatenate(log_likelihoods)
    return Observations.of_array("log_prob", np.ascontiguousarray(joined, np.float64), lengths)


def _decode_viterbi(model: Any, theirs: Any, sequence: Array) -> Any:
    observations = _observations([model._compute_log_likelihood(sequence)])
    try:
        scores, states, _ = _decoder(model.transmat_, model.startprob_).viterbi(observations, False)
    except InputError:
        return theirs(model, sequence)
    # An impossible sequence gets whatever states hmmlearn gives it.
    return (scores.item(), states.astype(np.int64)) if scores[0] > -math.inf else theirs(model, sequence)


def _decode_map(model: Any, _theirs: Any, sequence: Array) -> Any:
    log_z, posteriors = model.score_samples(sequence)
    return -math.inf if log_z == -math.inf else posteriors.max(axis=1).sum(), posteriors.argmax(axis=1)


def _score(model: Any, theirs: Any, X: Array, lengths: Any = None, *, compute_posteriors: bool) -> Any:
    from hmmlearn import _utils

    observations = _observations([model._compute_log_likelihood(part) for part in _utils.split_X_lengths(X, lengths)])
    posteriors = np.zeros((observations.rows, model.n_components))
    try:
        log_z = _decoder(model.transmat_, model.startprob_).posteriors(observations, posteriors.ravel(), None)
    except InputError:
        return theirs(model, X, lengths, compute_posteriors=compute_posteriors)
    return float(log_z.cumsum()[-1]), posteriors if compute_posteriors else posteriors[:0]


@dataclass(frozen=True)
class _Expectations:
    """What a model expects of some sequences that lie end to end."""

    log_likelihood: float
    posteriors: Array
    first_states: Array
    transitions: Array


def _expectation_step(model: Any, theirs: Any, X: Array, lengths: Any) -> Any:
    from hmmlearn import _utils

    sequences = _utils.split_X_lengths(X, lengths)
    if _may_need_lattices(model) or not all(map(len, sequences)):
        return theirs(model, X, lengths)
    transition, init, log_likelihood = _parameters_to_fit(model)
    log_likelihoods = [log_likelihood(sequence) for sequence in sequences]
    if model.implementation == "scaling" and any(map(_underflows, log_likelihoods)):
        return theirs(model, X, lengths)
    expected = _expectations(np.asarray(transition, np.float64), np.asarray(init, np.float64), log_likelihoods)
    if expected is None:
        return theirs(model, X, lengths)

    stats = model._initialize_sufficient_statistics()
    first = 0
    for sequence, lattice in zip(sequences, log_likelihoods, strict=True):
        # hmmlearn counts no transitions in a lattice of one row, and its emissions read only the posteriors.
        posteriors = expected.posteriors[first : first + len(sequence)]
        model._accumulate_sufficient_statistics(stats, sequence, lattice[:1], posteriors, None, None)
        first += len(sequence)
    if "s" in model.params:
        stats["start"] = expected.first_states
    if "t" in model.params:
        stats["trans"] += expected.transitions
    return stats, expected.log_likelihood


def _expectations(transition: Array, init: Array, log_likelihoods: list[Array]) -> _Expectations | None:
    """None if they cannot be had as precisely as `fit` needs."""
    observations = _observations(log_likelihoods)
    posteriors = np.zeros((observations.rows, len(init)))
    counts = np.zeros(transition.shape)
    try:
        log_z = _decoder(_raised(transition), _raised(init)).posteriors(
            observations, posteriors.ravel(), counts.ravel()
        )
    except InputError:
        return None
    first_rows = np.cumsum([0, *map(len, log_likelihoods[:-1])])
    first_states = posteriors[first_rows].sum(axis=0)
    # A state's count of transitions out is at most its summed posteriors, so this covers both.
    occupancy = min(counts.sum(axis=1).min(), 1)
    of_raised = counts[transition < LEAST_PROBABILITY].sum() + first_states[init < LEAST_PROBABILITY].sum()
    if log_z.min() == -math.inf or occupancy < LEAST_OCCUPANCY or of_raised > NEGLIGIBLE_SHARE * occupancy:
        return None
    log_likelihood = float(log_z.cumsum()[-1])
    return _Expectations(log_likelihood, posteriors, _lowered(first_states, init), _lowered(counts, transition))


def _underflows(log_likelihoods: Array) -> bool:
    """Whether a row is so unlikely that hmmlearn's `scaling` refuses to fit it, which its callers may count on."""
    return bool(log_likelihoods.max(axis=1).min() < math.log(1e-300))


def _raised(probabilities: Array) -> Array:
    return np.where(probabilities > 0, np.maximum(probabilities, LEAST_PROBABILITY), probabilities)


def _lowered(counts: Array, probabilities: Array) -> Array:
    """The counts of some probabilities, from those of the raised ones."""
    with np.errstate(under="ignore"):
        lowered: Array = counts * np.minimum(probabilities / LEAST_PROBABILITY, 1)
    return lowered


def _may_need_lattices(model: Any) -> bool:
    is_known = model.implementation in ("log", "scaling")
    return not is_known or any(not getattr(model, name).__module__.startswith("hmmlearn.") for name in _LATTICE_METHODS)


def _parameters_to_fit(model: Any) -> tuple[Array, Array, Callable[[Array], Array]]:
    """The transitions, the first states and the emissions that an expectation step uses."""
    from hmmlearn import base

    model._estep_begin()
    if isinstance(model, base.VariationalBaseHMM):
        return model.transmat_subnorm_, model.startprob_subnorm_, model._compute_subnorm_log_likelihood
    return model.transmat_, model.startprob_, model._compute_log_likelihood
