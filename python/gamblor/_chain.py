"""A model in librosa's conventions, prepared for any number of sequences of one shape."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _cells, _decoder, _native, _probabilities, _resources
from ._errors import warn
from ._values import Array

#: A sequence's logarithms are taken at once, by all threads, if they are at most this many bytes and memory allows.
LARGEST_WHOLE = 2**27
#: Short sequences are decoded side by side, in whole vectors of 8, about this many bytes at a time.
BATCH_BYTES = 2**22

#: Gives some steps of the sequence at an index of the batch axes, as states × steps, or as one label's chances.
Columns: TypeAlias = Callable[[tuple[int, ...], int, int], Array]

_RULES = ("min_stay", "max_moves", "pin", "end")


class Chain:
    def __init__(
        self,
        shape: tuple[int, int],
        dtype: np.dtype[Any],
        transition: ArrayLike,
        marginal: Array | None,
        p_init: ArrayLike | None,
        least: float | None,
        options: Mapping[str, Any],
        allowed: _native.Resources,
    ) -> None:
        """For probabilities of this shape, states × steps, and type. Those are divided by the `marginal`, if any."""
        (self.states, self.steps), self.options, self.transition = shape, options, transition
        self.tiny = tiny = _probabilities.tiny(dtype)
        log_transition, at = _probabilities.log_transition(transition, self.states, tiny, least)
        log_init = _probabilities.log("p_init", _probabilities.distribution("p_init", p_init, self.states), tiny)
        self.log_marginal = None if marginal is None else _probabilities.log("p_state", marginal, tiny)
        # librosa takes the first step's sum in f32 when its terms are, and the decoder would take it in f64.
        terms = (
            _probabilities.sum_type("prob", dtype, tiny),
            log_init if self.log_marginal is None else self.log_marginal,
        )
        self.narrow_init = log_init if np.result_type(*terms, log_init) == np.float32 else None
        self.rules = _decoder.rules(options, self.states, self.steps)
        init = log_init if self.narrow_init is None else np.zeros(self.states)
        self.decoder = _decoder.build(log_transition, at, init, allowed)
        self.stated = [f"`{rule}`" for rule in _RULES if rule in options]
        size = 8 * self.states * self.steps
        self.is_whole = size <= LARGEST_WHOLE and allowed.affords(4 * size)
        may_batch = not self.stated and allowed.affords(8 * BATCH_BYTES)
        self.at_once = max(BATCH_BYTES // size // 8 * 8 * may_batch, 1)

    def decode(
        self, columns: Columns, indices: list[tuple[int, ...]], chunk: int = 1
    ) -> Iterator[tuple[tuple[int, ...], float, Array]]:
        """Each index, with its sequence's best score and path. `columns` does best with whole chunks of steps."""
        chunk = min(chunk, math.ceil(_cells.LARGEST_BLOCK / self.states))
        size = math.ceil(max(_probabilities.BLOCK_CELLS // self.states, 16) / chunk) * chunk
        for some in (indices[first : first + self.at_once] for first in range(0, len(indices), self.at_once)):
            logs = partial(self._logs, columns, some, size)
            table = _decoder.table(logs(0, self.steps)) if self.is_whole else _decoder.in_blocks(logs, self.steps, size)
            observations = _decoder.Observations(table, padded=self.steps)
            scores, paths = self.decoder.viterbi(observations, self.rules, True)
            self._note_zeros(observations, paths)
            yield from zip(some, scores, paths.reshape(len(some), -1), strict=True)

    def _logs(self, columns: Columns, indices: list[tuple[int, ...]], size: int, first: int, end: int) -> Array:
        """Some steps of each sequence, end to end, as steps × states. They are worked out `size` at a time."""
        out, starts = np.empty((len(indices), end - first, self.states)), range(first, end, size)

        def fill(block: int) -> None:
            sequence, start = block // len(starts), starts[block % len(starts)]
            source, logs = columns(indices[sequence], start, min(start + size, end)), out[sequence, start - first :]
            if not _probabilities.log_by_step(source, self.tiny, self.log_marginal, logs[:size]):
                _probabilities.require_range("prob", source, 1, (*indices[sequence], *[0] * (source.ndim - 1), start))

        threads = int(self.options.get("threads", 0)) if len(starts) > 1 else 1
        _resources.share(fill, range(len(indices) * len(starts)), threads)
        if first == 0 and self.narrow_init is not None:
            out[:, 0] = out[:, 0].astype(np.float32) + self.narrow_init
        return out.reshape(-1, self.states)

    def _note_zeros(self, observations: _decoder.Observations, path: Array) -> None:
        """To librosa a probability of 0 is only very small, so a rule can force a path across one."""
        if not self.stated or not (is_zero := np.asarray(self.transition) == 0).any():
            return
        crossed = np.flatnonzero(is_zero[path[:-1], path[1:]])
        if len(crossed):
            free = self.decoder.viterbi(observations, _native.Rules([]), True)[1]
            is_free = is_zero[free[:-1], free[1:]]
            if len(crossed) > np.count_nonzero(is_free):
                step = crossed[~is_free[crossed]][0]
                note = (
                    f"to obey {' and '.join(self.stated)}, the path goes from state {path[step]} on step {step} "
                    f"to state {path[step + 1]}, a transition of probability 0. As in librosa, that is only very "
                    "unlikely: `transition_min_prob` forbids it"
                )
                warn([note])
