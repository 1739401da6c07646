"""The grid puzzle as NumPy and numba do it best. Each gives the total and the route from the corner.

A cell's total is its reward plus the best total among itself and its neighbours a step before, or plus 0 if that is
better and the cell can be reached by then.
"""

import numba
import numpy as np

from .arrays import UNREACHED, Array

SEGMENT = 32


def shifted_arrays(table: Array) -> tuple[int, Array]:
    """Whole-grid maxima over flat, contiguous views, with no temporaries. It keeps every total, to trace the route."""
    steps, rows, columns = table.shape
    width = columns + 1
    size = rows * width
    totals = np.empty((steps, rows + 2, width), np.int32)
    totals[:, 0] = totals[:, -1] = totals[0] = UNREACHED
    totals[0, 1, 0] = table[0, 0, 0]
    flat = totals.reshape(steps, -1)
    distance = np.add.outer(np.arange(rows), np.arange(width)).ravel().astype(np.int32)
    floor = np.full(size, UNREACHED, np.int32)
    top = np.empty(size, np.int32)
    floor[0] = 0
    for step in range(1, steps):
        if step < rows + columns:
            floor[distance == step] = 0
        np.maximum(floor, flat[step - 1, width : width + size], out=top)
        for shift in (0, width - 1, width + 1, 2 * width):
            np.maximum(top, flat[step - 1, shift : shift + size], out=top)
        np.add(top.reshape(rows, width)[:, :columns], table[step], out=totals[step, 1:-1, :columns])
        totals[step, :, columns] = UNREACHED
    last, cell = divmod(int(flat.argmax()), flat.shape[1])
    total = int(flat[last, cell])
    cells = np.full(steps, cell)
    around = np.array([0, -width, -1, 1, width])
    for step in range(last - 1, -1, -1):
        cells[step] = cell = cell + around[flat[step, cell + around].argmax()]
    return total, (cells // width - 1) * columns + cells % width


@numba.njit(cache=True)
def _first_totals(table: Array) -> Array:
    """The totals of step 0, inside a border that is never reached."""
    totals = np.full((table.shape[1] + 2, table.shape[2] + 2), UNREACHED, np.int32)
    totals[1, 1] = table[0, 0, 0]
    return totals


@numba.njit(cache=True, inline="always")
def _total(top: np.int32, reward: np.int32) -> np.int32:
    return np.int32(UNREACHED) if top == np.int32(UNREACHED) else np.int32(max(top, np.int32(0)) + reward)


@numba.njit(cache=True)
def byte_pointers(table: Array) -> tuple[int, Array]:
    """A branch-free loop that LLVM vectorises, with one byte a cell to say where the route came from."""
    steps, rows, columns = table.shape
    before = _first_totals(table)
    now = _first_totals(table)
    back = np.empty(table.shape, np.int8)
    best = table[0, 0, 0]
    last = 0
    place = 0
    for step in range(1, steps):
        for row in range(rows):
            up = before[row]
            here = before[row + 1]
            down = before[row + 2]
            out = now[row + 1]
            rewards = table[step, row]
            ways = back[step, row]
            peak = np.int32(UNREACHED)
            for c in range(columns):
                top = max(here[c + 1], up[c + 1], here[c], here[c + 2], down[c + 1])
                way = np.int8(1) if top == up[c + 1] else np.int8(0)
                way = np.int8(2) if top == here[c] else way
                way = np.int8(3) if top == here[c + 2] else way
                ways[c] = np.int8(4) if top == down[c + 1] else way
                out[c + 1] = total = _total(top, rewards[c])
                peak = max(peak, total)
            if peak > best:
                best = peak
                last = step
                place = row * columns + out.argmax() - 1
        before, now = now, before
    route = np.full(steps, place)
    for step in range(last, 0, -1):
        place += (0, -columns, -1, 1, columns)[back[step, place // columns, place % columns]]
        route[step - 1] = place
    return best, route


@numba.njit(cache=True)
def _advance(before: Array, rewards: Array, now: Array) -> np.int32:
    """One step over a grid inside its border. It gives the highest total."""
    peak = np.int32(UNREACHED)
    for row in range(rewards.shape[0]):
        up = before[row]
        here = before[row + 1]
        down = before[row + 2]
        out = now[row + 1]
        paid = rewards[row]
        for c in range(rewards.shape[1]):
            out[c + 1] = total = _total(max(here[c + 1], up[c + 1], here[c], here[c + 2], down[c + 1]), paid[c])
            peak = max(peak, total)
    return peak


@numba.njit(cache=True)
def _copy(source: Array, target: Array) -> None:
    """numba's assignment of a slice is not vectorised; this loop is."""
    for row in range(source.shape[0]):
        for column in range(source.shape[1]):
            target[row, column] = source[row, column]


@numba.njit(cache=True)
def forward(table: Array, segment: int) -> tuple[int, int, Array]:
    """The best total, the step that reaches it, and the totals of every `segment`th step."""
    before = _first_totals(table)
    now = _first_totals(table)
    saved = np.empty(((len(table) - 1) // segment + 1, *before.shape), np.int32)
    saved[0] = before
    best = table[0, 0, 0]
    last = 0
    for step in range(1, len(table)):
        peak = _advance(before, table[step], now)
        if step % segment == 0:
            _copy(now, saved[step // segment])
        if peak > best:
            best = peak
            last = step
        before, now = now, before
    return best, last, saved


@numba.njit(cache=True)
def _replay(table: Array, saved: Array, first: int, last: int, box: tuple[int, int, int, int]) -> Array:
    """The totals of steps `first` to `last` in a box. What its cut edges spoil spreads one cell a step."""
    top, bottom, left, right = box
    totals = np.full((last - first + 1, bottom - top + 2, right - left + 2), UNREACHED, np.int32)
    _copy(saved[first // SEGMENT, top : bottom + 2, left : right + 2], totals[0])
    rewards = np.empty((bottom - top, right - left), np.int32)
    for step in range(first + 1, last + 1):
        _copy(table[step, top:bottom, left:right], rewards)
        _advance(totals[step - first - 1], rewards, totals[step - first])
    return totals


@numba.njit(cache=True)
def checkpoints(table: Array) -> tuple[int, Array]:
    """gamblor's own method, written for this one problem: no pointers, and the route recomputed near its end."""
    steps, rows, columns = table.shape
    best, last, saved = forward(table, SEGMENT)
    cell = _replay(table, saved, last - last % SEGMENT, last, (0, rows, 0, columns))[-1].argmax()
    row = cell // (columns + 2) - 1
    column = cell % (columns + 2) - 1
    route = np.full(steps, row * columns + column)
    while last > 0:
        first = (last - 1) // SEGMENT * SEGMENT
        top = max(row - SEGMENT, 0)
        left = max(column - SEGMENT, 0)
        box = (top, min(row + SEGMENT + 1, rows), left, min(column + SEGMENT + 1, columns))
        totals = _replay(table, saved, first, last - 1, box)
        for step in range(last - 1, first - 1, -1):
            near = totals[step - first]
            r = row - top + 1
            c = column - left + 1
            for nr, nc in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
                if near[nr, nc] > near[r, c]:
                    r = nr
                    c = nc
            row = r + top - 1
            column = c + left - 1
            route[step] = row * columns + column
        last = first
    return best, route
