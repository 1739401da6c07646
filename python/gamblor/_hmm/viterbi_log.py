"""The best path in one call, in hmmlearn's conventions."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .. import _options
from .._errors import ShapeError
from .._resources import resources
from . import arrays, tensors
from .model import Model
from .observations import observed
from .rules import RuleOptions


def viterbi_log(
    log_prob: Any,
    log_transition: Any,
    log_init: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
    *,
    log_final: ArrayLike | None = None,
    emission: ArrayLike | None = None,
    transition_index: ArrayLike | None = None,
    max_stay: ArrayLike | None = None,
    strict: bool = False,
    **options: Unpack[RuleOptions],
) -> Any:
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
    stated = _options.stated(options, RuleOptions.__annotations__)
    model = Model.converted(
        log_transition,
        log_init,
        log_final=log_final,
        emission=emission,
        min_stay=stated.get("min_stay"),
        max_stay=max_stay,
        strict=strict,
        max_moves=stated.get("max_moves"),
        as_given=stated.get("as_given", False),
    )
    if lengths is not None:
        lengths = arrays.whole("lengths", lengths, 1)
    observations = observed(model, log_prob, lengths).with_rules(transition_index, stated.get("pin"), stated.get("end"))
    if observations.padded is not None:
        raise ShapeError(f"`log_prob` must be steps × states, but has shape {observations.shape}")
    arrays.filled("log_prob", observations)
    with resources(stated) as allowed:
        decoder = model.sized_for(observations.shape[-1]).build(allowed)
        scores, states, _ = decoder.viterbi(replace(observations, require_paths=True), False)
    # The sum is made in hmmlearn's order. Masked rows may make it overflow, but every sequence is possible.
    with np.errstate(over="ignore"):
        total = max(float(scores.cumsum()[-1]), float(np.finfo(float).min))
    return tensors.like(log_prob, (total, observations.by_step(states.astype(np.int64))))
