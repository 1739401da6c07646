"""Streams, and sequences that break."""

import numpy as np
import pytest
from decoder_cases import NO, random_case

import gamblor


def streamed(stream, logs, cuts, index=None, max_lag=None):
    states = []
    for first, end in zip([0, *cuts], [*cuts, len(logs)], strict=True):
        own = None if index is None else index[max(first - 1, 0) : max(end - 1, 0)]
        states.extend(stream.push(logs[first:end], transition_index=own))
        assert max_lag is None or end - len(states) <= max_lag
    return [*states, *stream.finish()]


def long_case(seed, steps=40):
    rng = np.random.default_rng(seed)
    model, states, batch, _ = random_case(rng)
    logs = rng.integers(-3, 1, (steps, batch.shape[-1])).astype(float)
    index = rng.integers(3, size=steps - 1) if model["log_transition"].ndim == 3 else None
    pin = {rng.integers(steps): rng.integers(states)} if rng.random() < 0.3 else None
    end = rng.integers(states, size=2) if rng.random() < 0.3 else None
    return model, logs, index, {"pin": pin, "end": end}, np.sort(rng.integers(steps, size=rng.integers(30)))


@pytest.mark.parametrize("seed", range(150))
def test_a_stream_gives_viterbis_states_under_every_rule(seed):
    model, logs, index, gates, cuts = long_case(seed)
    decoder = gamblor.Decoder(**model)
    try:
        expected = decoder.viterbi(logs, transition_index=index, **gates)[1].tolist()
    except gamblor.NoLegalPlan as error:
        with pytest.raises(gamblor.NoLegalPlan) as caught:
            streamed(decoder.stream(**gates), logs, cuts, index)
        assert caught.value.step == error.step  # noqa: PT017
        return
    assert streamed(decoder.stream(**gates), logs, cuts, index) == expected
    assert streamed(decoder.stream(len(logs), **gates), logs, cuts, index) == expected


@pytest.mark.parametrize("seed", range(150))
def test_a_lag_keeps_the_rules_however_the_rows_are_cut(seed):
    model, logs, index, gates, cuts = long_case(seed)
    decoder = gamblor.Decoder(**model)
    max_lag = seed % 5
    answers = []
    for each in cuts, range(1, len(logs)):
        try:
            answers.append(streamed(decoder.stream(max_lag, **gates), logs, each, index, max_lag))
        except gamblor.NoLegalPlan as error:
            answers.append(error.step)
    assert answers[0] == answers[1]
    assert isinstance(answers[0], int) or decoder.score(logs, answers[0], transition_index=index, **gates) > NO


def test_a_lagging_step_takes_the_state_of_the_best_path_so_far():
    stream = gamblor.Decoder([[0, -9], [-9, 0]]).stream(max_lag=1)
    assert [stream.push([row]).tolist() for row in ([0, -1], [-2, 0], [0, -5])] == [[], [1], [1]]


def test_a_path_that_agrees_with_the_decided_steps_is_found_again():
    # The best path into state 1 always stays there, so it is dropped. But state 1 can be entered from state 0 too.
    stream = gamblor.Decoder([[0, -9], [-9, 0]]).stream(max_lag=1, end=1)
    assert [*stream.push([[0, -1], [0, -1]]), *stream.finish()] == [0, 1]


def test_a_state_is_returned_as_soon_as_no_later_row_can_change_it():
    rng = np.random.default_rng(0)
    decoder = gamblor.Decoder(rng.normal(size=(20, 20)) + 3 * np.eye(20))
    logs = rng.normal(size=(30, 20))
    stream = decoder.stream()
    decided = 0
    for steps in range(1, len(logs) + 1):
        decided += len(stream.push(logs[steps - 1 : steps]))
        survivors = np.array([decoder.viterbi(logs[:steps], end=state)[1] for state in range(20)])
        assert decided == (survivors == survivors[0]).all(axis=0).cumprod().sum()


def test_memory_holds_only_the_undecided_steps():
    logs = np.random.default_rng(0).normal(size=(1000, 2))
    merging, apart = (gamblor.Decoder([[0, cost], [cost, 0]], memory="200K").stream() for cost in (-1, NO))
    assert sum(len(merging.push(logs)) for _ in range(100)) > 99_900
    with pytest.raises(gamblor.InputError, match=r"have not merged.*`max_lag`"):
        [apart.push(logs) for _ in range(100)]


