"""The loops that people write for themselves in numba, each with pointers. All take logarithms."""

import numba
import numpy as np

from .arrays import Array


@numba.njit(cache=True)
def align(logs: Array, targets: Array) -> Array:
    """CTC with blank 0, over the band of states that have been reached and can still finish."""
    frames = len(logs)
    states = 2 * len(targets) + 1
    labels = np.zeros(states, np.int32)
    may_skip = np.zeros(states, np.bool_)
    labels[1::2] = targets
    may_skip[3::2] = targets[1:] != targets[:-1]
    before = np.full(states + 2, -np.inf)
    now = np.full(states + 2, -np.inf)
    pointers = np.empty((frames, states), np.int8)
    before[2] = logs[0, 0]
    before[3] = logs[0, labels[1]]
    for frame in range(1, frames):
        row = logs[frame]
        own = pointers[frame]
        for state in range(max(0, states - 2 * (frames - frame)), min(states, 2 * frame + 2)):
            best = before[state + 2]
            pointer = 0
            if before[state + 1] > best:
                best = before[state + 1]
                pointer = 1
            if may_skip[state] and before[state] > best:
                best = before[state]
                pointer = 2
            now[state + 2] = best + row[labels[state]]
            own[state] = pointer
        before, now = now, before
    state = states - 1 if before[-1] > before[-2] else states - 2
    path = np.empty(frames, np.int32)
    for frame in range(frames - 1, -1, -1):
        path[frame] = labels[state]
        state -= pointers[frame, state]
    return path


@numba.njit(cache=True)
def alignment_score(logs: Array, targets: Array) -> float:
    """The best score alone, over every cell. It needs no pointers, so it can check a long alignment."""
    tokens = len(targets)
    may_skip = np.ones(tokens, np.bool_)
    may_skip[1:] = targets[1:] != targets[:-1]
    # Blank n comes before target n, and `spelt[n]` is target n − 1.
    blanks = np.full(tokens + 1, -np.inf)
    spelt = np.full(tokens + 1, -np.inf)
    next_spelt = spelt.copy()
    blanks[0] = 0
    for row in logs:
        for token in range(tokens):
            before = max(blanks[token], spelt[token]) if may_skip[token] else blanks[token]
            next_spelt[token + 1] = max(spelt[token + 1], before) + row[targets[token]]
        for token in range(tokens + 1):
            blanks[token] = max(blanks[token], spelt[token]) + row[0]
        spelt, next_spelt = next_spelt, spelt
    return float(max(blanks[-1], spelt[-1]))


@numba.njit(cache=True)
def sparse(logs: Array, emission: Array, first: Array, source: Array, weight: Array) -> Array:
    """The edges into each state are `first[state]` up to `first[state + 1]`."""
    steps = len(logs)
    states = len(emission)
    before = logs[0][emission]
    now = np.empty(states)
    pointers = np.empty((steps, states), np.uint16)
    for step in range(1, steps):
        row = logs[step]
        own = pointers[step]
        for state in range(states):
            best = -np.inf
            pointer = np.uint32(0)
            for edge in range(first[state], first[state + 1]):
                total = before[source[edge]] + weight[edge]
                if total > best:
                    best = total
                    pointer = source[edge]
            now[state] = best + row[emission[state]]
            own[state] = pointer
        before, now = now, before
    path = np.full(steps, before.argmax())
    for step in range(steps - 1, 0, -1):
        path[step - 1] = pointers[step, path[step]]
    return path


@numba.njit(cache=True)
def dense(logs: Array, lengths: Array, stack: Array, init: Array, final: Array) -> Array:
    """Sequences end to end, under one matrix or under one for each step."""
    states = logs.shape[1]
    end = 0
    path = np.empty(len(logs), np.int64)
    pointers = np.empty((lengths.max(), states), np.uint8)
    before = np.empty(states)
    now = np.empty(states)
    for length in lengths:
        first = end
        end = end + length
        for state in range(states):
            before[state] = init[state] + logs[first, state]
        for step in range(first + 1, end):
            matrix = stack[min(step - 1, len(stack) - 1)]
            for state in range(states):
                best = -np.inf
                pointer = 0
                for source in range(states):
                    total = before[source] + matrix[source, state]
                    if total > best:
                        best = total
                        pointer = source
                now[state] = best + logs[step, state]
                pointers[step - first, state] = pointer
            before, now = now, before
        before += final
        path[end - 1] = before.argmax()
        for step in range(end - 1, first, -1):
            path[step - 1] = pointers[step - first, path[step]]
    return path
