"""Every form that edges take."""

import contextlib

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import gamblor

REWARDS = pd.DataFrame([[5, 0, 0], [0, 1, 50], [0, 0, 9], [30, 0, 0]], columns=["a", "b", "c"])
LINE = [("a", "b", 2), ("b", "c", 0)]


def graph(kind=nx.Graph, attribute="cost"):
    made = kind()
    made.add_weighted_edges_from(LINE, attribute)
    return made


def outcome(edges, rewards=REWARDS, **options):
    plan = gamblor.plan(rewards, edges=edges, start=0, end=2, **options)
    return plan.total, plan.route.tolist()


@pytest.mark.parametrize(
    "edges",
    [
        LINE,
        iter(LINE),
        [(0, 1, 2.0), (np.int8(1), "C", 0)],
        np.array([[0, 1, 2], [1, 2, 0]]),
        np.array([[0, 1, 2, 1], [1, 2, 0, np.nan]]),
        np.array(LINE),
        pd.DataFrame(LINE, columns=["From", "To", "Cost"]).assign(line="red"),
        pd.DataFrame({"source": [0, 1], "target": [1, 2], "cost": pd.array([2, 0])}),
        pd.DataFrame(LINE, columns=["source", "target", "weight"]),
        pl.DataFrame(LINE, ["from_id", "to_id", "cost (EUR)"], orient="row"),
        graph(attribute="weight"),
        pl.DataFrame(LINE, ["origin", "destination", "cost"], orient="row"),
        graph(),
        graph(nx.MultiGraph),
        graph(nx.DiGraph),
        graph().edges,
        graph(nx.MultiGraph).edges,
        sparse.csr_array(([2, 0], ([0, 1], [1, 2])), (3, 3)),
        sparse.coo_matrix(([1.5, 0.5, 0], ([0, 0, 1], [1, 1, 2])), (3, 3)),
    ],
)
def test_every_form_gives_the_same_plan(edges):
    assert outcome(edges) == (13, [0, 1, 2, 2])


def test_a_file(tmp_path):
    path = tmp_path / "edges.csv"
    path.write_text("source,target,cost\na,b,2\nb,c,0\n")
    assert outcome(path) == outcome(str(path)) == (13, [0, 1, 2, 2])


def test_matrices_without_costs_take_the_edge_cost():
    adjoins = np.eye(3, k=1, dtype=bool)
    assert outcome(sparse.csr_array(adjoins), edge_cost=1) == (13, [0, 1, 2, 2])
    assert outcome(pd.DataFrame(adjoins * 1, [*"abc"], [*"abc"]), edge_cost=1) == (13, [0, 1, 2, 2])


@pytest.mark.parametrize(
    "edges",
    [
        [("a", "b", 2), ("b", "c")],
        pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "cost": [2, np.nan]}),
        nx.Graph([("a", "b", {"cost": 2}), ("b", "c", {"weight": 5})]),
    ],
)
def test_a_blank_cost_among_others_must_be_filled(edges):
    with pytest.raises(gamblor.InputError, match=r'from "b" to "c" has no cost.*`edge_cost'):
        outcome(edges)
    assert outcome(edges, edge_cost=1)[0] == 12


