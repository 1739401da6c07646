"""The native logarithms against NumPy's, which librosa's ties turn on."""

import numpy as np
import pytest

from gamblor import _probabilities

LAYOUTS = {
    "rows": lambda cells: cells,
    "columns": np.asfortranarray,
    "part of each row": lambda cells: np.pad(cells, [(0, 0), (3, 4)])[:, 3:-4],
    "backwards": lambda cells: cells[::-1, ::-1].copy()[::-1, ::-1],
}
TINY = _probabilities.tiny(np.dtype(float))


@pytest.fixture(params=[True, False], ids=["native if it may be", "NumPy"], autouse=True)
def either_way(request, monkeypatch):
    if not request.param:
        monkeypatch.setattr(_probabilities, "has_quick_logarithms", lambda: False)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("states", [1, 2, 8, 19, 1100])
@pytest.mark.parametrize("has_marginal", [False, True])
def test_every_bit_is_numpys(layout, states, has_marginal):
    rng = np.random.default_rng(states)
    prob = rng.random((states, 301)) ** rng.integers(0, 400, (states, 301))
    marginal = np.log(rng.random(states)) if has_marginal else None
    out = np.empty((301, states))
    assert _probabilities.log_by_step(LAYOUTS[layout](prob), TINY, marginal, out)
    assert np.array_equal(out, np.log(prob + TINY).T - (marginal if has_marginal else 0))


def test_one_labels_chances_become_two_states():
    on, marginal, out = np.random.default_rng(0).random(3000)[::2], np.log([0.3, 0.7]), np.empty((1500, 2))
    assert _probabilities.log_by_step(on, TINY, marginal, out)
    assert np.array_equal(out, np.log(np.stack([1 - on, on], axis=1) + TINY) - marginal)


@pytest.mark.parametrize("wrong", [-1e-300, 1 + 1e-15, np.nan, np.inf])
def test_what_is_no_probability_is_noticed(wrong):
    prob = np.full((9, 200), 0.5)
    prob[3, 150] = wrong
    assert not _probabilities.log_by_step(prob, TINY, None, np.empty((200, 9)))
    assert not _probabilities.log_by_step(prob[3], TINY, np.zeros(2), np.empty((200, 2)))
