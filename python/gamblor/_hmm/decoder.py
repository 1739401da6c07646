"""A model that is prepared once, and the questions that it answers."""

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from .. import _native, _options, _values
from .._errors import InputError
from .._model import Model as PickledModel
from .._resources import resources
from . import arrays, pickling, rules, tensors
from .model import Model
from .observations import Observations, observed
from .rules import Pins
from .stream import Stream


class Decoder:
    """A hidden Markov model or a linear-chain CRF, checked and prepared once. Threads may share it, and it pickles.

    A path's score is `log_init[first] + Σ log_prob + Σ log_transition + log_final[last]`. Nothing needs to sum to 1,
    and −∞ is impossible. In any of those scores, True is 0 and False is −∞.

    >>> from numpy import log
    >>> decoder = Decoder(log([[0.9, 0.1], [0.1, 0.9]]), log([0.5, 0.5]))
    >>> log_prob = log([[0.9, 0.1], [0.4, 0.6], [0.8, 0.2]])
    >>> decoder.viterbi(log_prob)[1].tolist()
    [0, 0, 0]
    >>> decoder.posteriors(log_prob)[1][:, 0].round(2).tolist()
    [0.94, 0.9, 0.9]

    Args:
        log_transition: from × to, dense or sparse; or a stack or a list of dense ones, for transitions that change.
            What a sparse matrix does not store is impossible. A stack of over a million numbers is not copied, and
            must not change.
        log_init, log_final: one for each state. None is all 0.
        emission: the column of `log_prob` that each state scores. Several states may share one.
        min_stay, max_stay: the shortest and longest run of a state: one number, or one for each state.
        strict: whether `min_stay` binds the first and the last run too.
        max_moves: the most changes of state in a sequence.
        as_given: accept a model that looks like a mistake, such as logarithms whose rows sum to 1.
        threads, memory: as for `plan`.

    Each method takes:
        log_prob: steps × columns; batch × steps × columns, padded; or a ragged list of sequences.
        lengths: the steps of each sequence. Without a batch axis, the sequences lie end to end.
        transition_index: the matrix of the stack that leads from each row to the next. Its shape is that of `log_prob`,
            less the last axis and the last step. It may be left out if the stack has just those matrices, in order.
        pin: the state that each of some rows must have. With a batch axis or a list, it holds for each sequence.
        end: the states that each sequence may end in.

    In a batch each sequence has a score, which is −∞ if it has no possible path. Its states are then −1 and its
    posteriors 0, as in padding. A lone sequence with no path raises `NoLegalPlan`. A wrong shape, NaN, +∞ or an index
    out of range raises `InputError`. If `log_prob` is a torch tensor, so are the results.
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
        as_given: bool = False,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        model = Model.converted(
            log_transition,
            log_init,
            log_final=log_final,
            emission=emission,
            min_stay=min_stay,
            max_stay=max_stay,
            strict=strict,
            max_moves=max_moves,
            as_given=as_given,
        )
        self._prepare(model.owned(), {"threads": threads, "memory": memory})

    @classmethod
    def from_probabilities(
        cls,
        transition: Any,
        init: ArrayLike | None = None,
        *,
        log_final: ArrayLike | None = None,
        emission: ArrayLike | None = None,
        min_stay: ArrayLike | None = None,
        max_stay: ArrayLike | None = None,
        strict: bool = False,
        max_moves: int | None = None,
        as_given: bool = False,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> Self:
        """A decoder from the probabilities of the transitions, dense or sparse, and of the first states.

        0 is impossible. The other arguments are the constructor's, and the questions still take logarithms.

        >>> decoder = Decoder.from_probabilities([[0, 1], [0.5, 0.5]], [1, 0])
        >>> decoder.viterbi(np.zeros((2, 2)))[1].tolist()
        [0, 1]
        """
        model = Model.converted(
            transition,
            init,
            are_logarithms=False,
            log_final=log_final,
            emission=emission,
            min_stay=min_stay,
            max_stay=max_stay,
            strict=strict,
            max_moves=max_moves,
            as_given=as_given,
        )
        decoder = cls.__new__(cls)
        decoder._prepare(model.owned(), {"threads": threads, "memory": memory})
        return decoder

    def _prepare(self, model: Model, options: dict[str, Any]) -> None:
        self._model = model
        self._options = _options.stated(options, options)
        self._native = None if model.lacks_size else self._built(model)
        #: The decoder, if an array needs nothing from Python on its way there.
        self._for_arrays = self._native if model.stack is None else None

    def _built(self, model: Model) -> _native.Decoder:
        with resources(self._options) as allowed:
            decoder = model.build(allowed)
        decoder.check_matrices()
        return decoder

    def __getstate__(self) -> tuple[PickledModel, dict[str, Any]]:
        return pickling.pickled(self._model), {**self._options, "max_moves": self._model.max_moves}

    def __setstate__(self, state: tuple[PickledModel, dict[str, Any]]) -> None:
        model, options = state
        max_moves = rules.optional_count("max_moves", options.get("max_moves"))
        self._prepare(pickling.restored(model, max_moves), {name: options.get(name) for name in ("threads", "memory")})

    def __repr__(self) -> str:
        return f"<gamblor.Decoder of {self._model.states} states>"

    def _question(
        self, log_prob: Any, lengths: ArrayLike | None, transition_index: Any, pin: Pins, end: Any
    ) -> tuple[_native.Decoder, Model, Observations]:
        observations = observed(self._model, log_prob, lengths).with_rules(transition_index, pin, end)
        model = self._model.sized_for(observations.shape[-1])
        return self._native or self._built(model), model, observations

    def viterbi(
        self,
        log_prob: Any,
        lengths: ArrayLike | None = None,
        *,
        transition_index: Any = None,
        pin: Pins = None,
        end: Any = None,
        on_break: Literal["error", "split"] = "error",
    ) -> Any:
        """The best score, and its states. Ties go to the lowest state, from the last step backwards.

        With `on_break="split"`, a new path begins wherever none goes on, and a third result lists those steps. The
        score is the sum over the pieces. A step on which no path can even begin has the state −1.

        Time is at most in proportion to steps × transitions, times what the rules must count.
        """
        is_plain = lengths is None and transition_index is None and pin is None and end is None and on_break == "error"
        if is_plain and self._for_arrays and (answer := self._for_arrays.viterbi_of_array(log_prob)):
            return answer
        if on_break not in ("error", "split"):
            raise _values.wrong("on_break", on_break, '"error" or "split"')
        native, _, observations = self._question(log_prob, lengths, transition_index, pin, end)
        scores, states, breaks = native.viterbi(observations, on_break == "split")
        results = [observations.by_sequence(scores), observations.by_step(states.astype(np.int64))]
        if on_break == "split":
            results.append(observations.as_steps(breaks))
        return tensors.like(log_prob, tuple(results))

    def posteriors(
        self,
        log_prob: Any,
        lengths: ArrayLike | None = None,
        *,
        transition_index: Any = None,
        pin: Pins = None,
        end: Any = None,
        transitions: bool = False,
    ) -> Any:
        """`log_z`, and the probability of each state on each step.

        `log_z` is the logarithm of the summed exponentials of all paths' scores. It is right to 1e-9 × max(1, |log_z|),
        and each probability to 1e-9, however low the scores.

        With `transitions=True`, a third result is the expected number of uses of each transition, summed over the
        sequences. It has the shape of `log_transition`, and is the gradient of `log_z` with respect to that.
        """
        native, model, observations = self._question(log_prob, lengths, transition_index, pin, end)
        probabilities = np.zeros((observations.rows, model.states))
        counts = model.transition.room_for_counts() if _values.flag("transitions", transitions) else None
        log_z = native.posteriors(observations, probabilities.ravel(), None if counts is None else counts.ravel())
        results = [observations.by_sequence(log_z), observations.by_step(probabilities)]
        if counts is not None:
            results.append(model.transition.shaped_counts(counts))
        return tensors.like(log_prob, tuple(results))

    def filter(
        self,
        log_prob: Any,
        lengths: ArrayLike | None = None,
        *,
        transition_index: Any = None,
        pin: Pins = None,
        end: Any = None,
    ) -> Any:
        """`log_z`, and the probability of each state on each step, given only the rows up to that step.

        `log_final`, `end` and a `strict` last run count on a sequence's last step alone. So that step and `log_z` are
        as in `posteriors`.
        """
        native, model, observations = self._question(log_prob, lengths, transition_index, pin, end)
        log_z, probabilities = native.filter(observations)
        by_step = observations.by_step(probabilities.reshape(observations.rows, model.states))
        return tensors.like(log_prob, (observations.by_sequence(log_z), by_step))

    def n_best(self, log_prob: Any, n: int, *, transition_index: Any = None, pin: Pins = None, end: Any = None) -> Any:
        """The `n` best scores of one sequence, best first, and their paths as n × steps; fewer if fewer are possible.

        The first is that of `viterbi`. Time is in proportion to steps × (transitions + n × states).
        """
        native, _, observations = self._question(log_prob, None, transition_index, pin, end)
        n = min(n, _values.LARGEST_COUNT) if _values.is_whole(n) else n
        scores, paths = native.n_best(observations, rules.count("n", n))
        return tensors.like(log_prob, (scores, paths.reshape(len(scores), observations.rows)))

    def score(
        self,
        log_prob: Any,
        states: Any,
        lengths: ArrayLike | None = None,
        *,
        transition_index: Any = None,
        pin: Pins = None,
        end: Any = None,
    ) -> Any:
        """The score of a given path, or −∞ if it breaks a rule. `states` has the shape that `viterbi` gives."""
        native, _, observations = self._question(log_prob, lengths, transition_index, pin, end)
        scores = native.score(observations, arrays.narrow_integers(observations.flat("states", states)))
        return tensors.like(log_prob, observations.by_sequence(scores))

    def sample(
        self,
        log_prob: Any,
        n: int,
        rng: Any = None,
        lengths: ArrayLike | None = None,
        *,
        transition_index: Any = None,
        pin: Pins = None,
        end: Any = None,
    ) -> Any:
        """`n` paths, drawn in proportion to their exponentiated scores. `rng` is a seed or a NumPy generator.

        The result is n × steps, or n × batch × steps. For a ragged list, it is a list of n × steps.
        """
        native, _, observations = self._question(log_prob, lengths, transition_index, pin, end)
        n = rules.count("n", n)
        try:
            generator = np.random.default_rng(rng)
        except (TypeError, ValueError):
            raise _values.wrong("rng", rng, "a seed or a NumPy generator") from None
        with resources(self._options) as allowed:
            # A random number, a state and its copy for each path and row.
            if not allowed.affords(min(20 * n * observations.rows, _values.LARGEST_COUNT)):
                raise InputError(f"{n} paths of {observations.rows} steps need too much memory: draw fewer at a time")
        paths = native.sample(observations, n, generator.random(n * observations.rows))
        return tensors.like(log_prob, observations.by_step(paths.reshape(n, observations.rows), axis=1))

    def stream(self, max_lag: int | None = None, *, pin: Pins = None, end: Any = None) -> Stream:
        """Begins a sequence whose rows come later. A pin's step counts from the stream's first row.

        >>> stream = Decoder([[0, -2], [-2, 0]]).stream()
        >>> stream.push([[0, -9], [0, -1]]).tolist(), stream.push([[-9, 0], [-9, 0]]).tolist(), stream.finish().tolist()
        ([0], [0, 1], [1])

        Without a `max_lag`, the states are those of `viterbi`. With one, at most so many steps are undecided: an older
        step takes its state from the best path so far, and the paths that differ are dropped. So the rules still hold.
        """
        native = self._native or self._built(self._model)
        lag = rules.optional_count("max_lag", max_lag)
        return Stream(native.stream(lag, rules.pins(pin), rules.end(end)), self._model)