@pytest.mark.parametrize(
    "edges",
    [
        [*LINE, ("b", "a", 0)],
        [*LINE, ("b", "a", 2, 2)],
        pd.DataFrame([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [*"abc"], [*"abc"]),
    ],
)
def test_edges_that_differ_by_direction_must_be_directed(edges):
    with pytest.raises(gamblor.InputError, match="`directed`"):
        outcome(edges)
    assert outcome(edges, directed=True, edge_cost=1)[0] == 13


def test_an_edge_may_be_stated_both_ways():
    assert outcome([*LINE, ("b", "a", 2.0)])[0] == 13


def test_another_column_of_numbers_is_noted():
    with pytest.warns(gamblor.Note, match='"toll" is passed over'):
        assert outcome(pd.DataFrame(LINE, columns=["source", "target", "toll"]))[0] == 15


@pytest.mark.parametrize(
    "matrix",
    [[[1, 1], [1, 1]], [[0, 1, 1], [1, 0, 1], [1, 1, 0]], [[0, 2, 1], [2, 0, 1], [1, 1, 0]], [[1, 2, 3, 1]] * 4],
)
@pytest.mark.parametrize("convert", [list, np.array, lambda rows: list(np.array(rows, float))])
def test_a_matrix_is_never_read_as_a_row_for_each_edge(matrix, convert):
    with pytest.raises(gamblor.InputError, match=r"sparse.*tuples"):
        gamblor.plan(np.ones((2, len(matrix))), edges=convert(matrix))


def test_as_many_tuples_as_places_are_edges():
    assert outcome([(0, 1, 2), (1, 2, 0), (0, 2, 99)]) == (13, [0, 1, 2, 2])


def test_a_pair_on_a_grid_is_two_places_with_a_note():
    with pytest.warns(gamblor.Note, match="places 2 and 0"):
        assert gamblor.plan(np.arange(9).reshape(1, 3, 3), start=(2, 0)).route.tolist() == [2]


def test_direction():
    def can_return(edges, **options):
        return not np.isnan(gamblor.regret(REWARDS, edges=edges, start="c", **options).iloc[-1, 0])

    matrix = sparse.csr_array(np.eye(3, k=1))
    assert [can_return(edges) for edges in (LINE, graph(), graph(nx.DiGraph), matrix)] == [True, True, False, False]
    assert [can_return(graph(kind).edges) for kind in (nx.Graph, nx.MultiGraph, nx.DiGraph)] == [True, True, False]
    assert [can_return(LINE, directed=True), can_return(matrix, directed=False)] == [False, True]


def test_a_slow_edge_is_spent_in_transit():
    hourly = REWARDS.set_axis(pd.date_range("2024", periods=4, freq="h"))
    in_minutes = pd.DataFrame([("a", "c", 1, 120)], columns=["source", "target", "cost", "duration (min)"])
    in_a_graph = nx.Graph([("a", "c", {"cost": 1, "duration": 2})])
    for edges in [("a", "c", 1, 2)], [("a", "c", 1, "2h")], in_a_graph, in_minutes:
        assert outcome(edges, hourly) == (13, [0, -1, 2, 2])
    frame = gamblor.plan(hourly, edges=[("a", "c", 1, 2)], start="a", end="c").to_frame()
    assert frame["place"].isna().tolist() == [False, True, False, False]


def test_unknown_places():
    by_way_of = [("a", "hub"), ("hub", "c")]
    with pytest.raises(gamblor.InputError, match=r'"hub".*`unknown_places`'):
        outcome(by_way_of)
    with pytest.warns(gamblor.Note, match="hub"):
        plan, regret = (
            call(REWARDS, edges=by_way_of, start="a", end="c", unknown_places="pass", windows=2)
            for call in (gamblor.plan, gamblor.regret)
        )
    assert plan.to_frame()["place"].tolist() == ["a", "hub", "c", "c"]
    assert regret.shape == REWARDS.shape


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"edges": LINE, "line": True}, "give one"),
        ({"edges": [(0, 3)]}, "no place 3"),
        ({"edges": [(0, -1)]}, "0 or more"),
        ({"edges": [(0, None)]}, "name or number"),
        ({"edges": [([0], 1)]}, "name or number"),
        ({"edges": [(0, 1, -2)]}, "0 or more"),
        ({"edges": [(0, 1, "dear")]}, "not a number"),
        ({"edges": [(0, 1, 1, 1.5)]}, "whole number"),
        ({"edges": ["ab"]}, "tuples"),
        ({"edges": {"a": "b"}}, "tuples"),
        ({"edges": 7}, "tuples"),
        ({"edges": np.eye(3)}, "sparse"),
        ({"edges": sparse.eye_array(4)}, "3 places"),
        ({"edges": pd.DataFrame({"x": [1]})}, "source and target"),
        ({"grid": (2, 2)}, "3 places"),
        ({"grid": 3}, "pair"),
        ({"edges": LINE, "unknown_places": "keep"}, "drop"),
    ],
)
def test_wrong_edges_are_named(options, message):
    with pytest.raises(gamblor.InputError, match=message):
        gamblor.plan(REWARDS, **options)


def ways(edges):
    """The moves that some edges allow among three places."""

    def allows(source, target):
        with contextlib.suppress(gamblor.NoLegalPlan):
            return gamblor.plan(np.ones((2, 3)), edges=edges, start=source, end=target)

    return [
        (source, target) for source in range(3) for target in range(3) if source != target and allows(source, target)
    ]


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiDiGraph, nx.Graph, nx.MultiGraph])
def test_every_view_of_a_graphs_edges_has_its_directions(kind):
    graph = kind([(0, 1, {"cost": 2})])
    views = [graph.edges, graph.edges(), graph.edges([0]), graph.edges(data="cost"), graph.edges(data=True)]
    views += [graph.edges(keys=True, data="cost")] if graph.is_multigraph() else []
    views += [graph.in_edges, graph.in_edges(data="cost")] if graph.is_directed() else []
    for view in views:
        assert ways(view) == [(0, 1), (1, 0)][: 1 if graph.is_directed() else 2]
    assert gamblor.plan([[5, 0], [0, 5]], edges=graph.edges(data="cost")).total == 8


def test_a_diagonal_of_zeros_is_padding_too():
    for costs, expected in ([2, 2], [(0, 1), (1, 2)]), ([0, 0], []):
        with pytest.warns(gamblor.Note, match="diagonal -1 of `edges` holds only zeros"):
            assert ways(sparse.diags_array([costs, [0, 0]], offsets=[1, -1], dtype=float)) == expected
    onwards = sparse.diags_array([[-1.0, -1.0], [0.0, 0.0]], offsets=[0, 1], shape=(2, 2))
    with pytest.warns(gamblor.Note, match="diagonal 1 of `log_transition`"):
        logp, states = gamblor.viterbi_log(np.zeros((2, 2)), onwards, [0, -np.inf])
    assert (logp, states.tolist()) == (-1, [0, 0])


def test_padding_and_a_stored_false_are_no_edges():
    one = sparse.coo_array(([2], ([0], [1])), (3, 3))
    for matrix in one.todia(), one.tobsr((3, 3)), sparse.coo_array(([True, False], ([0, 1], [1, 2])), (3, 3)):
        assert ways(matrix) == [(0, 1)]
