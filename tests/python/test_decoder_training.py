"""Expected transitions, given paths, filtering and samples, against enumeration."""

import collections
import itertools

import numpy as np
import pytest
from decoder_cases import NO, every_path, hard_sums, random_case, shares
from scipy import sparse

import gamblor


def expected_transitions(found, shape, index):
    counts = np.zeros(shape)
    log_z = shares(found, shape[-1])[0]
    for score, path in found:
        for step, pair in enumerate(itertools.pairwise(path)):
            counts[pair if index is None else (index[step], *pair)] += np.exp(score - log_z)
    return counts


def expected_filter(model, states, logs, index, pin, end):
    """Each row is the last posterior of a prefix, whose last run is not yet over."""
    open_ended = {name: value for name, value in model.items() if name != "log_final"}
    prefixes = [
        every_path(open_ended, states, logs[:steps], index, pin, None, is_over=False) for steps in range(1, len(logs))
    ]
    return [shares(found, states)[1][-1] for found in [*prefixes, every_path(model, states, logs, index, pin, end)]]


@pytest.mark.parametrize("seed", range(120))
def test_every_rule_with_every_question(seed):
    rng = np.random.default_rng(seed)
    model, states, batch, index = random_case(rng)
    # A wide spread makes scaled sums underflow.
    batch = batch[:3, :5] * rng.choice([1, 400])
    pin = {rng.integers(5): rng.integers(states)} if rng.random() < 0.3 else {}
    end = rng.integers(states, size=2) if rng.random() < 0.3 else None
    index = index[:3, :4] if model["log_transition"].ndim == 3 else None
    decoder = gamblor.Decoder(**model)
    lengths = rng.integers(1, 6, 3)
    asked = {"pin": pin, "end": end, "transition_index": index}

    log_z, posteriors, counts = decoder.posteriors(batch, lengths, transitions=True, **asked)
    np.testing.assert_equal((log_z, posteriors), decoder.posteriors(batch, lengths, **asked))
    filtered_z, filtered = decoder.filter(batch, lengths, **asked)
    np.testing.assert_allclose(filtered_z, log_z, rtol=1e-12, atol=1e-12)
    samples = decoder.sample(batch, 20, seed, lengths, **asked)
    best, paths = decoder.viterbi(batch, lengths, **asked)
    np.testing.assert_equal(decoder.score(batch, paths, lengths, **asked), best)
    given = rng.integers(states, size=(3, 5))
    scores = decoder.score(batch, given, lengths, **asked)

    expected_counts = np.zeros(counts.shape)
    for at, steps in enumerate(lengths):
        sequence = model, states, batch[at, :steps], None if index is None else index[at], pin, end
        found = every_path(*sequence)
        score_of = {path: score for score, path in found}
        assert scores[at] == score_of.get(tuple(given[at, :steps]), NO)
        filled = steps if found else 0
        assert (samples[:, at, filled:] == -1).all()
        assert not filtered[at, filled:].any()
        if found:
            assert all(score_of[tuple(path)] > best[at] - 40 for path in samples[:, at, :steps])
            np.testing.assert_allclose(filtered[at, :steps], expected_filter(*sequence), rtol=0, atol=1e-11)
            expected_counts += expected_transitions(found, counts.shape, sequence[3])
    np.testing.assert_allclose(counts, expected_counts, rtol=0, atol=1e-11)


@pytest.mark.parametrize("seed", range(25))
def test_paths_are_drawn_in_proportion(seed):
    model, states, batch, index = random_case(np.random.default_rng(seed))
    index = index[0, :3] if model["log_transition"].ndim == 3 else None
    draws = 4000
    decoder = gamblor.Decoder(**model)
    found = every_path(model, states, batch[0, :4], index, {}, None)
    if not found:
        with pytest.raises(gamblor.NoLegalPlan):
            decoder.sample(batch[0, :4], 1, transition_index=index)
        return
    samples = decoder.sample(batch[0, :4], draws, np.random.default_rng(seed), transition_index=index)
    np.testing.assert_equal(samples, decoder.sample(batch[0, :4], draws, seed, transition_index=index))
    drawn = collections.Counter(map(tuple, samples.tolist()))
    log_z = shares(found, states)[0]
    for score, path in found:
        mean = draws * np.exp(score - log_z)
        assert abs(drawn.pop(path, 0) - mean) < 5 * np.sqrt(mean) + 3
    assert not drawn


