"""A model in the form in which it is pickled, and back."""

import numpy as np

from .. import _values
from .._model import Model as PickledModel
from .model import Model
from .transitions import Dense, Sparse, Stack, Transitions


def pickled(live: Model) -> PickledModel:
    given = live.transition
    at = None
    if isinstance(given, Sparse):
        transition = given.scores
        at = given.sources.astype(np.int64) * live.states + given.targets
    else:
        transition = given.matrix if isinstance(given, Dense) else given.matrices
    return PickledModel(
        transition,
        at,
        init=np.zeros(live.states) if live.init is None else live.init,
        final=None if live.log_final is None else live.log_final.tolist(),
        emission=live.emission,
        stays=(live.min_stay, [_values.LARGEST_COUNT if steps is None else steps for steps in live.max_stay]),
        is_strict=live.is_strict,
        has_transition_probabilities=live.has_transition_probabilities,
        has_initial_probabilities=live.has_initial_probabilities and live.init is not None,
        labels=live.labels,
        candidates=None if live.stack is None else live.stack.candidates,
    )


def restored(saved: PickledModel, max_moves: int | None) -> Model:
    least, most = saved.stays
    return Model(
        _transitions(saved),
        init=np.array(saved.init, np.float64) if len(saved.init) else None,
        log_final=None if saved.final is None else np.array(saved.final, np.float64),
        emission=saved.emission,
        min_stay=least,
        max_stay=[None if steps == _values.LARGEST_COUNT else steps for steps in most],
        is_strict=saved.is_strict,
        max_moves=max_moves,
        # It was accepted when it was made.
        is_as_given=True,
        has_transition_probabilities=saved.has_transition_probabilities,
        has_initial_probabilities=saved.has_initial_probabilities,
        labels=saved.labels,
    )


def _transitions(saved: PickledModel) -> Transitions:
    if saved.at is not None:
        sources, targets = np.divmod(saved.at, len(saved.init))
        return Sparse(len(saved.init), sources, targets, np.array(saved.transition, np.float64))
    if len(saved.transition.shape) == 3:
        return Stack(saved.transition, not saved.has_transition_probabilities, saved.candidates)
    return Dense(np.array(saved.transition, np.float64, order="C"))
