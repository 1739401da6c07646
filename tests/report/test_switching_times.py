"""A load that is on for only part of a step, falls short, or is weighed by more than money."""

import pytest
from screen import colours, labels, point, rows, text

INK = (0x1B, 0x1F, 0x27)
BLUE = (0x1F, 0x68, 0xB0)
SHADED = (0xDC, 0xEB, 0xF8)


@pytest.fixture
def load(report, tmp_path):
    """Plans 2 kW on these hourly prices from midnight."""

    def run(prices, rules):
        cells = "".join(f"2025-01-01 0{hour}:00,{price}\n" for hour, price in enumerate(prices.split()))
        (tmp_path / "t.csv").write_text(f"time,price [€/kWh]\n{cells}")
        return report("plan", tmp_path / "t.csv", "--minimize", "--power", "2kW", *rules.split())

    return run


def test_a_short_step_is_drawn_and_listed_between_its_switching_times(visit, load):
    page = visit(load("0.3 0.1 0.2 0.9", "--energy 5kWh --windows 1"))
    assert text(page, "answer") == "The best plan costs 0.90 €: it runs from 2025-01-01 00:30 until 2025-01-01 03:00."
    assert [(row["From"], row["Paid (€)"]) for row in rows(page, "windows")] == [("2025-01-01 00:30", "0.90")]
    for colour, top in [(SHADED, 0.2), (BLUE, 0.75)]:
        assert [colour in colours(page, "map", left, top, 0.05, 0.02) for left in (0.08, 0.2)] == [False, True]
    page.mouse.move(*point(page, 0.2, 0.5))
    assert text(page, "readout").endswith("playing 00:30–01:00; total so far 0.30 €\npower 2 kW")


def test_a_gap_within_a_step_parts_two_windows_on_the_calendar(visit, load):
    page = visit(load("0.1 0.3 0.1 0.9 0.1 0.3 0.1 0.9", "--energy 5kWh --per 4h"))
    assert [row["Until"][11:] for row in rows(page, "windows")] == ["01:30", "03:00", "05:30", "07:00"]
    width = page.locator("#calendar").bounding_box()["width"]
    middles = {label["text"]: label["x"] for label in labels(page, "calendar") if label["y"] < 20}
    quarter = (middles["2"] - middles["1"]) / 4
    halves = [colours(page, "calendar", (middles["2"] + side * quarter) / width, 0.3, 0.005, 0.1) for side in (-1, 1)]
    assert [INK in half for half in halves] == [True, False]


def test_the_answer_says_what_is_short_and_what_is_emitted(visit, load):
    rules = "--energy 2kWh --short fill --at 2025-01-01T01:45 --carbon 400g/kWh"
    page = visit(load("0.1 0.2", rules), java_script_enabled=False)
    assert text(page, "answer").endswith("until 2025-01-01 02:00. It is 1.5 kWh short of what was asked for.")
    assert text(page, "gain").endswith("This plan emits 200 g of CO2, and running at once 200 g.")


def test_the_periods_say_what_each_is_short_and_the_prices_what_they_include(visit, load):
    page = visit(load("0.1 0.2 0.9 0.2", "--per 2h --energy 4kWh --max-price 0.5/kWh --short fill --tax 10%"))
    assert [row["Short"] for row in rows(page, "periods")] == ["", "2 kWh"]
    assert text(page, "meaning").startswith("What each step costs with tax, in €/kWh.")


def test_totals_are_not_set_beside_those_for_another_energy(visit, load):
    page = visit(load("0.3 0.1 0.2 0.4 0.3 0.1 0.2 0.4", "--per 4h --energy 2kWh..8kWh --worth 0.25/kWh"))
    assert text(page, "gain").endswith("for 4 kWh at an average of 0.3 €/kWh. This plan's average is 50% lower.")
    assert list(rows(page, "periods")[0]) == ["From", "Runs", "Total (€)"]
    assert not page.is_visible("#calendar-baseline")
