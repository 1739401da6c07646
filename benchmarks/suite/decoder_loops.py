"""The loops that people write for themselves in numba, each with pointers. All take logarithms."""

import numba
import numpy as np

from .arrays import Array


@numba.njit(cache=True)
def align(logs: Array, targets: Array) -> Array:
    """CTC with blank 0, over the band of states that have been reached and can still finish."""
    frames, states = len(logs), 2 * len(targets) + 1
    labels, may_skip = np.zeros(states, np.int32), np.zeros(states, np.bool_)
    labels[1::2] = targets
    may_skip[3::2] = targets[1:] != targets[:-1]
    before, now, pointers = (
        np.full(states + 2, -np.inf),
        np.full(states + 2, -np.inf),
        np.empty((frames, states), np.int8),
    )
    before[2], before[3] = logs[0, 0], logs[0, labels[1]]
    for frame in range(1, frames):
        row, own = logs[frame], pointers[frame]
        for state in range(max(0, states - 2 * (frames - frame)), min(states, 2 * frame + 2)):
            best, pointer = before[state + 2], 0
            if before[state + 1] > best:
                best, pointer = before[state + 1], 1
            if may_skip[state] and before[state] > best:
                best, pointer = before[state], 2
            now[state + 2], own[state] = best + row[labels[state]], pointer
        before, now = now, before
    state, path = states - 1 if before[-1] > before[-2] else states - 2, np.empty(frames, np.int32)
    for frame in range(frames - 1, -1, -1):
        path[frame] = labels[state]
        state -= pointers[frame, state]
    return path


@numba.njit(cache=True)
def sparse(logs: Array, emission: Array, first: Array, source: Array, weight: Array) -> Array:
    """The edges into each state are `first[state]` up to `first[state + 1]`."""
    steps, states = len(logs), len(emission)
    before, now, pointers = logs[0][emission], np.empty(states), np.empty((steps, states), np.uint16)
    for step in range(1, steps):
        row, own = logs[step], pointers[step]
        for state in range(states):
            best, pointer = -np.inf, np.uint32(0)
            for edge in range(first[state], first[state + 1]):
                total = before[source[edge]] + weight[edge]
                if total > best:
                    best, pointer = total, source[edge]
            now[state], own[state] = best + row[emission[state]], pointer
        before, now = now, before
    path = np.full(steps, before.argmax())
    for step in range(steps - 1, 0, -1):
        path[step - 1] = pointers[step, path[step]]
    return path


@numba.njit(cache=True)
def dense(logs: Array, lengths: Array, stack: Array, init: Array, final: Array) -> Array:
    """Sequences end to end, under one matrix or under one for each step."""
    states, end = logs.shape[1], 0
    path, pointers = np.empty(len(logs), np.int64), np.empty((lengths.max(), states), np.uint8)
    before, now = np.empty(states), np.empty(states)
    for length in lengths:
        first, end = end, end + length
        for state in range(states):
            before[state] = init[state] + logs[first, state]
        for step in range(first + 1, end):
            matrix = stack[min(step - 1, len(stack) - 1)]
            for state in range(states):
                best, pointer = -np.inf, 0
                for source in range(states):
                    total = before[source] + matrix[source, state]
                    if total > best:
                        best, pointer = total, source
                now[state], pointers[step - first, state] = best + logs[step, state], pointer
            before, now = now, before
        before += final
        path[end - 1] = before.argmax()
        for step in range(end - 1, first, -1):
            path[step - 1] = pointers[step - first, path[step]]
    return path
