"""Whatever serves as edges, and the options that stand in for them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from . import _cells, _errors, _native, _options, _read, _values
from ._errors import InputError
from ._rewards import Rewards
from ._values import Array


def settle(options: Mapping[str, Any], rewards: Rewards, allowed: _native.Resources) -> _native.Edges:
    chosen = [option for option in ("edges", "grid") if option in options]
    chosen += [option for option in ("line", "complete") if option in options and _values.flag(option, options[option])]
    if len(chosen) > 1:
        raise InputError(f"`{chosen[0]}` and `{chosen[1]}` both say which places adjoin: give one")
    given = options.get("edges")
    directed = False
    if _values.is_path(given):
        shared = {option: options[option] for option in ("encoding", "decimal") if option in options}
        edges = _read.reader(shared, allowed).edges(given)
    elif _values.is_a(given, "pandas", "DataFrame") or _values.is_a(given, "polars", "DataFrame"):
        edges = _of_frame(given, rewards)
    elif given is not None:
        columns, directed = _as_columns(given, rewards.table.shape[1])
        edges = _listed(columns, rewards, are_positions=_values.is_sparse(given))
    elif chosen == ["line"]:
        edges = _native.Edges.line()
    elif chosen == ["complete"]:
        edges = _native.Edges.complete()
    elif (grid := options.get("grid", rewards.grid)) is not None:
        if len(sides := _options.several(grid)) != 2:
            raise _values.wrong("grid", grid, "a pair (rows, columns)")
        edges = _native.Edges.grid(*(_values.count("grid", side) for side in sides))
        _note_pairs(options)
    else:
        edges = _native.Edges.implied()
    return edges.qualified(
        _values.flag("directed", options.get("directed", directed)),
        _values.flag("diagonals", options.get("diagonals")),
        str(options.get("unknown_places", "error")),
    )


def _note_pairs(options: Mapping[str, Any]) -> None:
    """On a grid, a pair of numbers looks like a row and a column."""
    for option in "start", "end":
        if isinstance(pair := options.get(option), tuple) and len(pair) == 2 and all(map(_values.is_whole, pair)):
            cure = "one cell is `row * columns + column`"
            _errors.warn([f"`{option}` allows places {pair[0]} and {pair[1]}, as a list would; {cure}"])


def _as_columns(given: Any, places: int) -> tuple[Sequence[Any], bool]:
    """The sources, the targets, and perhaps the costs and durations; and whether the edges are one-way."""
    if _values.is_sparse(given):
        if given.shape != (places, places):
            raise InputError(f"`edges` is a matrix of shape {given.shape}, but there are {places} places")
        entries = _cells.stored_entries(given, "edges")
        if entries.dtype == bool:
            return [entries.row[entries.data], entries.col[entries.data]], True
        return [entries.row, entries.col, entries.data], True
    if _values.is_a(given, "networkx", "Graph"):
        return _graph_columns(given.edges), given.is_directed()
    # Each of networkx's views of a graph that has no directions is a subclass of one that has.
    is_view = partial(_values.is_a, given, "networkx.classes.reportviews")
    one_way = is_view("OutEdgeView", "OutEdgeDataView") and not is_view(
        "EdgeView", "MultiEdgeView", "EdgeDataView", "MultiEdgeDataView"
    )
    if is_view("OutEdgeView"):
        return _graph_columns(given), one_way
    if is_view("OutEdgeDataView"):
        rows = [[*row[:2], *row[2 + getattr(given, "keys", False) :]] for row in given]
        if any(isinstance(cell, Mapping) for row in rows for cell in row[2:]):
            return _graph_columns(lambda data: rows), one_way
        return list(zip(*rows, strict=True)) or [[], []], one_way
    if isinstance(given, np.ndarray) and given.ndim == 2:
        _refuse_matrix(given, places)
        if not 2 <= given.shape[1] <= 4:
            raise InputError("`edges` as an array has a row for each edge; give a matrix as a SciPy sparse array")
        return list(np.asarray(given).T), False
    wanted = "tuples (source, target, cost, duration), of which the last two may be left out"
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise _values.wrong("edges", given, f"a frame, a graph, a sparse matrix, a path, or {wanted}")
    given = list(given)
    _refuse_matrix(given, places)
    rows = [_options.several(row) for row in given]
    for row in rows:
        if not 2 <= len(row) <= 4:
            raise _values.wrong("edges", row[0] if len(row) == 1 else tuple(row), wanted)
    width = max(map(len, rows), default=2)
    return [[row[column] if column < len(row) else None for row in rows] for column in range(width)], False


def _refuse_matrix(given: Any, places: int) -> None:
    """Places × places numbers may be a matrix, and for up to four places they may as well be a row for each edge."""
    if len(given) != places or any(len(_options.several(row)) != places for row in given):
        return
    rows = [_options.several(row) for row in given]
    if not all(_values.is_number(cell) or cell is None for row in rows for cell in row):
        return
    if all(isinstance(row, tuple) for row in given):
        is_doubtful = places > 2 and all(cell in (0, 1) for row in rows for cell in row)
    else:
        is_doubtful = rows != [[0, 1], [1, 0]]
    if is_doubtful:
        raise InputError(
            f"`edges` is {places} × {places}, as a matrix of these places would be: give a matrix as "
            "`scipy.sparse.csr_array(matrix)`, of costs or of booleans, or edges as tuples (source, target, cost)"
        )


def _graph_columns(edges: Any) -> list[Any]:
    """The attributes of a graph's edges are understood as the headings of a file are."""
    rows = list(edges(data=True))
    attributes = list(dict.fromkeys(attribute for row in rows for attribute in row[2]))

    def column(at: int) -> list[Any]:
        return [row[at] if at < 2 else row[2].get(attributes[at - 2]) for row in rows]

    return _headed_columns(["source", "target", *attributes], column) or []


