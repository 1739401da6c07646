"""A model that is prepared once, and the three questions that it answers."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _decoder, _native, _options, _values
from ._decoder import Observations
from ._errors import InputError
from ._model import Model
from ._resources import resources

Pins: TypeAlias = Mapping[Any, Any] | Iterable[tuple[Any, Any]] | None


class Decoder:
    """A hidden Markov model or a linear-chain CRF, checked and prepared once. Threads may share it, and it pickles.

    A path's score is `log_init[first] + Σ log_prob + Σ log_transition + log_final[last]`. Nothing needs to sum to 1,
    and −∞ is impossible.

    >>> from numpy import log
    >>> decoder = Decoder(log([[0.9, 0.1], [0.1, 0.9]]), log([0.5, 0.5]))
    >>> log_prob = log([[0.9, 0.1], [0.4, 0.6], [0.8, 0.2]])
    >>> decoder.viterbi(log_prob)[1].tolist()
    [0, 0, 0]
    >>> decoder.posteriors(log_prob)[1][:, 0].round(2).tolist()
    [0.94, 0.9, 0.9]

    Args:
        log_transition: from × to, dense or sparse; or a stack of dense ones, for transitions that change. What a sparse
            matrix does not store is impossible. A stack of over a million numbers is not copied, and must not change.
        log_init, log_final: one for each state. None is all 0.
        emission: the column of `log_prob` that each state scores. Several states may share one.
        min_stay, max_stay: the shortest and longest run of a state: one number, or one for each state.
        strict: whether `min_stay` binds the first and the last run too.
        max_moves: the most changes of state in a sequence.
        threads, memory: as for `plan`.

    Each method takes:
        log_prob: steps × columns; or batch × steps × columns, padded.
        lengths: the steps of each sequence. Without a batch axis, the sequences lie end to end.
        transition_index: the matrix of the stack that leads from each row to the next. Its shape is that of `log_prob`,
            less the last axis and the last step. It may be left out if the stack has just those matrices, in order.
        pin: the state that each of some rows must have. With a batch axis it holds for each sequence.
        end: the states that each sequence may end in.

    With `lengths` or a batch axis each sequence has a score, which is −∞ if it has no possible path. Its states
    are then −1 and its posteriors 0, as in padding. Otherwise that raises `NoLegalPlan`. A wrong shape, NaN, +∞ or an
    index out of range raises `InputError`.
    """

    def __init__(
        self,
        log_transition: Any,
        log_init: ArrayLike | None = None,
        *,
        log_final: ArrayLike | None = None,
        emission: ArrayLike | None = None,
        min_stay: ArrayLike | None = None,
        max_stay: ArrayLike | None = None,
        strict: bool = False,
        max_moves: int | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        model = Model.checked(log_transition, log_init, log_final, emission, (min_stay, max_stay), strict)
        options = {"max_moves": max_moves, "threads": threads, "memory": memory}
        self.__setstate__((model.kept(), _options.stated(options, options)))

    def __getstate__(self) -> tuple[Model, dict[str, Any]]:
        return self._model, self._options

    def __setstate__(self, state: tuple[Model, dict[str, Any]]) -> None:
        self._model, self._options = state
        self._rules = _decoder.rules(self._options, self._model.states, 0)
        with resources(self._options) as allowed:
            self._native = self._model.build(allowed)

    def __repr__(self) -> str:
        return f"<gamblor.Decoder of {self._model.states} states>"

    def viterbi(
        self,
        log_prob: ArrayLike,
        lengths: ArrayLike | None = None,
        *,
        transition_index: ArrayLike | None = None,
        pin: Pins = None,
        end: Any = None,
    ) -> tuple[Any, NDArray[np.int64]]:
        """The best score, and its states. Ties go to the lowest state, from the last step backwards.

        Time is at most in proportion to steps × transitions, times what the rules must count.
        """
        is_plain = lengths is None and transition_index is None and pin is None and end is None
        if is_plain and (answer := self._native.viterbi_at_once(log_prob, self._rules)):
            return answer
        observations, rules, rows, scores = self._question(log_prob, lengths, transition_index, pin, end)
        if observations is None:
            return scores[()], np.empty(rows, np.int64)
        found, states = self._native.viterbi(observations, rules, False)
        return found if scores.ndim else found.item(), states.astype(np.int64).reshape(rows)

    def posteriors(
        self,
        log_prob: ArrayLike,
        lengths: ArrayLike | None = None,
        *,
        transition_index: ArrayLike | None = None,
        pin: Pins = None,
        end: Any = None,
    ) -> tuple[Any, NDArray[np.float64]]:
        """`log_z`, the logarithm of the summed exponentials of all paths' scores; and each state's share of that sum on
        each step.

        `log_z` is right to 1e-9 × max(1, |log_z|) and each share to 1e-9, however small the probabilities.
        """
        observations, rules, rows, scores = self._question(log_prob, lengths, transition_index, pin, end)
        shares = np.zeros((*rows, self._model.states))
        if observations is None:
            return scores[()], shares
        log_z = self._native.posteriors(observations, rules, shares.reshape(-1))
        return log_z if scores.ndim else log_z.item(), shares

    def n_best(
        self,
        log_prob: ArrayLike,
        n: int,
        *,
        transition_index: ArrayLike | None = None,
        pin: Pins = None,
        end: Any = None,
    ) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        """The `n` best scores of one sequence, best first, and their paths as n × steps; fewer if fewer are possible.

        The first is that of `viterbi`. Time is in proportion to steps × (transitions + n × states).
        """
        if not _values.is_whole(n) or n < 1:
            raise _values.wrong("n", n, "a whole number, 1 or more")
        observations, rules, rows, _ = self._question(log_prob, None, transition_index, pin, end)
        if len(rows) > 1:
            raise InputError("`n_best` takes one sequence, so `log_prob` must be steps × columns, with no batch axis")
        if observations is None:
            return np.zeros(1), np.empty((1, 0), np.int64)
        scores, paths = self._native.n_best(observations, rules, min(int(n), _values.LARGEST_COUNT))
        return scores, paths.reshape(-1, *rows)

    def _question(
        self, log_prob: ArrayLike, lengths: ArrayLike | None, index: ArrayLike | None, pin: Pins, end: Any
    ) -> tuple[Observations | None, _native.Rules, tuple[int, ...], NDArray[np.float64]]:
        """What the binding takes, the shape of the states, and a 0 for each score that there will be."""
        logs, rules = _decoder.unread("log_prob", log_prob), self._rules
        if len(logs.shape) not in (2, 3):
            raise InputError(f"`log_prob` must be steps × columns, or a batch of those, but has shape {logs.shape}")
        observations, rows = self._model.observations(logs, lengths, index), tuple(logs.shape[:-1])
        if gates := _options.stated({"pin": pin, "end": end}, ("pin", "end")):
            rules = _decoder.rules(self._options | gates, self._model.states, rows[-1])
        return observations, rules, rows, np.zeros(rows[:-1] if lengths is None else np.shape(lengths))
