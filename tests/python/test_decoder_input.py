"""What the decoders refuse, and how little of their input they hold."""

import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import zarr
from scipy import sparse

import gamblor

FLAT = np.zeros((2, 2))
STACK = np.zeros((4, 2, 2))
LOGS = np.zeros((3, 2))
BATCH = np.zeros((2, 3, 2))


def spoilt(array, at, value=np.nan):
    array = array.copy()
    array[at] = value
    return array


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"log_transition": np.zeros((2, 3))}, r"`log_transition` has shape \(2, 3\)"),
        ({"log_transition": spoilt(STACK, (3, 0, 1))}, r"`log_transition\[3, 0, 1\]` is NaN"),
        ({"log_transition": sparse.csr_array(spoilt(FLAT, (1, 0)))}, r"`log_transition\[1, 0\]` is NaN"),
        ({"log_init": [0, np.inf]}, r"`log_init\[1\]` is inf"),
        ({"log_final": [0]}, "`log_final` has shape"),
        ({"emission": [0, -1]}, r"`emission\[1\]` is -1"),
        ({"emission": [0.5, 1]}, r"`emission\[0\]` is 0.5"),
        ({"min_stay": [1, 0]}, r"`min_stay\[1\]` must be at least 1"),
        ({"max_stay": [1, 2, 3]}, "`max_stay` must be one number, or one for each of the 2"),
        ({"min_stay": 3, "max_stay": [4, 2]}, "`min_stay` is 3 for state 1, but `max_stay` is only 2"),
        ({"max_moves": -1}, "`max_moves` takes"),
        ({"strict": "yes"}, "`strict` takes"),
    ],
)
def test_a_bad_model_is_named(change, message):
    with pytest.raises(gamblor.InputError, match=message):
        gamblor.Decoder(**{"log_transition": FLAT} | change)


@pytest.mark.parametrize("question", ["viterbi", "posteriors"])
@pytest.mark.parametrize(
    ("model", "asked", "message"),
    [
        ({}, {"log_prob": spoilt(LOGS, (2, 1))}, r"`log_prob\[2, 1\]` is NaN"),
        ({}, {"log_prob": spoilt(BATCH, (1, 0, 1), np.inf).astype("f4")}, r"`log_prob\[1, 0, 1\]` is inf"),
        ({}, {"log_prob": LOGS.T}, "`log_prob` has shape .* transpose it"),
        ({}, {"log_prob": LOGS[0]}, "`log_prob` must be steps × columns"),
        ({"emission": [0, 2]}, {}, r"`emission\[1\]` is 2"),
        ({}, {"lengths": [1, 1]}, "`lengths` must sum to the 3 steps"),
        ({}, {"log_prob": BATCH, "lengths": [1, 4]}, r"`lengths\[1\]` is 4"),
        ({}, {"log_prob": BATCH, "lengths": [3]}, "each of the 2 sequences"),
        ({}, {"log_prob": BATCH, "pin": {3: 0}}, "`pin`: there is no step 3"),
        ({}, {"pin": {0: 2}}, "`pin`: there is no state 2"),
        ({}, {"end": np.array([0.0, 1])}, "`log_final`"),
        ({}, {"transition_index": [0, 0]}, "needs a stack"),
        ({"log_transition": STACK}, {}, "give `transition_index`"),
        ({"log_transition": STACK}, {"transition_index": [0, 0, 0]}, "`transition_index` has shape"),
        ({"log_transition": STACK}, {"transition_index": [0, 4]}, r"`transition_index\[1\]` is 4"),
        ({"log_transition": STACK}, {"log_prob": BATCH, "transition_index": [[0, 0], [-1, 0]]}, r"\[1, 0\]` is -1"),
        ({"min_stay": 2000, "memory": "1M"}, {"log_prob": np.zeros((9000, 2))}, "multiplied by `min_stay`"),
    ],
)
def test_a_bad_question_is_named(question, model, asked, message):
    decoder = gamblor.Decoder(**{"log_transition": FLAT} | model)
    with pytest.raises(gamblor.InputError, match=message):
        getattr(decoder, question)(**{"log_prob": LOGS} | asked)


