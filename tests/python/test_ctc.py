"""`forced_align` against enumeration, and against the textbook loop."""

import itertools

import numpy as np
import pytest

import gamblor


def spelt(labels, blank):
    return [label for label, _ in itertools.groupby(labels) if label != blank]


@pytest.mark.parametrize("seed", range(40))
def test_the_alignment_is_the_best_that_spells_the_targets(seed):
    rng = np.random.default_rng(seed)
    blank = rng.integers(3)
    logs = rng.normal(size=(7, 3))
    targets = ((blank + rng.integers(1, 3, rng.integers(5))) % 3).tolist()
    legal = (labels for labels in itertools.product(range(3), repeat=7) if spelt(labels, blank) == targets)
    labels, scores = gamblor.forced_align(logs, targets, blank=blank)
    assert tuple(labels) == max(legal, key=lambda labels: logs[range(7), labels].sum())
    assert np.array_equal(scores, logs[range(7), labels])


def textbook(logs, targets):
    """Staying wins a tie, and then the shorter move."""
    labels = np.zeros(2 * len(targets) + 1, int)
    labels[1::2] = targets
    totals = np.where(np.arange(len(labels)) < 2, logs[0, labels], -np.inf)
    pointers = []
    may_skip = labels != np.r_[labels[:2], labels[:-2]]
    for row in logs[1:]:
        ways = np.stack([totals, np.r_[-np.inf, totals[:-1]], np.where(may_skip, np.roll(totals, 2), -np.inf)])
        totals = ways.max(axis=0) + row[labels]
        pointers.append(ways.argmax(axis=0).astype(np.int8))
    path = [len(labels) - 2 + totals[-2:].argmax()]
    for row in reversed(pointers):
        path.append(path[-1] - int(row[path[-1]]))
    return labels[path[::-1]]


@pytest.mark.parametrize(("frames", "count"), [(60, 5), (300, 100), (900, 300), (3_000, 2_100)])
def test_long_transcripts_and_ties(frames, count):
    rng = np.random.default_rng(count)
    logs = rng.integers(-3, 0, (frames, 12)).astype(float)
    targets = rng.integers(1, 12, count)
    assert np.array_equal(gamblor.forced_align(logs, targets)[0], textbook(logs, targets))


def test_a_padded_batch():
    logs = np.random.default_rng(0).normal(size=(3, 8, 4)).astype(np.float32)
    logs[1, 5:] = np.nan
    targets = np.array([[1, 1, 2], [3, 0, 0], [-1, -1, -1]], np.int32)
    labels, scores = gamblor.forced_align(logs, targets, [8, 5, 2], [3, 1, 0])
    assert (labels.dtype, scores.dtype) == (np.int32, np.float32)
    np.testing.assert_equal((labels[1, :5], scores[1, :5]), gamblor.forced_align(logs[1, :5], [3]))
    assert labels[2].tolist() == [0, 0, *[-1] * 6]
    assert not scores[2, 2:].any()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"targets": [[1, 1, 1]]}, "5 frames are needed"),
        ({"targets": [[1, 0]]}, r"`targets\[0, 1\]` is 0"),
        ({"targets": [[3]]}, r"`targets\[0, 0\]` is 3"),
        ({"targets": [1]}, "`targets` has shape"),
        ({"blank": 3}, "`blank` is 3"),
        ({"input_lengths": [5]}, r"`input_lengths\[0\]` is 5"),
        ({"input_lengths": [0]}, "2 frames are needed"),
        ({"target_lengths": [1, 1]}, "`target_lengths` has shape"),
        ({"log_probs": np.full((1, 4, 3), np.nan)}, r"`log_probs\[0, 0, 0\]` is NaN"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(gamblor.InputError, match=message):
        gamblor.forced_align(**{"log_probs": np.zeros((1, 4, 3)), "targets": [[1, 2]]} | change)


def test_a_target_of_probability_0():
    with pytest.raises(gamblor.NoLegalPlan, match="probability 0"):
        gamblor.forced_align([[0, -np.inf]] * 3, [1])


def test_peaked_scores_and_a_transcript_with_errors_are_pruned_to_the_same_alignment():
    rng = np.random.default_rng(1)
    spoken = rng.integers(1, 12, 2_100)
    logs = rng.integers(-9, -6, (5_000, 12)).astype(float)
    logs[:, 0] = -1
    logs[np.sort(rng.choice(len(logs), len(spoken), replace=False)), spoken] = 0
    targets = np.where(rng.random(len(spoken)) < 0.05, rng.integers(1, 12, len(spoken)), spoken)
    assert np.array_equal(gamblor.forced_align(logs, targets)[0], textbook(logs, targets))


def test_a_clip_that_is_too_short_does_not_stop_a_batch():
    logs = np.random.default_rng(2).normal(size=(2, 4, 3))
    targets = [[1, 1, 1], [2, 1]]
    alone = gamblor.forced_align(logs[1], targets[1])
    labels, scores = gamblor.forced_align(logs, targets, [3, 4])
    np.testing.assert_equal((labels, scores), ([[-1] * 4, alone[0]], [[*[-np.inf] * 3, 0], alone[1]]))
    labels, scores = gamblor.forced_align([logs[0, :3], logs[1]], targets)
    np.testing.assert_equal((labels, scores), ([[-1] * 3, alone[0]], [[-np.inf] * 3, alone[1]]))


def test_a_lone_clip_may_be_padded_too():
    labels, scores = gamblor.forced_align(np.log([[0.1, 0.9], [0.8, 0.2], [0.5, 0.5]]), [1, 1], 2, 1)
    assert (labels.tolist(), scores[2]) == ([1, 0, -1], 0)


def test_tokens_are_runs_that_are_neither_blank_nor_padding():
    labels = np.array([[1, 1, 2, 0, 0, 1], [2, 0, 1, -1, -1, -1]])
    scores = np.arange(12.0).reshape(2, 6)
    spans = [
        [(span.token, span.start, span.end, span.score) for span in clip]
        for clip in gamblor.merge_tokens(labels, scores, 2)
    ]
    assert spans == [[(1, 0, 2, 0.5), (0, 3, 5, 3.5), (1, 5, 6, 5)], [(0, 1, 2, 7), (1, 2, 3, 8)]]
    assert [len(span) for span in gamblor.merge_tokens(labels[0], scores[0])] == [2, 1, 1]
    with pytest.raises(gamblor.InputError, match="6 labels, but 5 scores"):
        gamblor.merge_tokens(labels[0], scores[0, 1:])