def test_a_stream_outlives_a_bad_row_but_not_its_finish():
    stream = gamblor.Decoder(np.zeros((2, 2))).stream()
    with pytest.raises(gamblor.NoLegalPlan, match="past step 2"):
        stream.push([[0, -1], [-1, 0], [NO, NO], [0, -1]])
    with pytest.raises(gamblor.InputError, match="NaN"):
        stream.push([[0, np.nan]])
    assert (stream.steps, [*stream.push([[0, -1]]), *stream.finish()]) == (2, [0, 1, 0])
    with pytest.raises(gamblor.InputError, match="has finished"):
        stream.push([[0, 0]])


@pytest.mark.parametrize("seed", range(60))
def test_a_sequence_splits_where_no_path_goes_on(seed):
    model, logs, index, _, _ = long_case(seed, 100)
    model = {name: value for name, value in model.items() if name not in ("strict", "log_final")}
    decoder = gamblor.Decoder(**model)
    logs[np.random.default_rng(seed).random(logs.shape) < 0.15] = NO

    def decode(first, end):
        return decoder.viterbi(logs[first:end], transition_index=None if index is None else index[first : end - 1])

    total = 0
    states = []
    breaks = []
    while (first := len(states)) < len(logs):
        breaks.append(first)
        try:
            score, piece = decode(first, len(logs))
        except gamblor.NoLegalPlan as error:
            score, piece = decode(first, first + error.step) if error.step else (0, [-1])
        total += score
        states.extend(piece)
    np.testing.assert_equal(
        decoder.viterbi(logs, transition_index=index, on_break="split"), (total, states, breaks[1:])
    )


def test_only_the_last_piece_must_end_as_the_rules_say():
    decoder = gamblor.Decoder(np.eye(2, dtype=bool), log_final=[5, 7])
    logs = np.array([[0, NO], [NO, 0], [0, 0]])
    np.testing.assert_equal(decoder.viterbi(logs, on_break="split", end=1), (7, [0, 1, 1], [1]))
    with pytest.raises(gamblor.NoLegalPlan, match="`end`: no path gets past step 2"):
        decoder.viterbi(logs, on_break="split", end=0)
    np.testing.assert_equal(decoder.viterbi([logs, logs[1:], logs[:2]], on_break="split")[2], [[1], [], [1]])
    np.testing.assert_equal(decoder.viterbi(np.r_[logs, logs], [3, 3], on_break="split")[2], [1, 4])


@pytest.mark.parametrize("seed", range(30))
def test_a_lag_pins_each_old_step_to_the_best_path_so_far(seed):
    rng = np.random.default_rng(seed)
    decoder = gamblor.Decoder(rng.normal(size=(3, 3)) + 3 * np.eye(3), min_stay=1 + seed % 3)
    logs = rng.normal(size=(25, 3))
    max_lag = seed % 5
    pins = {}
    for step in range(len(logs) - max_lag):
        pins[step] = decoder.viterbi(logs[: step + max_lag + 1], pin=pins)[1][step]
    expected = decoder.viterbi(logs, pin=pins)[1].tolist()
    assert streamed(decoder.stream(max_lag), logs, [7, 8], max_lag=max_lag) == expected


@pytest.mark.parametrize("states", [8, 9, 40, 130])
@pytest.mark.parametrize("band", [1, 12, 200])
@pytest.mark.parametrize("rules", [{}, {"min_stay": 2}, {"max_stay": "each"}])
def test_a_stream_of_a_larger_model_gives_viterbis_states(states, band, rules):
    rng = np.random.default_rng(states)
    is_near = abs(np.subtract.outer(range(states), range(states))) <= band
    if "max_stay" in rules:
        rules = {"max_stay": rng.integers(1, 3, states)}
    # Whole numbers make many ties.
    transition = np.where(is_near, rng.integers(-6, 1, is_near.shape), NO)
    decoder = gamblor.Decoder(transition, rng.integers(-3, 1, states), **rules)
    logs = np.where(rng.random((60, states)) < 0.05, NO, rng.integers(-4, 1, (60, states)))
    assert streamed(decoder.stream(), logs, [1, 2, 30, 31]) == decoder.viterbi(logs)[1].tolist()
    assert decoder.score(logs, streamed(decoder.stream(5), logs, [9], max_lag=5)) > NO
