"""`viterbi_log` against the real hmmlearn, and the decoders' rules against brute force."""

import itertools

import numpy as np
import pytest
from hmmlearn import hmm, vhmm
from scipy import sparse

import gamblor


def model(kind, states, rng):
    distance = abs(np.subtract.outer(range(states), range(states)))
    weights = {
        "random": rng.random((states, states)),
        "peaked": rng.random((states, states)) ** 20 + 1e-30,
        "banded": rng.random((states, states)) * (distance <= 2),
        "left to right": np.triu(distance <= 1) * 1.0,
        "tied": np.ones((states, states)),
    }[kind]
    fitted = hmm.GaussianHMM(states, "spherical")
    fitted.n_features = 1
    fitted.covars_ = np.ones(states)
    fitted.means_ = np.arange(states)[:, None] // 2 if kind == "tied" else rng.normal(0, 3, (states, 1))
    fitted.transmat_ = weights / weights.sum(1, keepdims=True)
    fitted.startprob_ = rng.dirichlet(np.ones(states))
    return fitted


def logs(fitted, observed):
    with np.errstate(divide="ignore"):
        return fitted._compute_log_likelihood(observed), np.log(fitted.transmat_), np.log(fitted.startprob_)


@pytest.mark.parametrize("kind", ["random", "peaked", "banded", "left to right", "tied"])
@pytest.mark.parametrize("states", [2, 7, 90])
@pytest.mark.parametrize("lengths", [None, [1, 120, 79]])
def test_logp_and_states_are_hmmlearns(kind, states, lengths):
    rng = np.random.default_rng(states)
    fitted = model(kind, states, rng)
    observed = rng.normal(0, 3, (200, 1))
    expected, path = fitted.decode(observed, lengths)
    log_prob, log_transition, log_init = logs(fitted, observed)
    at = np.nonzero(fitted.transmat_)
    for transition in log_transition, sparse.csr_array((log_transition[at], at), (states, states)):
        logp, ours = gamblor.viterbi_log(log_prob, transition, log_init, lengths)
        assert (type(logp), ours.dtype) == (float, path.dtype)
        assert logp == pytest.approx(expected, rel=1e-13)
        assert kind == "tied" or np.array_equal(ours, path)


def test_f32_is_summed_in_f64():
    rng = np.random.default_rng(0)
    narrow = [array.astype(np.float32) for array in logs(model("random", 6, rng), rng.normal(0, 3, (500, 1)))]
    wide = [array.astype(float) for array in narrow]
    np.testing.assert_equal(gamblor.viterbi_log(*narrow), gamblor.viterbi_log(*wide))


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "dia", "lil", "dok"])
def test_a_stored_zero_is_certain_and_an_absent_entry_impossible(form):
    onwards = sparse.dia_array((np.zeros((2, 3)), [1, -2]), (3, 3))
    if form != "dia":
        onwards = sparse.coo_array((np.zeros(3), ([0, 1, 2], [1, 2, 0]))).asformat(form)
    logp, states = gamblor.viterbi_log(np.zeros((4, 3)), onwards, [0, -np.inf, -np.inf])
    assert (logp, states.tolist()) == (0, [0, 1, 2, 0])


def test_no_possible_path_is_no_legal_plan():
    stay = np.where(np.eye(2), 0, -np.inf)
    only = np.where(np.eye(2)[[0, 0, 1]], 0, -np.inf)
    assert gamblor.viterbi_log(only, stay, [0, 0], [2, 1])[1].tolist() == [0, 0, 1]
    assert gamblor.viterbi_log(np.nan_to_num(only), np.nan_to_num(stay), [0, 0], [2, 1])[1].tolist() == [0, 0, 1]
    with pytest.raises(gamblor.NoLegalPlan, match="sequence 1"):
        gamblor.viterbi_log(only, stay, [0, 0], [1, 2])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"log_prob": [[0, 0], [0, np.nan], [0, 0]]}, r"`log_prob\[1, 1\]` is NaN"),
        ({"log_prob": [[0, 0], [np.inf, 0], [0, 0]]}, r"`log_prob\[1, 0\]` is inf"),
        ({"log_prob": np.zeros(3)}, "steps × columns"),
        ({"log_prob": np.zeros((0, 2))}, "empty"),
        ({"log_transition": np.zeros((2, 3))}, "shape"),
        ({"log_transition": sparse.eye_array(3)}, "shape"),
        ({"log_transition": np.full((2, 2), np.nan)}, "NaN"),
        ({"log_init": [0]}, "shape"),
        ({"lengths": [1, 1]}, "sum to the 3 steps"),
        ({"lengths": [4, -1]}, "1 or more"),
        ({"pin": {3: 0}}, "no step 3"),
    ],
)
def test_bad_input_is_named(change, message):
    arguments = {"log_prob": np.zeros((3, 2)), "log_transition": np.zeros((2, 2)), "log_init": np.zeros(2)}
    with pytest.raises(gamblor.InputError, match=message):
        gamblor.viterbi_log(**arguments | change)


