"""The rules as Python spells them, `check`, `regret`, and what a `Plan` offers."""

import copy
import json
import operator
import pickle
from decimal import Decimal

import matplotlib.figure
import numpy as np
import pandas as pd
import polars as pl
import pytest

import gamblor

REWARDS = pd.DataFrame(np.random.default_rng(0).integers(-50, 50, (24, 4)), columns=[*"ABCD"])


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"start": ["A", "B"], "end": "D"}, "--start A --start B --end D"),
        ({"pin": {3: "A", 9: 3}}, "--pin 4=A --pin 10=D"),
        ({"pin": [(3, "A")], "length": (4, 12)}, "--pin 4=A --length 4..12"),
        ({"length": (None, 3), "windows": 3, "rest": 2}, "--length ..3 --windows 3 --rest 2"),
        ({"length": (0, 3), "windows": (2, None)}, "--length ..3 --windows 2.."),
        ({"length": "all", "minimize": True}, "--length all --minimize"),
        ({"quota": np.int64(6), "windows": "any"}, "--quota 6"),
        ({"step_cost": -0.1, "move_cost": np.float32(0.3)}, "--step-cost -0.1 --move-cost 0.3"),
        ({"edge_cost": Decimal("2.5"), "hops": 2}, "--edge-cost 2.5 --hops 2"),
        ({"min_stay": 3, "max_moves": 2, "length": None}, "--min-stay 3 --max-moves 2"),
        ({"length": 3, "alternatives": 2, "threads": 1, "memory": "64M"}, "--length 3 --alternatives 2"),
    ],
)
def test_each_option_means_what_its_flag_means(tmp_path, command, options, flags):
    REWARDS.to_csv(tmp_path / "rewards.csv", index=False)
    expected = command(tmp_path / "rewards.csv", "--line", *flags.split())
    plan = gamblor.plan(REWARDS, line=True, **options)
    assert json.loads(plan.to_json()) == expected
    for ours, saved in zip([plan, *plan.alternatives], [expected, *expected.get("alternatives", [])], strict=True):
        assert ours.total == saved["total"]
        assert ours.windows == [(window["first"] - 1, window["last"] - 1) for window in saved["windows"]]
        assert ["ABCD"[at] for at in ours.route] == [entry["place"] for entry in saved["route"]]
        columns = ["place", "playing", "reward", "cost", "running"]
        assert ours.to_frame()[columns].to_dict("records") == [{key: e[key] for key in columns} for e in saved["route"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"length": 0}, "`length`.*at least 1"),
        ({"length": 2.5}, "`length` takes"),
        ({"length": "soon"}, "`length`.*soon"),
        ({"length": "2h"}, "not times"),
        ({"length": (1, 2, 3)}, "pair"),
        ({"length": True}, "`length` takes"),
        ({"move_cost": -1}, "`move_cost`.*0 or more"),
        ({"move_cost": np.nan}, "`move_cost`"),
        ({"move_cost": [1]}, "a number"),
        ({"max_moves": -1}, "`max_moves`"),
        ({"hops": 10**30}, "`hops`"),
        ({"start": 4}, "from 0 to 3"),
        ({"start": "E"}, '"E"'),
        ({"start": []}, "no place"),
        ({"pin": {24: "A"}}, "from 0 to 23"),
        ({"pin": 3}, "mapping"),
        ({"minimize": "no"}, "True or False"),
        ({"memory": "lots"}, "`memory`"),
        ({"threads": -1}, "`threads`"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(gamblor.InputError, match=message):
        gamblor.plan(REWARDS, line=True, **options)


def test_a_misspelt_option_is_a_type_error():
    with pytest.raises(TypeError, match="did you mean `minimize`"):
        gamblor.plan(REWARDS, minimise=True)


def test_no_legal_plan_and_notes_speak_python():
    with pytest.raises(gamblor.NoLegalPlan, match="step 1") as caught:
        gamblor.plan(REWARDS, line=True, start="A", pin={1: "D"})
    assert "--" not in str(caught.value)
    with pytest.warns(gamblor.Note, match="`edges`"):
        gamblor.plan(REWARDS, move_cost=1)
    with pytest.warns(gamblor.Note, match="`length`"):
        assert gamblor.plan([[-1]]).windows == []


def test_check_takes_every_form_of_a_plan(tmp_path):
    rules = {"line": True, "windows": 3, "rest": 0, "length": 2}
    plan = gamblor.plan(REWARDS, **rules)
    (path := tmp_path / "plan.json").write_text(plan.to_json())
    forms = [plan, pickle.loads(pickle.dumps(plan)), plan.to_frame(), (plan.route, plan.windows)]
    for given in *forms, plan.to_json(), json.loads(plan.to_json()), path:
        scored = gamblor.check(REWARDS, given, **rules)
        assert (scored.total, scored.windows, scored.shortfall()) == (plan.total, plan.windows, 0)
    assert gamblor.check(REWARDS[[*"DCBA"]], plan, **rules).total == plan.total


def test_check_scores_a_hand_made_plan_and_names_the_rule_it_breaks():
    mine = (["A"] * 12 + ["C"] * 12, np.arange(24) >= 20)
    earned = REWARDS["C"][20:].sum()
    scored = gamblor.check(REWARDS, mine, complete=True, move_cost=3)
    assert scored.total == earned - 3 == gamblor.plan(REWARDS, complete=True, move_cost=3).total - scored.shortfall()
    with pytest.raises(gamblor.IllegalPlan, match=r"step 1[12]"):
        gamblor.check(REWARDS, mine, line=True)
    with pytest.raises(gamblor.IllegalPlan, match="`max_moves"):
        gamblor.check(REWARDS, mine, complete=True, max_moves=0)
    for wrong in 7, [0, 0], (mine[0], [True]), (mine[0], [3]), scored.to_frame().assign(playing=True):
        with pytest.raises(gamblor.InputError, match="`plan`"):
            gamblor.check(REWARDS, wrong, complete=True)


def test_an_array_and_its_file_share_their_saved_plans(tmp_path, command):
    np.save(path := tmp_path / "rewards.npy", cells := REWARDS.to_numpy())
    plan = gamblor.plan(cells, line=True, length=5, alternatives=1)
    saved = command(path, "--line", "--length", 5, "--alternatives", 1)
    assert json.loads(plan.to_json()) == saved
    pd.DataFrame(saved["route"]).to_csv(table := tmp_path / "plan.csv", index=False)
    for rewards in cells, path:
        for given in saved, plan.to_json(), table, table.read_text().replace(",", ";"):
            assert gamblor.check(rewards, given, line=True).route.tolist() == plan.route.tolist()
    with pytest.warns(gamblor.Note, match="count from 0"):
        assert gamblor.check(cells, plan.to_frame().to_csv(), line=True).route.tolist() == plan.route.tolist()
    for wrong, message in [
        ("step,place,playing\n1,0,yes", "from 1 to 4"),
        (gamblor.plan(path, line=True).to_frame(), "as integers"),
        (pd.read_csv(table), "from 0"),
    ]:
        with pytest.raises(gamblor.InputError, match=message):
            gamblor.check(cells, wrong, line=True)


@pytest.mark.parametrize("index", [range(24), pd.date_range("2024", periods=24), [f"x{-n}" for n in range(24)]])
def test_a_plans_frame_is_read_in_the_order_of_its_steps(index):
    rewards = REWARDS.set_axis(index)
    plan = gamblor.plan(rewards, complete=True)
    shuffled = plan.to_frame().sort_values("place")
    in_polars = pl.DataFrame(shuffled[["step", "place", "playing"]].to_dict("list"))
    for given in shuffled, shuffled.reset_index(drop=True), shuffled.drop(columns="step"), in_polars:
        assert gamblor.check(rewards, given, complete=True).route.tolist() == plan.route.tolist()
    for wrong in shuffled.assign(step=0), shuffled.to_dict():
        with pytest.raises(gamblor.InputError, match="`plan`"):
            gamblor.check(rewards, wrong, complete=True)


def test_regret_is_what_a_pin_costs():
    rules = {"line": True, "start": "A", "length": 5, "move_cost": 4}
    best = gamblor.plan(REWARDS, **rules).total
    regret = gamblor.regret(REWARDS, **rules)
    for (step, place), value in np.ndenumerate(regret):
        if place > step:
            assert np.isnan(value)
        else:
            assert value == best - gamblor.plan(REWARDS, pin={step: place}, **rules).total


def test_a_plan_pickles_without_its_rewards(tmp_path):
    cells = np.random.default_rng(1).random((50, 5000)) - 0.5
    plan = gamblor.plan(cells, line=True, length=5, alternatives=1)
    pickled = pickle.dumps(plan)
    assert len(pickled) < cells.nbytes / 100
    loaded = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    for ours, theirs in (plan, loaded), (plan.alternatives[0], loaded.alternatives[0]):
        assert (repr(ours), ours.to_json(), ours._repr_html_()) == (
            repr(theirs),
            theirs.to_json(),
            theirs._repr_html_(),
        )
        pd.testing.assert_frame_equal(ours.to_frame(), theirs.to_frame())
    for call in loaded.plot, lambda: loaded.report(tmp_path / "report.html"):
        with pytest.raises(gamblor.InputError, match="unpickled"):
            call()


def test_a_copy_keeps_its_rewards():
    plan = gamblor.plan(REWARDS, line=True, length=2, alternatives=1)
    for twin in copy.copy(plan), copy.deepcopy(plan):
        assert (twin.shortfall(), twin.alternatives[0].shortfall()) == (0, plan.total - plan.alternatives[0].total)


def swap_two_steps(cells):
    cells[[0, 1]] = cells[[1, 0]]


def change_a_cell_off_the_route(cells):
    cells[-1, 1] = 99


@pytest.mark.parametrize("change", [swap_two_steps, change_a_cell_off_the_route, lambda cells: cells.__imul__(-1)])
@pytest.mark.parametrize("dtype", [np.float64, np.int32, np.float32])
def test_after_the_rewards_change_a_plan_answers_the_same_or_raises(tmp_path, change, dtype):
    def page(plan):
        plan.report(tmp_path / "plan.html")
        return (tmp_path / "plan.html").read_text()

    def drawn(plan):
        return plan.plot(matplotlib.figure.Figure().add_subplot(), kind="map").images[0].get_array().tolist()

    cells = np.array([[5, 1], [7, 1], [3, 1], [4, 1]], dtype)
    kept = gamblor.plan(cells.copy(), line=True, per=2, quota=1, alternatives=1)
    plan = gamblor.plan(cells, line=True, per=2, quota=1, alternatives=1)
    change(cells)
    methods = [gamblor.Plan.summary, gamblor.Plan.to_json, gamblor.Plan.shortfall]
    attributes = map(operator.attrgetter, ["periods", "energy", "emissions", "short"])
    for answer in str, page, drawn, *methods, *attributes, lambda plan: plan.to_frame().to_csv():
        if dtype is np.float32:  # It was converted, and so copied.
            assert answer(plan) == answer(kept)
        else:
            with pytest.raises(gamblor.InputError, match="changed"):
                answer(plan)
    assert (plan.total, plan.windows, plan.share.tolist()) == (kept.total, kept.windows, kept.share.tolist())


@pytest.mark.parametrize("step", [0, 327, 328, 500, 999])
def test_a_change_to_any_step_of_a_large_array_is_noticed(step):
    cells = np.random.default_rng(0).integers(-9, 10, (1000, 100))
    planned = gamblor.plan(cells, line=True)
    checked = gamblor.check(cells, planned, line=True)
    assert (planned.shortfall(), checked.shortfall()) == (0, 0)
    for plan in gamblor.plan(cells, line=True), gamblor.check(cells, planned, line=True):
        cells[step, 99] += 1
        with pytest.raises(gamblor.InputError, match="changed"):
            plan.to_json()


def test_a_change_to_rewards_that_are_read_in_blocks_is_noticed():
    cells = np.ones((3, 2**20), np.float32)  # More than the binding keeps, so a block is fetched again.
    plan = gamblor.plan(cells, line=True, max_moves=0)
    cells[:, 0] = 2
    with pytest.raises(gamblor.InputError, match="changed"):
        plan.to_json()


def test_a_report_replaces_only_a_report_unless_forced(tmp_path):
    plan = gamblor.plan([[1], [2]])
    (path := tmp_path / "index.html").write_text("<p>my home page")
    with pytest.raises(gamblor.InputError, match="force=True"):
        plan.report(path)
    assert path.read_text() == "<p>my home page"
    plan.report(path, force=True)
    gamblor.plan([[1], [9]]).report(path)
    assert "earns 10" in path.read_text()


def test_a_plan_shows_itself_and_names_stay_text(tmp_path):
    plan = gamblor.plan(REWARDS.set_axis([f"</script><b>$\\{n}$" for n in "wxyz"], axis=1), line=True)
    assert all(str(plan.total) in shown for shown in (repr(plan), str(plan), plan._repr_html_()))
    assert "&lt;b&gt;" in plan._repr_html_()
    assert "<b>" not in plan._repr_html_()

    ax = plan.plot(matplotlib.figure.Figure().add_subplot())
    ax.figure.savefig(tmp_path / "plan.png")
    np.testing.assert_array_equal(ax.images[0].get_array(), REWARDS.T)
    np.testing.assert_array_equal(ax.lines[0].get_ydata()[::2], plan.route)

    plan.report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert str(plan.total) in page
    assert "</script><b>" not in page


def test_a_report_never_replaces_an_input(tmp_path):
    REWARDS.to_csv(rewards := tmp_path / "rewards.csv", index=False)
    (edges := tmp_path / "edges.csv").write_text("source,target\nA,B\n")
    plan = gamblor.plan(rewards, edges=edges)
    for path in rewards, edges:
        with pytest.raises(gamblor.InputError, match=path.name):
            plan.report(path)
    assert pd.read_csv(rewards).equals(REWARDS)
    with pytest.raises(OSError, match="missing"):
        plan.report(tmp_path / "missing" / "report.html")
