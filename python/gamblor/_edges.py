"""Whatever serves as edges, and the options that stand in for them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _cells, _errors, _native, _options, _read, _values
from ._errors import InputError
from ._rewards import Rewards

_ENDS = [("source", "target"), ("from", "to"), ("origin", "destination")]


def settle(options: Mapping[str, Any], rewards: Rewards, allowed: _native.Resources) -> _native.Edges:
    chosen = [option for option in ("edges", "grid") if option in options]
    chosen += [option for option in ("line", "complete") if _values.flag(option, options.get(option))]
    if len(chosen) > 1:
        raise InputError(f"`{chosen[0]}` and `{chosen[1]}` both say which places adjoin: give one")
    given, directed = options.get("edges"), False
    if _values.is_path(given):
        shared = {option: options[option] for option in ("encoding", "decimal") if option in options}
        edges = _read.reader(shared, allowed).edges(given)
    elif given is not None:
        columns, directed = _columns(given, rewards.table.shape[1])
        edges = _listed(columns, rewards)
    elif chosen == ["line"]:
        edges = _native.Edges.line()
    elif chosen == ["complete"]:
        edges = _native.Edges.complete()
    elif (grid := options.get("grid", rewards.grid)) is not None:
        if len(sides := _options.several(grid)) != 2:
            raise _values.wrong("grid", grid, "a pair (rows, columns)")
        edges = _native.Edges.grid(*(_values.count("grid", side) for side in sides))
    else:
        edges = _native.Edges.implied()
    return edges.qualified(
        _values.flag("directed", options.get("directed", directed)),
        _values.flag("diagonals", options.get("diagonals")),
        str(options.get("unknown_places", "error")),
    )


def _columns(given: Any, places: int) -> tuple[Sequence[Any], bool]:
    """The sources, the targets, and perhaps the costs and durations; and whether the edges are one-way."""
    if _values.is_sparse(given):
        if given.shape != (places, places):
            raise InputError(f"`edges` is a matrix of shape {given.shape}, but there are {places} places")
        entries = _cells.stored_entries(given)
        costs = [] if entries.dtype == bool else entries.data
        return [_Positions(entries.row), _Positions(entries.col), costs], True
    if _values.is_a(given, "networkx", "Graph"):
        return _graph_columns(given), given.is_directed()
    if _values.is_a(given, "pandas", "DataFrame") or _values.is_a(given, "polars", "DataFrame"):
        return _frame_columns(given), False
    if isinstance(given, np.ndarray) and given.ndim == 2:
        is_matrix = given.shape == (places, places) and places > 2 and np.isin(given, (0, 1)).all()
        if is_matrix or not 2 <= given.shape[1] <= 4:
            raise InputError("`edges` as an array has a row for each edge; give a matrix as a SciPy sparse array")
        return list(np.asarray(given).T), False
    wanted = "tuples (source, target, cost, duration), of which the last two may be left out"
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise _values.wrong("edges", given, f"a frame, a graph, a sparse matrix, a path, or {wanted}")
    rows = [_options.several(row) for row in given]
    for row in rows:
        if not 2 <= len(row) <= 4:
            raise _values.wrong("edges", row[0] if len(row) == 1 else tuple(row), wanted)
    return [[row[column] if column < len(row) else None for row in rows] for column in range(4)], False


def _graph_columns(graph: Any) -> list[Any]:
    rows = list(graph.edges(data=True))
    stated = {attribute for *_, attributes in rows for attribute in attributes}
    cost = "weight" if "weight" in stated and "cost" not in stated else "cost"
    if cost == "weight":
        _errors.warn(['the edges have no "cost", so their "weight" is taken as their cost'])
    ends = [[row[end] for row in rows] for end in (0, 1)]
    return [*ends, *([row[2].get(attribute) for row in rows] for attribute in (cost, "duration"))]


def _frame_columns(frame: Any) -> list[Any]:
    headers = {str(header).strip().lower(): header for header in frame.columns}
    for ends in _ENDS:
        if headers.keys() >= set(ends):
            return [frame[headers[name]].to_list() if name in headers else [] for name in (*ends, "cost", "duration")]
    names = list(frame.columns)
    if set(getattr(frame, "index", ())) == set(names) and frame.isin([0, 1]).all(axis=None):
        return [[side[end] for end in ends] for side, ends in zip((frame.index, names), np.nonzero(frame), strict=True)]
    raise InputError(f"`edges` needs the columns source and target (or from and to), but has {names[:8]}")


class _Positions(list[int]):
    """Ends of edges that count places from 0, however the places are labelled."""

    def __init__(self, positions: Any) -> None:
        super().__init__(positions.tolist())


def _listed(columns: Sequence[Any], rewards: Rewards) -> _native.Edges:
    padded: list[Any] = [*columns, [], []]
    sources, targets, costs, durations = padded[:4]

    def places(ends: Any) -> list[Any]:
        if isinstance(ends, _Positions):
            return ends
        # Whole columns of positions, as large graphs have, need no look at each value.
        array = (
            np.asarray(ends) if isinstance(ends, np.ndarray) or set(map(type, ends)) == {int} else np.empty(0, object)
        )
        is_plain = array.dtype.kind in "iuf" and np.all((array >= 0) & (array < 2**31) & (np.trunc(array) == array))
        if is_plain and not rewards.has_whole_labels:
            rewards.note_positions("edges")
            return list(array.astype(np.int64).tolist())
        found = {end: rewards.find("edges", end) for end in _distinct(ends)}
        return [found[end] for end in ends]

    if isinstance(costs, np.ndarray) and np.can_cast(costs.dtype, np.int64):
        costs = costs.tolist()
    else:
        costs = [None if _values.is_missing(cost) else _values.number("edges", cost) for cost in costs]
    durations = [None if _values.is_missing(time) else _values.span("edges", time) for time in durations]
    return _native.Edges.from_columns(places(sources), places(targets), costs, durations)


def _distinct(ends: Iterable[Any]) -> set[Any]:
    try:
        return set(ends)
    except TypeError as error:
        raise InputError(f"`edges`: an end of an edge is no place's name or number ({error})") from None