def obeys(path, min_stay, max_moves, pin, end):
    stays = [len(list(run)) for _, run in itertools.groupby(path)]
    pinned = all(path[step] == state for step, state in pin.items())
    return all(stay >= min_stay for stay in stays[1:-1]) and len(stays) <= max_moves + 1 and pinned and path[-1] in end


@pytest.mark.parametrize("seed", range(30))
def test_rules_agree_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    steps = 6
    prob = rng.dirichlet(np.full(3, 0.3), steps)
    transition = rng.dirichlet(np.ones(3), 3)
    rules = {"min_stay": rng.integers(1, 4), "max_moves": rng.integers(2, 5), "end": rng.choice(3, 2)}
    rules["pin"] = {rng.integers(0, 3): rng.integers(3)}
    legal = [path for path in itertools.product(range(3), repeat=steps) if obeys(path, **rules)]
    best = list(max(legal, key=lambda path: prob[range(steps), path].prod() * transition[path[:-1], path[1:]].prod()))

    assert gamblor.viterbi(prob.T, transition, **rules).tolist() == best
    assert gamblor.viterbi_discriminative(np.stack([prob.T] * 2), transition, **rules).tolist() == [best] * 2
    assert gamblor.viterbi_log(np.log(prob), np.log(transition), np.zeros(3), **rules)[1].tolist() == best


def test_rules_hold_for_each_label_and_each_sequence():
    assert gamblor.viterbi_binary([[0.9, 0.1, 0.9], [0.1, 0.9, 0.1]], np.full((2, 2), 0.5), max_moves=0).tolist() == [
        [1, 1, 1],
        [0, 0, 0],
    ]
    states = gamblor.viterbi_log(np.tile([0, -1], (6, 1)), np.zeros((2, 2)), [0, 0], [3, 3], pin={3: 1}, end=1)[1]
    assert states.tolist() == [0, 0, 1, 1, 0, 1]


@pytest.mark.parametrize("kind", ["random", "peaked", "banded", "left to right", "tied"])
@pytest.mark.parametrize("states", [2, 7, 20, 150])
def test_patched_models_answer_as_before(kind, states, monkeypatch):
    rng = np.random.default_rng(states)
    fitted = model(kind, states, rng)
    observed = rng.integers(-3, 9, (120, 1)).astype(float)
    lengths = [1, 70, 49]
    decoded = fitted.decode(observed, lengths)
    scored = fitted.score_samples(observed, lengths)
    with gamblor.patch_hmmlearn(), monkeypatch.context() as without:
        without.setattr("hmmlearn.base._hmmc", None)
        np.testing.assert_equal(fitted.decode(observed, lengths), decoded)
        assert fitted.score(observed, lengths) == pytest.approx(scored[0], rel=1e-12)
        np.testing.assert_allclose(fitted.predict_proba(observed, lengths), scored[1], rtol=0, atol=1e-9)
    assert hmm.GaussianHMM._decode_viterbi.__module__ == "hmmlearn.base"


@pytest.mark.parametrize("implementation", ["log", "scaling"])
def test_patched_models_do_not_raise_on_an_impossible_sequence(implementation):
    fitted = hmm.CategoricalHMM(2, implementation=implementation)
    fitted.startprob_ = np.full(2, 0.5)
    fitted.transmat_ = np.eye(2)
    fitted.emissionprob_ = np.eye(2)
    decoded = fitted.decode([[0], [1], [0]])
    with gamblor.patch_hmmlearn():
        np.testing.assert_equal(fitted.decode([[0], [1], [0]]), decoded)
        assert fitted.score([[0], [1], [0]]) == decoded[0] == -np.inf
        fitted.transmat_[:] = 0.5
        assert fitted.predict([[0], [1], [0]]).tolist() == [0, 1, 0]


