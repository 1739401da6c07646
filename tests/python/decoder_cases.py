"""Small random models under every rule, all their paths, and models whose scaled sums underflow."""

import itertools

import numpy as np
from scipy.special import logsumexp

NO = -np.inf


def random_case(rng):
    """Small whole numbers, so that sums are exact and ties are many."""

    def scores(*shape):
        return rng.choice([0, -1, -1, -2, -3, 1, 2, NO], shape, p=[*[0.13] * 7, 0.09])

    states = rng.integers(1, 4)
    columns = rng.integers(1, 4)
    least = rng.integers(1, 4, states if rng.random() < 0.5 else None)
    optional = {
        "log_init": scores(states),
        "log_final": scores(states),
        "emission": rng.integers(columns, size=states),
        "min_stay": least,
        "max_stay": least + rng.integers(0, 3, states if rng.random() < 0.5 else None),
        "strict": True,
        "max_moves": rng.integers(0, 4),
    }
    model = {name: value for name, value in optional.items() if rng.random() < 0.4}
    model["as_given"] = True
    model["log_transition"] = scores(3, states, states) if rng.random() < 0.4 else scores(states, states)
    return model, states, scores(5, 6, columns if "emission" in model else states), rng.integers(3, size=(5, 5))


def every_path(model, states, logs, index, pin, end, is_over=True):
    """The legal paths and their scores, best first; of equal ones, the lowest from the last step backwards."""
    least, most = (np.broadcast_to(model.get(rule, free), states) for rule, free in [("min_stay", 1), ("max_stay", 9)])
    init, final = (model.get(name, np.zeros(states)) for name in ("log_init", "log_final"))
    matrices = model["log_transition"][index] if model["log_transition"].ndim == 3 else [model["log_transition"]] * 9
    found = []
    logs = logs[:, model.get("emission", range(states))]
    for path in itertools.product(range(states), repeat=len(logs)):
        runs = [(state, len(list(run))) for state, run in itertools.groupby(path)]
        bound_runs = (runs if is_over else runs[:-1]) if "strict" in model else runs[1:-1]
        score = init[path[0]] + final[path[-1]] + sum(logs[step, state] for step, state in enumerate(path))
        score += sum(matrices[step][pair] for step, pair in enumerate(itertools.pairwise(path)))
        if (
            score > NO
            and all(steps >= least[state] for state, steps in bound_runs)
            and all(steps <= most[state] for state, steps in runs)
            and len(runs) <= model.get("max_moves", 9) + 1
            and all(path[step] == state for step, state in pin.items() if step < len(path))
            and (end is None or path[-1] in end)
        ):
            found.append((score, path))
    return sorted(found, key=lambda each: (-each[0], each[1][::-1]))


def shares(found, states):
    log_z = logsumexp([score for score, _ in found])
    return log_z, sum(np.exp(score - log_z) * np.eye(states)[list(path)] for score, path in found)


def hard_sums():
    rng = np.random.default_rng(2)
    only = np.where(np.eye(4), 0, NO)
    onwards = np.maximum(only, np.where(np.eye(4, k=1), -1, NO))
    yield (
        "the only legal paths are hopeless",
        onwards,
        only[0],
        only[3],
        rng.normal(size=(60, 4)) - [0, 5000, 900, 5000],
    )
    # The best path is far behind after its first step and before its last, so a scaled pass loses it either way.
    detour = np.c_[np.zeros(12), [-900, *[181] * 10, -900]]
    yield "the best path begins and ends badly", only[:2, :2], np.zeros(2), np.zeros(2), detour
    for spread in 30, 100, 300, 1000, 10**5:
        yield f"a spread of {spread}", *(spread * rng.normal(size=shape) for shape in [(4, 4), 4, 4, (40, 4)])
        yield f"a chain and a spread of {spread}", onwards, only[0], np.zeros(4), spread * rng.normal(size=(40, 4))
