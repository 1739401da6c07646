"""What is written on and around the charts is whole, and says what it means."""

from itertools import pairwise

import numpy as np
import pytest
from screen import colours, labels, point, rows, text, written


@pytest.mark.parametrize(("reward", "label"), [("-213126.5", "-400000"), ("0.0000075", "0.000015")])
def test_an_axis_has_whole_labels_beside_short_names(visit, report, tmp_path, reward, label):
    (tmp_path / "t.csv").write_text("step,A,B,C,D,E\n" + "".join(f"{step}{f',{reward}' * 5}\n" for step in (1, 2)))
    page = visit(report("plan", tmp_path / "t.csv", "--complete", "--length", 2))
    assert label in written(page, "running")
    assert all(label["left"] >= 0 for label in labels(page, "running"))


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("pattern", ["{long}{end}", "{long}{end}{long}", "{long}{long}{long}{end}{long}{long}"])
def test_long_names_that_differ_are_told_apart(visit, report, tmp_path, pattern, width):
    names = [pattern.format(long="Substation on the northern ring " * 3, end=end).strip() for end in "12345"]
    cells = [",".join("1" if step == place else "0" for place in range(5)) for step in range(5)]
    (tmp_path / "t.csv").write_text(
        f"step,{','.join(names)}\n" + "".join(f"{n + 1},{row}\n" for n, row in enumerate(cells))
    )
    page = visit(report("plan", tmp_path / "t.csv", "--complete"), width=width)
    assert len({row["Place"] for row in rows(page, "stays")}) == 5
    for canvas in ["map", "picture"]:
        assert len({label for label in written(page, canvas) if label.startswith("S")}) == 5


def test_a_phone_has_a_time_axis_and_each_stay_whole(visit, shifts):
    page = visit(shifts, width=390)
    assert sum(label.endswith(" Sep") for label in written(page, "map")) >= 3
    edges = page.eval_on_selector_all(".list td", "cells => cells.map(cell => cell.getBoundingClientRect().right)")
    assert max(edges) <= 390


def test_a_place_that_no_edge_joins_does_not_set_the_scale_of_regret(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,A,B,C,Far\n" + "".join(f"{step},100,95,90,0\n" for step in range(1, 101)))
    (tmp_path / "e.csv").write_text("source,target\nA,B\nA,C\n")
    page = visit(report("plan", tmp_path / "t.csv", "--edges", tmp_path / "e.csv"))
    page.click("#show-regret")
    assert text(page, "scale-high") == "≥ 20", "twice the median, where Far's regret is 10,000"
    assert "whether or not it plays there" in text(page, "meaning")
    page.mouse.move(*point(page, 0.5, 0.55))
    assert text(page, "readout").endswith("regret 10\nfor being here then, playing or not")


def test_an_alternative_is_named_wherever_it_is_shown(visit, regions):
    page = visit(regions)
    other = regions.plan["alternatives"][1]
    best = text(page, "answer")
    page.click("text=Alternative 2")
    page.click("#show-regret")
    assert text(page, "answer").startswith(f"Alternative 2 costs {other['total']}")
    total = regions.plan["total"]
    assert text(page, "gain") == f"The best plan gives {total}, {other['total'] - total} less."
    assert text(page, "meaning").endswith("The route drawn is that of alternative 2.")
    page.click("#alternatives button >> nth=0")
    assert text(page, "answer") == best


def test_transit_has_a_lane_and_a_key_and_crosses_no_place(visit, report, puzzle, tmp_path):
    (tmp_path / "t.csv").write_text("step,A,B,C\n1,9,0,0\n2,0,0,0\n3,0,0,9\n")
    (tmp_path / "e.csv").write_text("source,target,duration\nA,C,2\n")
    page = visit(report("plan", tmp_path / "t.csv", "--edges", tmp_path / "e.csv"))
    page.click("#show-rewards")
    assert "in transit" in written(page, "map")
    assert page.is_visible("#legend-transit")
    assert len(colours(page, "map", 0.4, 0.15, 0.1, 0.5)) == 1
    assert not visit(puzzle).is_visible("#legend-transit")


def test_the_options_copy_as_a_command(visit, regions):
    page = visit(regions)
    page.evaluate("getSelection().selectAllChildren(document.getElementById('options'))")
    assert page.evaluate("getSelection().toString()").startswith("--minimize --move-cost 10 --length 3d ")


def test_without_scripts_there_is_the_reason_for_no_window_and_no_button(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,A\n1,5\n2,7\n")
    page = visit(report("plan", tmp_path / "t.csv", "--minimize"), java_script_enabled=False)
    assert "--length" in page.inner_text("header #hints")
    assert page.locator("button:visible").count() == 0


def test_above_a_hundred_places_the_played_are_named_and_the_rows_zoom(visit, report, tmp_path):
    names = [f"P{place}" for place in range(300)]
    cells = ",".join("5" if name == "P37" else "0" for name in names)
    (tmp_path / "t.csv").write_text(f"step,{','.join(names)}\n1,{cells}\n2,{cells}\n")
    page = visit(report("plan", tmp_path / "t.csv", "--line"))

    def named():
        return sorted(int(label[1:]) for label in written(page, "map") if label.startswith("P"))

    assert 37 in named()
    while page.is_enabled("#rows-in"):
        page.click("#rows-in")
    assert named() == list(range(138, 162))
    page.click("#zoom-window")
    assert set(range(27, 48)) <= set(named())
    page.focus("#map")
    for _ in range(37):
        page.keyboard.press("ArrowUp")
    assert named() == list(range(24))


@pytest.mark.parametrize("width", [390, 1280])
def test_a_crowded_graph_names_the_played_places_and_none_that_is_never_visited(visit, report, tmp_path, width):
    """Six lines of twenty stations meet in one. The plan plays the crowded middle."""
    lines = [["Central", *(f"Station {line}-{stop}" for stop in range(20))] for line in "ABCDEF"]
    edges = "".join(f"{source},{target}\n" for line in lines for source, target in pairwise(line))
    (tmp_path / "e.csv").write_text(f"source,target\n{edges}")
    names = sorted({name for line in lines for name in line})
    tour = [*lines[0][5::-1], *lines[3][1:6]]
    cells = [[9 if name == played else -1 for name in names] for played in tour]
    np.savetxt(tmp_path / "t.csv", cells, "%d", ",", header=",".join(names), comments="")

    page = visit(report("plan", tmp_path / "t.csv", "--edges", tmp_path / "e.csv"), width=width)
    assert set(written(page, "picture")) == set(tour)