def test_n_best_refuses_a_batch_and_more_than_memory_holds():
    decoder = gamblor.Decoder(FLAT, memory="4M")
    for logs, n, message in (
        (BATCH, 1, "one sequence"),
        (LOGS, 0, "`n` must be at least 1"),
        (np.zeros((99, 2)), 10**12, "memory"),
    ):
        with pytest.raises(gamblor.InputError, match=message):
            decoder.n_best(logs, n)


def test_no_steps_score_0():
    np.testing.assert_equal(gamblor.Decoder(FLAT).viterbi(BATCH[:, :0]), ([0, 0], np.zeros((2, 0))))
    np.testing.assert_equal(gamblor.Decoder(FLAT).posteriors(LOGS[:0], [0]), ([0], LOGS[:0]))


def test_floats_are_no_states_to_end_in():
    with pytest.raises(gamblor.InputError, match="`log_final`"):
        gamblor.viterbi(np.ones((4, 3)), np.eye(4), end=np.array([0.0, 0, 0, 1]))


def held(call):
    """The answer, and the most memory that NumPy held for it."""
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize("decoder", ["viterbi", "viterbi_discriminative", "viterbi_log", "batch"])
def test_long_input_is_read_a_block_at_a_time(decoder, is_stored, tmp_path):
    rng = np.random.default_rng(0)
    states = 40
    steps = 150_000
    prob = rng.random((states, steps), np.float32)
    transition = np.full((states, states), 0.5 / states) + np.eye(states) / 2
    prob /= prob.sum(axis=0)
    if decoder in ("viterbi_log", "batch"):
        prob = np.log(prob).T if decoder == "viterbi_log" else np.log(prob).T[None]

    def decode(prob, **options):
        if decoder == "batch":
            return gamblor.Decoder(np.log(transition), **options).viterbi(prob)
        return getattr(gamblor, decoder)(
            prob, np.log(transition) if decoder == "viterbi_log" else transition, **options
        )

    chunks = tuple(4096 if size == steps else size for size in prob.shape)
    given = zarr.create_array(tmp_path, data=prob, chunks=chunks, compressors=None) if is_stored else prob
    answer, peak = held(lambda: decode(given, memory="32M"))
    np.testing.assert_equal(answer, decode(np.array(prob, order="C")))
    assert peak < 32e6 < 8 * prob.size


def test_a_fault_in_a_later_block_is_placed():
    prob = np.full((2, 2, 100_000), 0.5)
    prob[1, 0, 99_000] = 1.5
    for decoder, message in [
        (gamblor.viterbi, r"`prob\[1, 0, 99000\]` is 1.5"),
        (gamblor.viterbi_binary, r"`prob\[1, 0, 99000\]` is 1.5"),
        (gamblor.viterbi_discriminative, r"\[1, 99000\]` is 2.0"),
    ]:
        with pytest.raises(gamblor.InputError, match=message):
            decoder(prob, np.eye(2), memory="2M")


def test_decoders_that_version_0_2_pickled_open():
    matrix = np.array([[0.25, 0.75], [0.5, 0.5]])
    rules = {"log_final": [-2, 0], "emission": [1, 0], "min_stay": [1, 2], "max_stay": [2, None], "max_moves": 2}
    logs = np.random.default_rng(0).normal(size=(8, 2))
    expected = gamblor.Decoder(matrix, [0, -1], as_given=True, **rules).n_best(logs, 99)
    dense, as_sparse, as_stack = pickle.loads((Path(__file__).parent / "saved/decoders-0.2.pickle").read_bytes())
    for decoder in dense, as_sparse, as_stack:
        np.testing.assert_equal(decoder.n_best(logs, 99), expected)
