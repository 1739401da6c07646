"""Input that is easy to misread is read rightly, or refused with what settles it."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from decoder_cases import NO
from scipy import sparse

import gamblor

CHANCES = np.array([[0.5, 0.5], [0, 1]])
LOGS = np.zeros((3, 2))


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        (sparse.csr_array([[-0.7, -0.7], [NO, 0]]), r"stores -inf at \[1, 0\]"),
        (sparse.csr_array([[-0.7, -0.7], [0, 0]]), "no way out of state 1"),
        (CHANCES, "rows sum to 1"),
        (np.full((2, 2), 0.499), "rows sum to 1"),
        (sparse.csr_array(CHANCES), "rows sum to 1"),
        (np.stack([CHANCES] * 2), "rows sum to 1"),
    ],
)
def test_logarithms_that_look_like_a_mistake_are_refused(matrix, message):
    for decode in gamblor.Decoder, lambda *model, **options: gamblor.viterbi_log(LOGS, *model, **options):
        with pytest.raises(gamblor.InputError, match=f"{message}.*`Decoder.from_probabilities`.*`as_given=True`"):
            decode(matrix)
        assert decode(matrix, as_given=True)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, lambda matrix: [matrix] * 2])
def test_a_probability_of_1_is_kept_and_0_is_impossible(form):
    decoder = pickle.loads(pickle.dumps(gamblor.Decoder.from_probabilities(form(CHANCES), [1, 0])))
    scores, paths = decoder.n_best(LOGS, 9)
    np.testing.assert_allclose(np.exp(scores), [0.5, 0.25, 0.25])
    assert paths.tolist() == [[0, 1, 1], [0, 0, 0], [0, 0, 1]]
    with pytest.raises(gamblor.InputError, match=r"`transition\[.*0, 0\]` is -0.5, but must be a probability"):
        gamblor.Decoder.from_probabilities(form(-CHANCES))


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, lambda matrix: np.stack([matrix] * 2)])
def test_booleans_say_what_is_allowed(form):
    decoder = gamblor.Decoder(form(CHANCES > 0), [True, False], log_final=[False, True])
    np.testing.assert_equal(decoder.n_best(np.array([[1, 1], [0, 1], [1, 1]], bool), 9), ([0], [[0, 1, 1]]))
    assert gamblor.forced_align(np.array([[1, 0], [0, 1], [1, 0]], bool), [1])[1].tolist() == [0, 0, 0]


def test_a_least_stay_needs_a_state_that_can_follow_itself():
    chances = np.array([[0.5, 0.5], [1, 0]])
    calls = [
        lambda **rules: gamblor.Decoder(chances > 0, **rules),
        lambda **rules: gamblor.Decoder([chances > 0] * 2, **rules),
        lambda **rules: gamblor.Decoder.from_probabilities(sparse.csr_array(chances), **rules),
        lambda **rules: gamblor.viterbi(np.ones((2, 3)), chances, **rules),
    ]
    for call in calls:
        with pytest.raises(gamblor.InputError, match=r"state 1 can never follow itself.*`as_given=True`"):
            call(min_stay=2)
        call(min_stay=2, as_given=True)
        call(min_stay=[2, 1])


@pytest.mark.parametrize("decode", [gamblor.viterbi, gamblor.viterbi_discriminative, gamblor.viterbi_binary])
@pytest.mark.parametrize("rules", [{"pin": {1: 1}, "end": 0}, {"pin": {2: 1}}, {"pin": {0: 1}, "p_init": [1, 0]}])
def test_a_rule_is_not_met_through_a_probability_of_0(decode, rules):
    prob = np.array([[0.9, 0.1, 1, 0.1], [0.1, 0.9, 0, 0.9]]) if rules["pin"] == {2: 1} else np.full((2, 4), 0.5)
    if decode is gamblor.viterbi_binary:
        prob = prob[1]
        rules = {name: 0 if name == "p_init" else value for name, value in rules.items()}
    with pytest.raises(gamblor.NoLegalPlan, match=r"`pin`.*probability of 0") as caught:
        decode(prob, CHANCES, **rules)
    assert caught.value.step == (3 if "end" in rules else next(iter(rules["pin"])))
    assert decode(prob, CHANCES, as_given=True, **rules).size == 4


def test_a_rule_takes_a_poor_path_rather_than_a_zero_but_the_observations_may_need_one():
    prob = np.array([[1] * 6, [1e-30] * 6], np.float32)
    assert gamblor.viterbi(prob, CHANCES, pin={0: 1}).tolist() == [1] * 6
    assert gamblor.viterbi([[1, 1, 0, 0], [0, 0, 1, 1]], np.eye(2), end=1).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(("dtype", "mask"), [("f4", np.finfo("f4").min), ("f8", np.finfo("f8").min), ("f8", -1e30)])
def test_a_masked_row_is_a_row_of_equal_scores(dtype, mask):
    rng = np.random.default_rng(0)
    decoder = gamblor.Decoder(rng.normal(size=(3, 3)))
    plain = rng.normal(size=(30, 3)).astype(dtype)
    plain[[4, 5]] = 0
    masked = plain.copy()
    masked[[4, 5]] = mask
    for question in decoder.viterbi, decoder.posteriors, decoder.filter, lambda logs: decoder.n_best(logs, 3):
        score, answer = question(masked)
        np.testing.assert_equal(answer, question(plain)[1])
        np.testing.assert_allclose(score, max(2 * float(mask), np.finfo(float).min))
    np.testing.assert_equal(gamblor.forced_align(masked, [1, 2, 1])[0], gamblor.forced_align(plain, [1, 2, 1])[0])


@pytest.mark.parametrize("steps", [8, 200])
@pytest.mark.parametrize(("dtype", "huge"), [("f4", np.finfo("f4").min), ("f8", -1e30)])
def test_a_best_path_that_must_take_a_huge_score_is_refused(steps, dtype, huge):
    rng = np.random.default_rng(0)
    transition = rng.normal(size=(3, 3))
    decoder = gamblor.Decoder(transition)
    logs = rng.normal(size=(steps, 3)).astype(dtype)
    plain = logs.copy()
    logs[:, 1] = huge
    for question in (
        lambda: decoder.viterbi(logs, pin={2: 1}),
        lambda: decoder.viterbi(logs, pin={2: 1}, on_break="split"),
        lambda: decoder.viterbi(np.stack([plain, logs]), pin={2: 1}),
        lambda: decoder.n_best(logs, 2, pin={2: 1}),
        lambda: decoder.stream(pin={2: 1}).push(logs),
        lambda: gamblor.Decoder(transition, [huge, NO, NO]).viterbi(plain),
        lambda: gamblor.forced_align(logs, [1, 2]),
    ):
        with pytest.raises(gamblor.InputError, match="lost to rounding"):
            question()
    stream = decoder.stream(end=1)
    stream.push(logs)
    with pytest.raises(gamblor.InputError, match="lost to rounding"):
        stream.finish()

    # A path may avoid the score, and a milder one does no harm.
    assert 1 not in decoder.viterbi(logs)[1]
    mild = plain.copy()
    mild[2, 1] = -1e6
    np.testing.assert_equal(decoder.viterbi(mild, pin={2: 1})[1], decoder.viterbi(plain, pin={2: 1})[1])


def test_no_path_blames_only_the_rules_that_were_given():
    logs = np.array([[0, NO], [0, 0], [NO, 0]])
    for rules, blamed in ({}, "no sequence of states is possible"), ({"min_stay": 2}, "obeys `min_stay`"):
        with pytest.raises(gamblor.NoLegalPlan, match=f"{blamed}: no path gets past step 2$") as caught:
            gamblor.Decoder(np.eye(2, dtype=bool), max_stay=np.inf, **rules).viterbi(logs)
        assert pickle.loads(pickle.dumps(caught.value)).step == 2


def test_labelled_arguments_are_aligned_to_the_rows_of_the_transitions():
    rng = np.random.default_rng(1)
    names = list("abc")
    other = list("cab")
    transition = pd.DataFrame(rng.dirichlet(np.ones(3), 3), names, names)
    init = pd.Series([0.1, 0.2, 0.7], names)
    prob = pd.DataFrame(rng.dirichlet(np.ones(3), 40), columns=names)
    expected = gamblor.viterbi_log(*(np.log(each.to_numpy()) for each in (prob, transition, init)), max_stay=[1, 2, 3])
    decoder = gamblor.Decoder(np.log(transition[other]), np.log(init[other]), max_stay=pd.Series([3, 1, 2], other))
    logs = np.log(prob[other])
    for frame in logs, pl.DataFrame(logs.to_dict("list")), xr.DataArray(logs):
        np.testing.assert_equal(decoder.viterbi(frame), expected)
    np.testing.assert_equal(decoder.viterbi([logs, logs[:9]])[1][0], expected[1])
    by_position = gamblor.viterbi(prob.T.to_numpy(), transition.to_numpy(), p_init=init.to_numpy())
    np.testing.assert_equal(gamblor.viterbi(prob[other].T, transition[other], p_init=init[other]), by_position)
    with pytest.raises(gamblor.InputError, match="`log_prob` has a state 'd'"):
        decoder.viterbi(logs.rename(columns={"a": "d"}))


@pytest.mark.parametrize("matrices", [np.empty((0, 3, 3)), []])
def test_a_track_of_one_fix(matrices):
    assert gamblor.Decoder(matrices).viterbi([[-2, -1, -3]])[1].tolist() == [1]
    assert gamblor.viterbi_log([[-2, -1, -3]], matrices, [0, -2, 0])[0] == -2
    assert gamblor.Decoder(matrices).posteriors([[0, 0, 0]], transitions=True)[2].shape == (0, 3, 3)