def _of_frame(frame: Any, rewards: Rewards) -> _native.Edges:
    names = list(frame.columns)
    is_pandas = _values.is_a(frame, "pandas", "DataFrame")
    columns = _headed_columns(names, lambda at: (frame.iloc[:, at] if is_pandas else frame.to_series(at)).to_list())
    if columns is not None:
        return _listed(columns, rewards, are_positions=False)
    is_square = is_pandas and frame.index.is_unique and set(frame.index) == set(names)
    if not is_square or not frame.isin([0, 1]).all(axis=None):
        raise InputError(f"`edges` needs the columns source and target (or from and to), but has {names[:8]}")
    entries = [(int(row), int(column)) for row, column in np.argwhere(frame.loc[names].to_numpy())]
    ends = [[names[entry[end]] for entry in entries] for end in (0, 1)]
    return _listed(ends, rewards, are_positions=False).as_matrix(entries)


def _headed_columns(headings: list[Any], column: Callable[[int], list[Any]]) -> list[Any] | None:
    """The sources, targets, costs and durations, if the headings show them. `column` gives one by its position."""
    found = _native.Edges.find_columns([str(heading) for heading in headings])
    if found is None:
        return None
    positions, unit = found
    sources, targets, costs, durations = ([] if at is None else column(at) for at in positions)
    if not costs:
        for at, heading in enumerate(headings):
            if at not in positions and any(_is_stated_number(cell) for cell in column(at)[:1000]):
                _errors.warn([f'`edges`: "{heading}" is passed over; if it is the cost, name it "cost"'])
    if unit:
        durations = [f"{duration}{unit}" if _is_stated_number(duration) else duration for duration in durations]
    return [sources, targets, costs, durations]


def _is_stated_number(cell: Any) -> bool:
    return _values.is_number(cell) and not _values.is_missing(cell)


def _listed(columns: Sequence[Any], rewards: Rewards, are_positions: bool) -> _native.Edges:
    padded: list[Any] = [*columns, [], []]
    sources, targets, costs, durations = padded[:4]

    def places(ends: Any) -> Any:
        if are_positions:
            return _counts(ends)
        if not rewards.has_whole_labels and (positions := _counts(ends)) is not None and len(positions):
            rewards.note_positions("edges")
            return positions
        try:
            found = {end: rewards.find("edges", end) for end in dict.fromkeys(ends)}
        except TypeError as error:
            raise InputError(f"`edges`: an end of an edge is no place's name or number ({error})") from None
        return [found[end] for end in ends]

    def amounts(column: Any, convert: Callable[[str, Any], Any]) -> Any:
        if (counts := _counts(column)) is not None:
            return counts
        return [None if _values.is_missing(value) else convert("edges", value) for value in column]

    ends = places(sources), places(targets)
    return _native.Edges.from_columns(*ends, amounts(costs, _values.number), amounts(durations, _values.span))


def _counts(column: Any) -> Array | None:
    """The column as `int64`, if all of it is small whole numbers. A large graph then needs no look at each value."""
    if not isinstance(column, np.ndarray) and not set(map(type, column)) <= {int, float}:
        return None
    array = np.asarray(column)
    if array.dtype.kind not in "iuf" or not (array.min(initial=0) >= 0 and float(array.max(initial=0)) < 2**53):
        return None
    counts = array.astype(np.int64)
    return counts if array.dtype.kind != "f" or np.array_equal(counts, array) else None
