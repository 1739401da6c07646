"""The decoders against the real librosa."""

import pickle

import librosa
import numpy as np
import pytest
from librosa import sequence

import gamblor


def rows(weights):
    return weights / weights.sum(axis=-1, keepdims=True)


def random_model(rng, states, steps):
    return rng.random((states, steps)), rows(rng.random((states, states)))


def tied(rng, states, steps):
    return rng.integers(0, 3, (states, steps)) / 2, rows(rng.integers(1, 3, (states, states)))


def flat(rng, states, steps):
    return np.full((states, steps), 0.5), np.full((states, states), 1 / states)


def peaked(rng, states, steps):
    weights = (rng.random((states, states)) < 0.2) + np.eye(states)
    return np.eye(states)[rng.integers(0, states, steps)].T, rows(weights)


def banded(rng, states, steps):
    prob = rng.random((states, steps)) * (rng.random((states, steps)) < 0.1)
    return prob, sequence.transition_local(states, min(states, 5), wrap=bool(rng.integers(2)))


def sticky(rng, states, steps):
    stay = rng.choice([0.0, 0.1, 0.9], states) if rng.integers(2) else rng.choice([0.0, 0.9])
    return rng.integers(1, 5, (states, steps)) / 4, sequence.transition_loop(states, stay)


def cyclic(rng, states, steps):
    return rng.random((states, steps)), sequence.transition_cycle(states, 0.7)


MODELS = [random_model, tied, flat, peaked, banded, sticky, cyclic]
F32 = np.float32
F64 = np.float64


def assert_same(name, *args, **options):
    try:
        theirs = getattr(sequence, name)(*args, return_logp=True, **options)
    except librosa.ParameterError:
        with pytest.raises(gamblor.InputError):
            getattr(gamblor, name)(*args, **options)
        return
    for ours, expected in zip(getattr(gamblor, name)(*args, return_logp=True, **options), theirs, strict=True):
        assert type(ours) is type(expected)
        np.testing.assert_array_equal(ours, expected, strict=True)
    np.testing.assert_array_equal(getattr(gamblor, name)(*args, **options), theirs[0], strict=True)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("dtype", [F32, F64])
@pytest.mark.parametrize("least", [None, 0.02])
def test_states_and_logp_are_librosas_to_the_bit(model, dtype, least):
    rng = np.random.default_rng(0)
    for states, steps in (2, 1), (2, 300), (3, 2), (8, 120), (17, 60), (70, 40), (130, 300):
        prob, transition = (np.ascontiguousarray(array, dtype) for array in model(rng, states, steps))
        p_init = rows(rng.integers(0, 3, states) + np.eye(states)[0]).astype(dtype)
        assert_same("viterbi", prob, transition, p_init=p_init, transition_min_prob=least)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("dtype", [F32, F64])
def test_discriminative(model, dtype):
    rng = np.random.default_rng(1)
    for states in 2, 9, 40:
        prob, transition = model(rng, states, 50)
        prob = np.ascontiguousarray(rows(prob.T + 2**-10).T, dtype)
        given = {name: rows(rng.random(states)).astype(dtype) for name in ("p_state", "p_init")}
        assert_same("viterbi_discriminative", prob, transition.astype(dtype), **given)
        assert_same("viterbi_discriminative", prob.astype(F64), transition, transition_min_prob=1e-3)


@pytest.mark.parametrize("dtype", [F32, F64])
@pytest.mark.parametrize("shape", [(40,), (3, 40), (2, 3, 40), (2, 1, 3, 40)])
def test_binary(dtype, shape):
    rng = np.random.default_rng(2)
    labels = np.atleast_2d(np.empty(shape)).shape[-2]
    for prob in rng.random(shape).astype(dtype), (rng.integers(0, 3, shape) / 2).astype(dtype):
        assert_same("viterbi_binary", prob, sequence.transition_loop(2, 0.5))
        given = {name: rng.random(labels).astype(dtype) for name in ("p_state", "p_init")}
        assert_same("viterbi_binary", prob, rows(rng.random((labels, 2, 2))), transition_min_prob=0.1, **given)


@pytest.mark.parametrize("batch", [(1,), (3,), (2, 3)])
def test_leading_axes_are_batches(batch):
    rng = np.random.default_rng(3)
    prob = rng.dirichlet(np.ones(6), (*batch, 30)).swapaxes(-1, -2).copy()
    transition = rows(rng.random((6, 6)))
    assert_same("viterbi", prob, transition)
    assert_same("viterbi_discriminative", prob, transition)


def test_mixed_types_and_layouts():
    prob, transition = tied(np.random.default_rng(4), 5, 20_000)
    assert_same("viterbi", prob.astype(F32), transition)
    assert_same("viterbi", prob.astype(F32), transition.astype(F32))
    assert_same("viterbi", np.asfortranarray(prob), transition)
    assert_same("viterbi", prob[::-1, ::3], transition)
    assert_same("viterbi", prob.astype(">f8"), transition)
    assert_same("viterbi", prob.astype(int), np.eye(5, dtype=int))
    assert_same("viterbi", prob > 0, transition)
    assert_same("viterbi", prob[:1], np.ones((1, 1)))


def test_zero_is_unlikely_but_only_the_threshold_forbids():
    prob = np.array([[1.0, 1, 0, 0], [0, 0, 1, 1]])
    assert gamblor.viterbi(prob, np.eye(2)).tolist() == [0, 0, 1, 1]
    assert gamblor.viterbi(prob, np.eye(2), transition_min_prob=1e-9).tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize("least", [0, 1e-320, 0.25, np.nextafter(0.25, 1), F32(0.25), 0.6, 2, np.inf, -1, np.nan])
