"""Dense models whose weights leave many sources in the running, so that pruning alone does little."""

import numpy as np

from .decoders import STATES, STEPS, decoding
from .race import Race


def dirichlet() -> Race:
    """Every row is drawn evenly from all distributions."""
    rows = np.random.default_rng(3).dirichlet(np.ones(STATES), STATES)
    return decoding("384 states, 5,000 steps, rows from a flat Dirichlet", rows, STEPS, two_threads=True)


def uniform() -> Race:
    weights = np.random.default_rng(3).random((STATES, STATES))
    return decoding("384 states, 5,000 steps, uniform weights", weights, STEPS, two_threads=True)
