"""`Decoder`, with every rule and question, against enumeration; and where sums underflow, against mpmath."""

import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import mpmath
import numpy as np
import pytest
from decoder_cases import NO, every_path, hard_sums, random_case, shares
from scipy import sparse

import gamblor


@pytest.mark.parametrize("seed", range(300))
def test_every_rule_with_every_question(seed):
    rng = np.random.default_rng(seed)
    model, states, batch, index = random_case(rng)
    pin = {rng.integers(6): rng.integers(states)} if rng.random() < 0.3 else {}
    end = rng.integers(states, size=2) if rng.random() < 0.3 else None
    decoder = gamblor.Decoder(**model)
    is_stack = model["log_transition"].ndim == 3
    lengths = rng.integers(0, 7, 5)
    batch[np.arange(6) >= lengths[:, None]] = np.nan
    index[np.arange(1, 6) >= lengths[:, None]] = -1
    asked = {"pin": pin, "end": end, "transition_index": index if is_stack else None}
    (best, paths) = decoder.viterbi(batch, lengths, **asked)
    (sums, posteriors) = decoder.posteriors(batch, lengths, **asked)
    for at, steps in enumerate(lengths):
        logs = batch[at, :steps]
        own = {"pin": {step: pin[step] for step in pin if step < steps}, "end": end}
        own["transition_index"] = index[at, : max(steps - 1, 0)] if is_stack else None
        found = every_path(model, states, logs, own["transition_index"], pin, end) if steps else []
        filled = steps if found else 0
        assert (paths[at, filled:] == -1).all()
        assert not posteriors[at, filled:].any()
        if not found:
            assert best[at] == sums[at] == (NO if steps else 0)
            for question in decoder.viterbi, decoder.posteriors, lambda logs, **own: decoder.n_best(logs, 2, **own):
                if steps:
                    with pytest.raises(gamblor.NoLegalPlan):
                        question(logs, **own)
            continue
        path = tuple(paths[at, :steps])
        assert best[at] == found[0][0]
        assert (best[at], path) in found
        assert model.keys() & {"min_stay", "max_stay", "max_moves"} or path == found[0][1]
        np.testing.assert_equal(gamblor.viterbi_log(logs, **model, **own), (best[at], np.array(path)))
        log_z, expected = shares(found, states)
        np.testing.assert_allclose(sums[at], log_z, rtol=0, atol=1e-12)
        np.testing.assert_allclose(posteriors[at, :steps], expected, rtol=1e-12, atol=0)
        n = rng.choice([1, 3, 10, 10**18])
        scores, ranked = decoder.n_best(logs, n, **own)
        ranked = [*zip(scores, map(tuple, ranked), strict=True)]
        assert scores.tolist() == [score for score, _ in found[:n]]
        assert ranked[0][1] == path
        assert len(set(ranked)) == len(ranked)
        assert set(ranked) <= set(found)


@pytest.mark.parametrize("is_stack", [False, True])
def test_sequences_end_to_end_are_decoded_as_each_alone(is_stack):
    rng = np.random.default_rng(1)
    lengths = rng.integers(0, 5, 200)
    rows = lengths.sum()
    firsts = np.cumsum(lengths) - lengths
    logs = rng.normal(size=(rows, 9))
    stack = rng.normal(size=(rows - 1, 9, 9))
    pin = {7: 2, 8: 0, rows - 1: 5}
    for question, options in itertools.product(["viterbi", "posteriors"], [{}, {"min_stay": 2, "max_moves": 1}]):
        decoder = gamblor.Decoder(stack if is_stack else stack[0], **options)
        scores, answers = getattr(decoder, question)(logs, lengths, pin=pin)
        for first, steps, score in zip(firsts, lengths, scores, strict=True):
            own = {"pin": {row - first: state for row, state in pin.items() if 0 <= row - first < steps}}
            own["transition_index"] = np.arange(first, first + steps - 1) if is_stack else None
            alone = getattr(decoder, question)(logs[first : first + steps], **own)
            np.testing.assert_equal((score, answers[first : first + steps]), alone)


def exact_posteriors(transition, init, final, logs):
    exp = np.vectorize(lambda x: mpmath.exp(mpmath.mpf(float(x))), otypes=[object])
    with mpmath.workdps(30):
        transition = exp(transition)
        seen = exp(logs)
        forward = [exp(init) * seen[0]]
        backward = [exp(final)]
        for step in range(1, len(logs)):
            forward.append(forward[-1] @ transition * seen[step])
            backward.append(transition @ (backward[-1] * seen[-step]))
        total = forward[-1] @ backward[0]
        return float(mpmath.log(total)), (np.array(forward) * np.array(backward[::-1]) / total).astype(float)


@pytest.mark.parametrize("case", list(hard_sums()), ids=lambda case: case[0])
def test_sums_that_underflow(case):
    _, transition, init, final, logs = case
    log_z, posteriors = gamblor.Decoder(transition, init, log_final=final).posteriors(logs)
    exact = exact_posteriors(transition, init, final, logs)
    assert log_z == pytest.approx(exact[0], rel=1e-12, abs=1e-12)
    np.testing.assert_allclose(posteriors, exact[1], rtol=0, atol=1e-9)


def test_a_long_sum_does_not_drift():
    transition = np.log(np.random.default_rng(3).dirichlet(np.ones(3), 3))
    log_z, posteriors = gamblor.Decoder(transition, np.log([0.5, 0.25, 0.25])).posteriors(np.zeros((300_000, 3)))
    assert abs(log_z) < 1e-9
    np.testing.assert_allclose(posteriors[-1] @ np.exp(transition), posteriors[-1], rtol=1e-12)


def test_the_first_step_that_no_path_gets_past_is_named():
    logs = np.zeros((9, 2))
    with pytest.raises(gamblor.NoLegalPlan, match=r"obeys `max_stay`: no path gets past step 3$"):
        gamblor.Decoder(np.where(np.eye(2), 0, NO), max_stay=3).posteriors(logs)
    with pytest.raises(gamblor.NoLegalPlan, match=r"past step 8$"):
        gamblor.Decoder(np.zeros((2, 2)), log_final=[NO, 0]).viterbi(logs, end=0)
    logs[5] = NO
    with pytest.raises(gamblor.NoLegalPlan, match=r"past step 5$"):
        gamblor.Decoder(np.zeros((2, 2))).viterbi(logs)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, lambda matrix: np.stack([matrix] * 49)])
def test_a_decoder_is_its_own_and_serves_threads_and_pickles(form):
    rng = np.random.default_rng(4)
    transition = form(rng.normal(size=(5, 5)))
    init = rng.normal(size=5)
    batch = rng.normal(size=(16, 50, 5))
    decoder = gamblor.Decoder(transition, init, max_stay=[2, 3, None, np.inf, 4], max_moves=30)
    expected = list(zip(*decoder.posteriors(batch), strict=True))
    transition *= 0
    init *= 0
    with ThreadPoolExecutor(4) as pool:
        for each in decoder, pickle.loads(pickle.dumps(decoder)):
            np.testing.assert_equal(list(pool.map(each.posteriors, batch)), expected)
