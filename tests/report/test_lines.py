"""One place, or a few, as lines."""

from decimal import Decimal

from screen import colours, point, rows, text, written

SHADED = (0xDC, 0xEB, 0xF8)


def test_one_place_is_a_line_with_the_played_steps_shaded(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,A\n1,30\n2,40\n3,5\n4,6\n")
    page = visit(report("plan", tmp_path / "t.csv", "--minimize", "--quota", 2))
    assert {"10", "40"} <= set(written(page, "map"))
    assert [SHADED in colours(page, "map", left, 0.1, 0.1, 0.6) for left in (0.1, 0.35, 0.6, 0.85)] == [0, 0, 1, 1]
    assert [(row["From"], row["To"], row["Paid"]) for row in rows(page, "windows")] == [("3", "4", "11")]
    for needless in ["#charts", "#stays-section", "#picture-section"]:
        assert not page.is_visible(needless)


def test_times_of_day_need_no_dates(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("time,A\n" + "".join(f"{hour % 24:02}:00,{hour % 5}\n" for hour in range(18, 31)))
    page = visit(report("plan", tmp_path / "t.csv"), width=500)
    assert [label for label in written(page, "map") if ":" in label] == [
        f"{hour % 24:02}:00" for hour in range(18, 31, 2)
    ]


def test_the_pointer_finds_the_nearest_of_a_few_lines(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,Low,High,Middle\n1,0,10,5\n2,0,10,5\n")
    page = visit(report("plan", tmp_path / "t.csv", "--complete"))
    assert page.inner_text("#legend-lines").split() == ["Low", "High", "Middle", "playing"]
    for down, name in [(0.1, "High"), (0.5, "Middle"), (0.8, "Low")]:
        page.mouse.move(*point(page, 0.5, down))
        assert text(page, "readout").splitlines()[0] == name


def test_the_windows_come_before_the_stays_and_sum_their_steps(visit, shifts):
    page = visit(shifts)
    assert page.locator("#windows").bounding_box()["y"] < page.locator("#stays").bounding_box()["y"]
    for row, window in zip(rows(page, "windows"), shifts.plan["windows"], strict=True):
        steps = shifts.plan["route"][window["first"] - 1 : window["last"]]
        assert row["From"] == window["from"].replace("T", " ")
        assert row["Where"].startswith(steps[0]["place"])
        assert Decimal(row["Earned"]) == sum(entry["reward"] for entry in steps)
        assert Decimal(row["Total so far"]) == steps[-1]["running"]