@pytest.mark.parametrize("case", list(hard_sums()), ids=lambda case: case[0])
def test_sums_that_underflow(case):
    _, transition, init, final, logs = case
    decoder = gamblor.Decoder(transition, init, log_final=final)
    _, posteriors, counts = decoder.posteriors(logs, transitions=True)
    np.testing.assert_allclose(counts.sum(axis=1), posteriors[:-1].sum(axis=0), rtol=0, atol=1e-8)
    np.testing.assert_allclose(counts.sum(axis=0), posteriors[1:].sum(axis=0), rtol=0, atol=1e-8)
    by_prefixes = [gamblor.Decoder(transition, init).posteriors(logs[:steps])[1][-1] for steps in range(1, len(logs))]
    np.testing.assert_allclose(decoder.filter(logs)[1], [*by_prefixes, posteriors[-1]], rtol=0, atol=1e-9)
    assert (posteriors[np.arange(len(logs)), decoder.sample(logs, 10, 0)] > 1e-9).all()


@pytest.mark.parametrize(("states", "band", "rules"), [(5, 9, {}), (43, 99, {}), (43, 1, {}), (21, 2, {"min_stay": 2})])
def test_expected_transitions_are_the_gradient(states, band, rules):
    rng = np.random.default_rng(states)
    stored = (abs(np.subtract.outer(range(states), range(states))) <= band) | (rng.random((states, states)) < 0.03)
    (scores, direction) = rng.normal(size=(2, stored.sum()))
    logs = 3 * rng.normal(size=(2, 200, states))

    def posteriors(scores):
        return gamblor.Decoder(sparse.coo_array((scores, stored.nonzero())), **rules).posteriors(logs, transitions=True)

    counts = posteriors(scores)[2]
    slope = (posteriors(scores + 1e-5 * direction)[0] - posteriors(scores - 1e-5 * direction)[0]).sum() / 2e-5
    assert sparse.issparse(counts)
    assert counts.toarray()[stored] @ direction == pytest.approx(slope, rel=1e-6)


def test_threads_change_no_bit():
    rng = np.random.default_rng(0)
    transition = rng.normal(size=(40, 40))
    lengths = rng.integers(0, 90, 50)
    logs = rng.normal(size=(lengths.sum(), 40))

    def answers(threads):
        decoder = gamblor.Decoder(transition, threads=threads)
        return (
            decoder.viterbi(logs, lengths),
            decoder.posteriors(logs, lengths, transitions=True),
            decoder.filter(logs, lengths),
        )

    np.testing.assert_equal(answers(2), answers(1))
    logs[-1, 3] = np.nan
    with pytest.raises(gamblor.InputError, match=rf"`log_prob\[{len(logs) - 1}, 3\]` is NaN"):
        answers(2)


def test_a_ragged_list_is_answered_as_each_sequence_alone():
    rng = np.random.default_rng(1)
    sequences = [rng.normal(size=(steps, 3)) for steps in (4, 2, 5)]
    decoder = gamblor.Decoder(rng.normal(size=(2, 3, 3)))
    indexes = [rng.integers(2, size=len(sequence) - 1) for sequence in sequences]
    for question in decoder.viterbi, decoder.posteriors, decoder.filter:
        alone = [
            question(logs, transition_index=index, pin={1: 2}) for logs, index in zip(sequences, indexes, strict=True)
        ]
        np.testing.assert_equal(
            list(zip(*question(sequences, transition_index=indexes, pin={1: 2}), strict=True)), alone
        )
    scores, paths = decoder.viterbi(sequences, transition_index=indexes)
    np.testing.assert_equal(decoder.score(sequences, paths, transition_index=indexes), scores)
    assert [each.shape for each in decoder.sample(sequences, 7, transition_index=indexes)] == [(7, 4), (7, 2), (7, 5)]
    sequences[2][3, 1] = np.nan
    with pytest.raises(gamblor.InputError, match=r"`log_prob\[2, 3, 1\]` is NaN"):
        decoder.viterbi(sequences, transition_index=indexes)


def test_a_map_matchers_candidates_may_differ_in_number():
    rng = np.random.default_rng(2)
    candidates = [2, 3, 1, 4, 2]
    rows = [rng.normal(size=count) for count in candidates]
    matrices = [rng.normal(size=pair) for pair in itertools.pairwise(candidates)]

    def score(path):
        moves = sum(matrix[pair] for matrix, pair in zip(matrices, itertools.pairwise(path), strict=True))
        return [0, -1][path[0]] + moves + sum(row[state] for row, state in zip(rows, path, strict=True))

    decoder = gamblor.Decoder(matrices, [0, -1])
    best = max(itertools.product(*map(range, candidates)), key=score)
    assert tuple(decoder.viterbi(rows)[1]) == best
    stream = decoder.stream()
    assert (*np.concatenate([stream.push([row]) for row in rows]), *stream.finish()) == best
    with pytest.raises(gamblor.InputError, match=r"`log_prob\[0\]` has 3 scores, but the matrices give that step 2"):
        decoder.viterbi(rows[1:])
    with pytest.raises(gamblor.InputError, match=r"`log_transition\[0\]` leads to 3 states"):
        gamblor.Decoder(matrices[::2])
