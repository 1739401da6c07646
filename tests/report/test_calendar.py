"""A job that comes round or draws power: the headline, the calendar and the power beneath the line."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from screen import colours, is_on_screen, labels, point, rows, text, written

INK = (0x1B, 0x1F, 0x27)
BLUE = (0x1F, 0x68, 0xB0)


@pytest.fixture
def charge(report, tmp_path):
    prices = "".join(f"2025-01-01 0{hour}:00,{price}\n" for hour, price in enumerate([0.3, 0.1, 0.2, 0.4]))
    (tmp_path / "t.csv").write_text(f"time,price [€/kWh]\n{prices}")
    return report("plan", tmp_path / "t.csv", "--minimize", "--energy", "10kWh", "--power", "7kW")


def test_the_answer_is_in_the_users_units(visit, charge):
    page = visit(charge, java_script_enabled=False)
    assert (
        text(page, "answer") == "The best plan costs 1.30 €: it runs from 2025-01-01 01:00 until 2025-01-01 02:25:43."
    )
    assert text(page, "gain") == (
        "That is for 10 kWh at an average of 0.13 €/kWh. Running at once costs 2.40 €, so this plan saves 1.10 € (46%)."
    )


def test_the_power_is_beneath_the_line(visit, charge):
    page = visit(charge)
    assert {"power (kW)", "0", "2", "4", "7"} <= set(written(page, "map"))
    assert [BLUE in colours(page, "map", left, 0.75, 0.05, 0.02) for left in (0.1, 0.35, 0.55, 0.7)] == [0, 1, 1, 0]
    page.mouse.move(*point(page, 0.6, 0.5))
    assert text(page, "readout").endswith("playing 02:00–02:25:43; total so far 1.30 €\npower 7 kW")
    assert page.inner_text("#options") == "--minimize --power 7kW --energy 10kWh"


def test_a_profile_shows_its_weights_and_every_rule_is_listed(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,A\n" + "".join(f"{n + 1},{cost}\n" for n, cost in enumerate("229149")))
    rules = "--minimize --window-cost 2 --rest 1..5 --profile 3,1 --prefer late --per 6 --short skip --rested 1"
    page = visit(report("plan", tmp_path / "t.csv", *rules.split()))
    assert {"weight", "3"} <= set(written(page, "map"))
    assert page.inner_text("#options") == rules
    assert not page.is_visible("#calendar")


def test_each_period_has_its_total_beside_playing_at_once(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,A\n1,1\n2,2\n3,3\n4,\n5,\n6,\n7,9\n8,8\n9,7\n")
    page = visit(report("plan", tmp_path / "t.csv", "--minimize", "--per", 3, "--quota", 1, "--alternatives", 1))
    assert [list(row.values()) for row in rows(page, "periods")] == [
        ["1", "step 1", "1", "1", "0"],
        ["4", "(passed over)", "0", "0", "0"],
        ["7", "step 9", "7", "9", "2"],
    ]
    page.click("text=Alternative 1")
    assert [row["Total"] for row in rows(page, "periods")] == ["2", "0", "8"]
    assert "of alternative 1" in text(page, "calendar-meaning")


@pytest.mark.parametrize("width", [390, 1280])
def test_a_year_of_nights_fits_a_screen_with_each_hour_under_its_like(visit, nights, width):
    page = visit(nights, width=width)
    assert text(page, "answer") == "The best plan costs 128.10 €: it runs in 366 windows over 366 days."
    box = page.locator("#calendar").bounding_box()
    assert box["height"] < 800
    assert [name for name in written(page, "calendar") if "-" in name] == [f"2024-{n:02}-01" for n in range(1, 13)]

    ticks = {label["text"]: label["x"] for label in labels(page, "calendar")}
    assert "12:00" not in ticks, "the hours that are always closed are left out"
    hour = (ticks["22:00"] - ticks["18:00"]) / 4
    for after, is_played in [(5.5, False), (6.5, True), (7.5, False)]:
        seen = colours(page, "calendar", (ticks["22:00"] + after * hour) / box["width"], 0.03, 0.005, 0.93)
        assert seen == {INK} if is_played else INK not in seen


def test_choosing_a_row_shows_its_figures_and_takes_the_chart_there(visit, nights):
    page = visit(nights)
    assert text(page, "range").endswith("to 2024-01-07 17:00+01:00"), "the chart opens on a week"
    (july,) = (label for label in labels(page, "calendar") if label["text"] == "2024-07-01")
    page.hover("#calendar", position={"x": 100, "y": july["y"]})
    lines = ["2024-07-01", "04:00–05:00", "total 0.35 €", "at once 0.63 €", "18:00: 90 €/MWh"]
    assert text(page, "calendar-readout").splitlines() == lines
    page.click("#calendar", position={"x": 100, "y": july["y"]})
    assert is_on_screen(page, "#chosen")
    assert text(page, "range") == "2024-07-01 13:00+02:00 to 2024-07-02 22:00+02:00"
    totals = [Decimal(row["Total (€)"]) for row in rows(page, "periods")]
    assert totals == [period["total"] for period in nights.plan["periods"]]


@pytest.mark.parametrize(
    ("per", "row", "tick", "reading"),
    [
        ("week", "2025-05-12", "Wed", "Wed 00:00: 514"),
        ("month", "Jun 2025", "7", "day 7, 00:00: 607"),
        ("month@06:00", "Jun 2025", "8", "day 8, 00:00: 608"),
    ],
)
def test_weeks_and_months_have_their_days_across(visit, report, tmp_path, per, row, tick, reading):
    days = (datetime(2025, 5, 7) + timedelta(days=day) for day in range(60))
    (tmp_path / "t.csv").write_text("day,A\n" + "".join(f"{day:%F},{day.month}{day:%d}\n" for day in days))
    page = visit(report("plan", tmp_path / "t.csv", "--per", per))
    at = {label["text"]: label for label in labels(page, "calendar")}
    page.hover("#calendar", position={"x": at[tick]["x"] + 3, "y": at[row]["y"]})
    assert text(page, "calendar-readout").splitlines()[-1] == reading


def test_money_has_no_negative_zero_and_the_repeated_hour_shows_its_offset(visit, report, tmp_path):
    start = datetime(2024, 10, 25, 22, tzinfo=UTC)
    prices = "".join(f"{start + timedelta(hours=hour):%FT%RZ},{-1 if hour in (2, 27) else 90}\n" for hour in range(49))
    (tmp_path / "t.csv").write_text(f"time,price [€/MWh]\n{prices}")
    rules = "--tz Europe/Berlin --minimize --per day --energy 1kWh --power 1kW"
    page = visit(report("plan", tmp_path / "t.csv", *rules.split()))
    assert [(row["Runs"], row["Total (€)"]) for row in rows(page, "periods")] == [
        ("02:00–03:00", "0.00"),
        ("02:00+01:00–03:00", "0.00"),
    ]
    assert "-0.00 " not in page.inner_text("body")
    assert "-0.00" not in written(page, "calendar")
    page.click("#windows button >> nth=1")
    assert {"02:00+02:00", "02:00+01:00", "03:00"} <= set(written(page, "map"))
