"""A decoder's model, as plain arrays and numbers."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from .. import _native, _values
from .._values import Array
from . import arrays, rules, transitions
from .labels import StateLabels
from .transitions import Stack, Transitions


@dataclass(frozen=True)
class Model:
    """The binding reads these fields by name, and checks their values."""

    transition: Transitions
    init: Array | None = None
    log_final: Array | None = None
    emission: list[int] | None = None
    min_stay: list[int] = field(default_factory=lambda: [1])
    max_stay: list[int | None] = field(default_factory=lambda: [None])
    is_strict: bool = False
    max_moves: int | None = None
    is_as_given: bool = False
    has_transition_probabilities: bool = False
    has_initial_probabilities: bool = False
    prefers_high_states: bool = False
    #: The names of the states, if an argument gave them.
    labels: list[Any] | None = None

    @classmethod
    def converted(
        cls,
        transition: Any,
        init: Any,
        *,
        are_logarithms: bool = True,
        log_final: Any = None,
        emission: Any = None,
        min_stay: Any = None,
        max_stay: Any = None,
        strict: bool = False,
        max_moves: int | None = None,
        as_given: bool = False,
    ) -> Self:
        """From a user's arguments. `are_logarithms` is about the transitions and the first states."""
        prefix = "log_" if are_logarithms else ""
        labels = StateLabels()
        matrices = transitions.converted(f"{prefix}transition", transition, labels, are_logarithms=are_logarithms)
        init = labels.aligned(f"{prefix}init", init, -1)
        log_final = labels.aligned("log_final", log_final, -1)
        emission = labels.aligned("emission", emission, -1)
        least = rules.stays("min_stay", labels.aligned("min_stay", min_stay, -1))
        return cls(
            matrices,
            init=_scores_on_step(f"{prefix}init", init, matrices, 0, are_logarithms),
            log_final=_scores_on_step("log_final", log_final, matrices, -1, True),
            emission=None
            if emission is None
            else arrays.whole("emission", arrays.vector("emission", emission)).tolist(),
            min_stay=[1 if steps is None else steps for steps in least],
            max_stay=rules.stays("max_stay", labels.aligned("max_stay", max_stay, -1)),
            is_strict=_values.flag("strict", strict),
            max_moves=rules.optional_count("max_moves", max_moves),
            is_as_given=_values.flag("as_given", as_given),
            # A sparse matrix of booleans lists what is allowed, and so it has dropped no log 1.
            has_transition_probabilities=not are_logarithms
            or (_values.is_sparse(transition) and transition.dtype == bool),
            has_initial_probabilities=not are_logarithms,
            labels=labels.order,
        )

    @property
    def states(self) -> int:
        return self.transition.states

    @property
    def native_transition(self) -> object:
        return self.transition.native()

    @property
    def stack(self) -> Stack | None:
        return self.transition if isinstance(self.transition, Stack) else None

    @property
    def lacks_size(self) -> bool:
        """A track of one fix has an empty list of matrices, which does not say how many states there are."""
        return self.stack is not None and self.states == 0

    def sized_for(self, columns: int) -> Self:
        """If it lacks a size, this model for observations of so many columns."""
        if not self.lacks_size:
            return self
        states = columns if self.emission is None else len(self.emission)
        return replace(self, transition=Stack(np.empty((0, states, states)), are_logarithms=True))

    def owned(self) -> Self:
        """This model, safe from later changes to its user's arrays, unless it has a large stack."""
        return self if self.stack is None else replace(self, transition=self.stack.owned())

    def build(self, resources: _native.Resources) -> _native.Decoder:
        return _native.Decoder(self, resources)


def _scores_on_step(name: str, given: Any, matrices: Transitions, step: int, are_logarithms: bool) -> Array | None:
    """A score for each state. With ragged matrices, it is enough to give one for each candidate of the step."""
    if given is None:
        return None
    scores = arrays.doubles(arrays.vector(name, given), are_logarithms=are_logarithms)
    if isinstance(matrices, Stack) and matrices.candidates and len(scores) == matrices.candidates[step]:
        return np.pad(scores, (0, matrices.states - len(scores)), constant_values=-np.inf if are_logarithms else 0)
    return scores
