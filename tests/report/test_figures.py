"""The page's figures are the plan's."""

import csv
from decimal import Decimal
from itertools import groupby

import pytest
from screen import drawing, rows, slide, text


def stays(plan):
    for (place, _), run in groupby(plan["route"], lambda entry: (entry["place"], entry["window"])):
        run = list(run)
        earned = sum(entry["reward"] for entry in run) if run[0]["playing"] else None
        yield place or "(in transit)", len(run), earned, sum(entry["cost"] for entry in run), run[-1]["running"]


def listed_stays(page):
    for row in rows(page, "stays"):
        earned = row.get("Earned", row.get("Paid"))
        cost = row.get("Cost", row.get("Extra"))
        earned = None if earned == "not playing" else Decimal(earned)
        yield row["Place"], int(row["Steps"]), earned, Decimal(cost or 0), Decimal(row["Total"])


def test_the_answer_and_its_gain_are_there_without_scripts(visit, report, puzzle):
    still = report("plan", "examples/gamblor.txt", "--max-moves", 0).plan["total"]
    page = visit(puzzle, java_script_enabled=False)
    assert text(page, "answer") == "The best plan earns 1745: it plays steps 1 to 30, and makes 22 moves."
    assert text(page, "gain").startswith(f"The best plan that never moves gives {still}, {1745 - still} less.")


def test_the_planners_table_marks_the_running_totals(visit, puzzle):
    marked = visit(puzzle).locator("#table .played span").all_inner_texts()
    assert marked == [str(entry["running"]) for entry in puzzle.plan["route"]]


def test_each_plan_can_be_shown_with_its_own_stays(visit, regions):
    page = visit(regions)
    plans = [regions.plan, *regions.plan["alternatives"]]
    assert [Decimal(row["Total"]) for row in rows(page, "alternatives")] == [plan["total"] for plan in plans]
    drawings = set()
    for button, plan in zip(page.locator("#alternatives button").all(), plans, strict=True):
        button.click()
        assert list(listed_stays(page)) == list(stays(plan))
        drawings |= {drawing(page, "map"), drawing(page, "running")}
    assert len(drawings) == 6


def test_every_cell_has_its_reward_and_its_regret(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,A,B,C\n1,0,1.5,1\n2,,5.25,9\n3,9007199254740993,-2,4\n")
    page = visit(report("plan", tmp_path / "t.csv", "--line", "--start", "A", "--regret", tmp_path / "r.csv"))
    rewards, regrets = (list(csv.DictReader((tmp_path / name).read_text().splitlines())) for name in ["t.csv", "r.csv"])
    page.focus("#map")
    page.keyboard.press("ArrowUp")
    for place in "ABC":
        page.keyboard.press("Home")
        for reward, regret in zip(rewards, regrets, strict=True):
            assert text(page, "readout").splitlines()[:4] == [
                place,
                f"step {reward['step']}",
                f"reward {reward[place]}" if reward[place] else "closed",
                f"regret {regret[place]}" if regret[place] else "no legal route passes here",
            ]
            page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowDown")


def test_the_slider_walks_the_route_through_transit(visit, report):
    made = report("plan", "examples/markets.csv", "--edges", "examples/market-ferry.csv", "--step-cost", "0.5")
    page = visit(made)
    pictures = set()
    for column, entry in enumerate(made.plan["route"]):
        where = f"at {entry['place']}" if entry["place"] else "in transit"
        doing = "playing" if entry["playing"] else "not playing"
        when = f"{entry['time']} (step {entry['step']})"
        assert slide(page, column) == f"On {when}: {where}, {doing}; total so far {entry['running']}"
        pictures.add(drawing(page, "picture"))
    assert len(pictures) == 7
    assert list(listed_stays(page)) == list(stays(made.plan))


def test_it_says_how_the_plan_was_made(visit, report):
    page = visit(
        report("plan", "examples/markets.csv", "--diagonals", "--grid", "1x3", "--pin", "2=Park", "--minimize")
    )
    assert text(page, "files") == "markets.csv"
    assert page.locator("#options code").all_inner_texts() == [
        "--minimize",
        "--pin 2=Park",
        "--grid 1x3",
        "--diagonals",
    ]
    assert "no edges were given" in text(visit(report("plan", "examples/markets.csv", "--hops", 1)), "notes")


def test_a_checked_plan_says_how_far_it_is_from_the_best(visit, report):
    best = report("plan", "examples/markets.csv", "--line").plan["total"]
    mine = report("check", "examples/markets.csv", "--line", "--plan", "examples/market-plan.csv")
    assert text(visit(mine), "gain") == f"The best plan gives {best}, {best - mine.plan['total']} more."


def test_names_stay_text(visit, report, tmp_path):
    names = ["</script><b>x", "=1+1", "<!--@script--><script>", "&lt;<img src=x>"]
    table = tmp_path / "<b>&amp;.csv"
    table.write_text(f"step,{','.join(names)}\n<i>a,9,0,0,0\n</title>b,0,9,0,0\nc,0,0,9,0\nd,0,0,0,9\n")
    page = visit(report("plan", table, "--start", names[0]))
    assert [row["Place"] for row in rows(page, "stays")] == names
    assert page.title().startswith(table.name)
    assert page.locator("b, i, img").count() == 0

    page = visit(report("plan", table, "--start", names[0], "--max-moves", 0))
    assert text(page, "answer") == f"The best plan earns 9: it plays <i>a, and stays at {names[0]}."


@pytest.mark.parametrize(
    ("cells", "answer"),
    [("1,5", "earns 5: it plays step 1"), ("1,-5\n2,-1", "earns 0: it plays nothing"), ("1,0\n2,0", "plays nothing")],
)
def test_the_smallest_tables_are_drawn(visit, report, tmp_path, cells, answer):
    (tmp_path / "t.csv").write_text(f"step,A\n{cells}\n")
    page = visit(report("plan", tmp_path / "t.csv"))
    page.hover("#map")
    assert answer in text(page, "answer")
    assert "reward " in text(page, "readout")


def test_a_table_without_regret_is_drawn(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,A,B\n1,0,0\n")
    page = visit(report("plan", tmp_path / "t.csv", "--complete"))
    page.click("#show-regret")
    page.hover("#map")
    assert "regret 0" in text(page, "readout")