@pytest.mark.parametrize("dtype", [F32, F64])
def test_the_threshold_is_compared_as_librosa_does(least, dtype):
    transition = np.array([[0.5, 0.25, 0.25], [0, 0.75, 0.25], [0.25, 0, 0.75]], dtype)
    prob = np.random.default_rng(5).random((3, 50)).astype(dtype) ** 8
    assert_same("viterbi", prob, transition, p_init=np.full(3, 1 / 3, dtype), transition_min_prob=least)


HALVES = np.full((2, 2), 0.5)
WRONG = [
    ({"prob": HALVES - 1}, r"`prob\[0, 0\]` is -0.5"),
    ({"prob": HALVES + 1}, "1"),
    ({"transition": np.eye(3)}, "shape"),
    ({"transition": HALVES * 0.99}, "transition.sum"),
    ({"transition": np.array([[2.0, -1], [0, 1]])}, r"`transition\[0, 1\]` is -1"),
    ({"p_init": np.ones(3) / 3}, "shape"),
    ({"p_init": np.array([2.0, -1])}, "p_init"),
    ({"transition_min_prob": -0.1}, "transition_min_prob"),
    ({"transition_min_prob": 0.9}, "no way into state 0"),
]
DECODERS = ["viterbi", "viterbi_discriminative", "viterbi_binary"]


@pytest.mark.parametrize("name", DECODERS)
@pytest.mark.parametrize(("change", "message"), WRONG)
def test_what_librosa_rejects_is_rejected(name, change, message):
    arguments = {"prob": HALVES, "transition": HALVES} | change
    with pytest.raises(librosa.ParameterError):
        getattr(sequence, name)(**arguments)
    with pytest.raises(gamblor.InputError, match=message):
        getattr(gamblor, name)(**arguments)


@pytest.mark.parametrize("name", DECODERS)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"prob": [[0.5, 0.5], [0.5, np.nan]]}, r"`prob\[1, 1\]` is NaN"),
        ({"transition": [[0.5, 0.5], [np.nan, 1]]}, r"`transition\[1, 0\]` is NaN"),
        ({"p_init": [np.nan, 1]}, "NaN"),
        ({"prob": np.empty((2, 0))}, "empty"),
        ({"prob": np.empty((0, 2, 5))}, "empty"),
        ({"prob": HALVES.astype(complex)}, "real numbers"),
        ({"prob": "text"}, "real numbers"),
        ({"prob": [[0.5], [0.5, 0.5]]}, "equal length"),
        ({"prob": np.ma.masked_equal(HALVES, 0.5)}, "masked"),
        ({"prob": list(np.ma.masked_equal(HALVES, 0.5))}, "masked"),
        ({"end": 2}, "no state 2"),
    ],
)
def test_what_librosa_misreads_or_trips_on_is_named(name, change, message):
    with pytest.raises(gamblor.InputError, match=message):
        getattr(gamblor, name)(**{"prob": HALVES, "transition": HALVES} | change)


def test_pyin_gives_the_same_pitches_when_patched():
    notes = [librosa.tone(librosa.note_to_hz(note), duration=0.2) for note in ("A3", "C4", "E4", "A4")]
    melody = np.concatenate([*notes[:2], np.zeros(4000), *notes[2:]])
    melody += np.random.default_rng(6).normal(0, 0.01, len(melody))
    theirs = librosa.pyin(melody, fmin=110, fmax=880)
    original = sequence.viterbi
    with gamblor.patch_librosa():
        assert sequence.viterbi.__wrapped__ is gamblor.viterbi
        ours = librosa.pyin(melody, fmin=110, fmax=880)
    assert sequence.viterbi is original
    assert {"A3", "C4", "E4", "A4"} <= set(librosa.hz_to_note(ours[0][ours[1]]))
    np.testing.assert_array_equal(ours, theirs)


def test_the_patch_holds_without_a_with_block_and_raises_what_callers_catch(monkeypatch):
    for name in DECODERS:
        monkeypatch.setattr(sequence, name, getattr(sequence, name))
    gamblor.patch_librosa()
    assert pickle.loads(pickle.dumps(sequence.viterbi_binary)) is sequence.viterbi_binary
    with pytest.raises(librosa.ParameterShapeError) as caught:
        sequence.viterbi(HALVES, np.eye(3))
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), gamblor.InputError)


def test_logarithms_taken_on_several_threads_are_the_same(monkeypatch):
    monkeypatch.setattr(gamblor._hmm.probabilities, "BLOCK_CELLS", 64)
    prob, transition = tied(np.random.default_rng(7), 5, 1000)
    np.testing.assert_array_equal(gamblor.viterbi(prob, transition, threads=3), sequence.viterbi(prob, transition))
    prob[2, -1] = np.nan
    with pytest.raises(gamblor.InputError, match=r"`prob\[2, 999\]` is NaN"):
        gamblor.viterbi(prob, transition, threads=3)


def test_float16_is_decoded_as_librosa_does_or_else_as_float32():
    rng = np.random.default_rng(8)
    prob = (rng.multinomial(64, np.ones(6) / 6, 80).T / 64).astype(np.float16)
    transition = rows(rng.random((6, 6)))
    assert_same("viterbi_discriminative", prob, transition)
    assert_same("viterbi_binary", prob, sequence.transition_loop(2, 0.7))
    np.testing.assert_equal(gamblor.viterbi(prob, transition), sequence.viterbi(prob.astype(F32), transition))
