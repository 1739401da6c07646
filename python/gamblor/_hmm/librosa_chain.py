"""A model in librosa's conventions, prepared for any number of sequences of one shape."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import _cells, _native, _resources, _values
from .._errors import NoLegalPlan
from .._values import Array
from . import arrays, probabilities, rules
from .model import Model
from .observations import Observations
from .transitions import Dense, Sparse

#: A sequence's logarithms are taken at once, by all threads, if they are at most this many bytes and memory allows.
LARGEST_WHOLE = 2**27
#: Short sequences are decoded side by side, in whole vectors of 8, about this many bytes at a time.
BATCH_BYTES = 2**22

#: A position along the batch axes.
Index: TypeAlias = tuple[int, ...]
#: Gives some steps of the sequence at an index, as states × steps, or as one label's chances.
Columns: TypeAlias = Callable[[Index, int, int], Array]

_RULES = ("min_stay", "max_moves", "pin", "end")


@dataclass(frozen=True)
class Parameters:
    """librosa's arguments. Each step's probabilities are divided by the `marginal`, if there is one."""

    transition: ArrayLike
    p_init: ArrayLike | None
    transition_min_prob: float | None
    marginal: Array | None = None


class Chain:
    """To librosa a probability of 0 is only very small. A path may cross one, but not in order to obey a rule."""

    def __init__(
        self,
        shape: tuple[int, int],
        dtype: np.dtype[Any],
        parameters: Parameters,
        options: Mapping[str, Any],
        allowed: _native.Resources,
    ) -> None:
        """For probabilities of this shape, states × steps, and of this type."""
        self.states, self.steps = shape
        self.options = options
        self.allowed = allowed
        self.tiny = probabilities.tiny(dtype)
        square = probabilities.of_shape("transition", parameters.transition, (self.states, self.states))
        self.transition = probabilities.require_sums("transition", square, axis=1)
        self.p_init = probabilities.distribution("p_init", parameters.p_init, self.states)
        marginal = parameters.marginal
        self.log_marginal = None if marginal is None else probabilities.log("p_state", marginal, self.tiny)

        log_init = probabilities.log("p_init", self.p_init, self.tiny)
        # librosa takes the first step's sum in f32 when its terms are, and the decoder would take it in f64.
        terms: list[Any] = [probabilities.sum_type("prob", dtype, self.tiny), log_init]
        is_narrow = np.result_type(*terms, log_init if self.log_marginal is None else self.log_marginal) == np.float32
        self.narrow_init = log_init if is_narrow else None
        log_transition = probabilities.log_transition(self.transition, self.tiny, parameters.transition_min_prob)
        init = np.zeros(self.states) if is_narrow else log_init.astype(np.float64)
        self.free_model = Model(log_transition, init, is_as_given=True)

        self.pins = rules.pins(options.get("pin"))
        self.end = rules.end(options.get("end"))
        self.has_rules = any(rule in options for rule in _RULES)
        self.guards_zeros = self.has_rules and not _values.flag("as_given", options.get("as_given"))
        self.decoder = self._with_limits(self.free_model).build(allowed)
        if self.guards_zeros and "min_stay" in options and not self.transition.diagonal().all():
            # The library refuses a least stay for a state that can never follow itself.
            self._with_limits(replace(self._exact_model, is_as_given=False)).build(allowed)

        size = 8 * self.states * self.steps
        self.is_whole = size <= LARGEST_WHOLE and allowed.affords(4 * size)
        may_batch = not self.has_rules and allowed.affords(8 * BATCH_BYTES)
        self.at_once = max(BATCH_BYTES // size // 8 * 8, 1) if may_batch else 1

    def _with_limits(self, model: Model) -> Model:
        least = rules.stays("min_stay", self.options.get("min_stay"))
        max_moves = rules.optional_count("max_moves", self.options.get("max_moves"))
        return replace(model, min_stay=[1 if steps is None else steps for steps in least], max_moves=max_moves)

    @cached_property
    def _exact_model(self) -> Model:
        """The model without its limits, in which a probability of 0 is impossible."""
        soft = self.free_model.transition
        if isinstance(soft, Sparse):
            matrix = np.full((self.states, self.states), -np.inf)
            matrix[soft.sources, soft.targets] = soft.scores
        else:
            assert isinstance(soft, Dense)
            matrix = soft.matrix
        assert self.free_model.init is not None
        init = np.where(self.p_init > 0, self.free_model.init, -np.inf)
        return Model(Dense(np.where(self.transition > 0, matrix, -np.inf)), init, is_as_given=True)

    def decode(self, columns: Columns, indices: list[Index], chunk: int = 1) -> Iterator[tuple[Index, float, Array]]:
        """Each index, with its sequence's best score and path. `columns` does best with whole chunks of steps."""
        chunk = min(chunk, math.ceil(_cells.LARGEST_BLOCK / self.states))
        size = math.ceil(max(probabilities.BLOCK_CELLS // self.states, 16) / chunk) * chunk
        for first in range(0, len(indices), self.at_once):
            some = indices[first : first + self.at_once]
            free = self._observations(partial(self._logs, columns, some, size), len(some), size)
            scores, paths, _ = self.decoder.viterbi(self._with_gates(free), False)
            if self.guards_zeros:
                scores, paths = self._without_forced_zeros(columns, some[0], size, free, scores, paths)
            yield from zip(some, scores, paths.reshape(len(some), -1), strict=True)

    def _observations(self, logs: Callable[[int, int], Array], sequences: int, size: int) -> Observations:
        table = logs(0, self.steps) if self.is_whole else arrays.in_blocks(logs, self.steps, self.states, size)
        return Observations(table, (sequences, self.steps, self.states), padded=sequences, require_paths=True)

    def _with_gates(self, observations: Observations) -> Observations:
        return replace(observations, pins=self.pins, end=self.end) if self.has_rules else observations

    def _logs(self, columns: Columns, indices: list[Index], size: int, first: int, end: int) -> Array:
        """Some steps of each sequence, end to end, as steps × states. They are worked out `size` at a time."""
        out = np.empty((len(indices), end - first, self.states))
        starts = range(first, end, size)

        def fill(block: int) -> None:
            sequence = block // len(starts)
            start = starts[block % len(starts)]
            source = columns(indices[sequence], start, min(start + size, end))
            if not probabilities.log_by_step(
                source, self.tiny, self.log_marginal, out[sequence, start - first :][:size]
            ):
                probabilities.require_range("prob", source, 1, (*indices[sequence], *[0] * (source.ndim - 1), start))

        threads = int(self.options.get("threads", 0)) if len(starts) > 1 else 1
        _resources.share(fill, range(len(indices) * len(starts)), threads)
        if first == 0 and self.narrow_init is not None:
            out[:, 0] = out[:, 0].astype(np.float32) + self.narrow_init
        return out.reshape(-1, self.states)

    def _without_forced_zeros(
        self, columns: Columns, index: Index, size: int, free: Observations, scores: Array, path: Array
    ) -> tuple[Array, Array]:
        """The answer under the rules, given the one for which a probability of 0 is possible."""
        zeros = self._zeros_on(path, columns, index, size)
        if zeros == 0:
            return scores, path
        free_path = self.free_model.build(self.allowed).viterbi(free, False)[1]
        rules_add_zeros = zeros > self._zeros_on(free_path, columns, index, size)

        def exact_logs(first: int, end: int) -> Array:
            logs = self._logs(columns, [index], size, first, end)
            logs[_are_zeros(columns(index, first, end)).T] = -np.inf
            return logs

        exact = self._observations(exact_logs, 1, size)
        try:
            exact_scores, exact_path, _ = (
                self._with_limits(self._exact_model).build(self.allowed).viterbi(self._with_gates(exact), False)
            )
        except NoLegalPlan as error:
            # The observations themselves may need a zero, whatever the rules.
            free_score = self._exact_model.build(self.allowed).viterbi(replace(exact, require_paths=False), False)[0]
            if rules_add_zeros or free_score[0] > -np.inf:
                error.args = (f"{error}, except through a probability of 0; `as_given=True` allows that",)
                raise
            return scores, path
        return (exact_scores, exact_path) if rules_add_zeros else (scores, path)

    def _zeros_on(self, path: Array, columns: Columns, index: Index, size: int) -> int:
        """How many probabilities of 0 a path goes through."""
        zeros = int(self.p_init[path[0]] == 0) + np.count_nonzero(self.transition[path[:-1], path[1:]] == 0)
        for first in range(0, self.steps, size):
            states = path[first : first + size]
            are_zeros = _are_zeros(columns(index, first, first + len(states)))
            zeros += np.count_nonzero(are_zeros[states, np.arange(len(states))])
        return int(zeros)


def _are_zeros(source: Array) -> Array:
    """States × steps."""
    are_zeros: Array = (probabilities.off_and_on(source) if source.ndim == 1 else source) == 0
    return are_zeros