def test_the_patched_map_decoder_scores_an_impossible_sequence_minus_infinity():
    fitted = hmm.CategoricalHMM(2, algorithm="map")
    fitted.startprob_ = np.full(2, 0.5)
    fitted.transmat_ = np.eye(2)
    fitted.emissionprob_ = np.eye(2)
    with gamblor.patch_hmmlearn():
        assert fitted.decode([[0], [1], [0]])[0] == -np.inf
        np.testing.assert_equal(fitted.decode([[1], [1]]), (2, [1, 1]))


@pytest.mark.parametrize("kind", [hmm.GaussianHMM, hmm.CategoricalHMM, hmm.PoissonHMM, vhmm.VariationalCategoricalHMM])
@pytest.mark.parametrize(("states", "implementation"), [(3, "log"), (10, "scaling")])
def test_a_patched_fit_gives_the_same_model(kind, states, implementation, monkeypatch):
    observed = np.random.default_rng(0).integers(0, 12, (100, 1)).repeat(3, axis=0)
    if kind is vhmm.VariationalCategoricalHMM:
        # With many symbols its first scores are about −10¹¹, which hmmlearn's own sums round badly.
        observed %= 3
    lengths = [1, 150, 149]
    theirs, ours = (kind(states, n_iter=5, random_state=1, implementation=implementation) for _ in range(2))
    theirs.fit(observed, lengths)
    with gamblor.patch_hmmlearn(), monkeypatch.context() as without:
        without.setattr("hmmlearn.base._hmmc", None)
        ours.fit(observed, lengths)
    np.testing.assert_allclose(ours.monitor_.history, theirs.monitor_.history, rtol=1e-10)
    for name, value in vars(theirs).items():
        if isinstance(value, np.ndarray):
            np.testing.assert_allclose(getattr(ours, name), value, rtol=1e-8, atol=1e-8, err_msg=name)


def test_a_state_that_is_hardly_ever_visited_is_fitted_as_hmmlearn_does():
    def fitted():
        model = hmm.GaussianHMM(2, n_iter=2, init_params="st", random_state=0)
        model.means_ = np.array([[0.0], [20.0]])
        model.covars_ = np.ones((2, 1))
        return model.fit(np.random.default_rng(0).normal(size=(50, 1))).means_

    with gamblor.patch_hmmlearn():
        ours = fitted()
    np.testing.assert_allclose(ours, fitted(), rtol=1e-8, equal_nan=False)


@pytest.mark.parametrize("tiny", ["startprob_", "transmat_"])
def test_a_tiny_probability_grows_again_as_in_hmmlearn(tiny):
    def fitted():
        model = hmm.GaussianHMM(2, n_iter=15, tol=-np.inf, params="st", init_params="")
        model.means_ = np.array([[0.0], [6.0]])
        model.covars_ = np.ones((2, 1))
        model.startprob_ = np.array([1, 1e-70] if tiny == "startprob_" else [0.5, 0.5])
        model.transmat_ = np.array([[1, 1e-70 if tiny == "transmat_" else 1e-9], [0.5, 0.5]])
        return model.fit(np.c_[[6.0, 6, 6, 0, 0, 0, 6, 0, 0]])

    with gamblor.patch_hmmlearn():
        ours = getattr(fitted(), tiny)
    assert ours.flat[1] > 0.1
    np.testing.assert_allclose(ours, getattr(fitted(), tiny), rtol=0, atol=1e-8)


def test_a_patched_fit_by_scaling_still_refuses_a_row_that_underflows():
    model = hmm.GaussianHMM(2, init_params="st", implementation="scaling")
    model.means_ = np.array([[0.0], [1.0]])
    model.covars_ = np.ones((2, 1))
    with gamblor.patch_hmmlearn(), pytest.raises(ValueError, match="underflow"):
        model.fit(np.c_[[0.0, 1, 0, 1, 0, 1, 0, 1000]])
