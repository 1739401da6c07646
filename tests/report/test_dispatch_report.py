"""The report of a dispatch."""

import io

import pytest
from pypdf import PdfReader
from screen import colours, drawing, focused, is_on_screen, labels, point, rows, text, written

BATTERY = (0x1F, 0x68, 0xB0)
GRID = (0xC3, 0xC9, 0xD3)
PLOTS = ["price (€/kWh)", "power (kW)", "battery level (kWh)", "saved by the battery so far (€)"]


@pytest.fixture(scope="module")
def home(report):
    return report("dispatch", "examples/home.toml")


@pytest.fixture(scope="module")
def year(report):
    battery = "--tz Europe/Berlin --capacity 10kWh --power 5kW"
    return report("dispatch", "examples/tariff-year.csv.gz", *battery.split())


@pytest.fixture
def site(report, tmp_path):
    """Dispatches a site file, beside a file of four hours."""

    def run(keys):
        cells = "".join(f"2025-01-01 0{hour}:00,{price}\n" for hour, price in enumerate([1, 5, 2, 4]))
        (tmp_path / "t.csv").write_text(f"Account secret,\ntime,price [€/kWh]\n{cells}")
        (tmp_path / "site.toml").write_text(f"prices = '{tmp_path / 't.csv'}'\n{keys}")
        return report("dispatch", tmp_path / "site.toml")

    return run


@pytest.fixture
def trader(site):
    return site("sell = 'prices'\ndemand = '1kW'\n[battery]\ncapacity = '1kWh'\npower = '1kW'\nefficiency = '100%'")


def test_the_answer_has_the_bill_and_what_the_battery_saves(visit, trader):
    page = visit(trader, java_script_enabled=False)
    assert text(page, "answer") == (
        "The bill is 6.00 € from 2025-01-01 00:00 until 2025-01-01 04:00. The battery saves 6.00 € (50%)."
    )
    assert "With no battery, it would be 12.00 €" in text(page, "gain")


def test_the_saving_says_what_it_leaves_out(visit, site):
    battery = "capacity = '1kWh'\npower = '1kW'\nefficiency = '100%'\nwear = '3/kWh'\ninitial = '100%'\nfinal = '0%'"
    page = visit(site(f"[battery]\n{battery}"), java_script_enabled=False)
    assert text(page, "answer").endswith("The battery saves 5.00 € before its wear, but ends with 1.0 kWh less in it.")


def test_prices_flows_and_level_share_one_time_axis(visit, trader):
    page = visit(trader)
    levels = {label["text"]: label["y"] for label in labels(page, "map")}
    assert [name for name in levels if name in PLOTS] == PLOTS
    assert written(page, "map").count("01:00") == 1

    # Just above zero, the grid supplies the cheap hours and the battery the dear ones.
    height = page.locator("#map").bounding_box()["height"]
    above_zero = (levels["power (kW)"] + 100) / height
    found = [colours(page, "map", left, above_zero, 0.05, 0.01) for left in (0.1, 0.35, 0.6, 0.85)]
    assert [(GRID in each, BATTERY in each) for each in found] == [(True, False), (False, True)] * 2

    page.mouse.move(*point(page, 0.4, 0.5))
    assert text(page, "readout").splitlines() == [
        "2025-01-01 01:00 (step 2)",
        "price 5 €/kWh",
        "demand 1 kW",
        "neither buys nor sells",
        "battery delivers 1 kW (follow)",
        "level after: 0 kWh",
        "saved so far: 4.00 €",
    ]


def test_it_says_how_it_was_made_with_no_path_and_no_text_that_was_passed_over(visit, trader, tmp_path):
    page = visit(trader)
    assert text(page, "files") == "site.toml t.csv"
    assert page.locator("#options code").all_inner_texts() == [
        'prices = "t.csv", sell = "prices", demand = "1kW"',
        'capacity = "1kWh", power = "1kW", efficiency = "100%"',
    ]
    assert [word for word in ["secret", tmp_path.name] if word in trader.path.read_text()] == []


def test_a_load_keeps_its_name_as_text_and_has_its_switching_times(visit, site):
    page = visit(site("[[load]]\nname = '</script><b>car'\npower = '2kW'\nenergy = '3kWh'"))
    assert [list(row.values()) for row in rows(page, "loads")] == [
        ["</script><b>car", "Wed 01 Jan 00:00–01:00"],
        ["</script><b>car", "Wed 01 Jan 02:00–02:30"],
    ]
    assert "battery" not in " ".join([text(page, "answer"), *written(page, "map")])
    assert not page.is_visible("#runs")


def test_the_runs_add_up_to_the_bill_and_can_be_chosen(visit, home):
    page = visit(home)
    bills = [float(row["Bill (€)"]) for row in rows(page, "runs")]
    assert sum(bills) == pytest.approx(float(home.plan["bill"]), abs=0.005 * len(bills))
    assert not page.is_visible("#calendar")
    page.press("#runs tbody button", "Enter")
    assert is_on_screen(page, "#chosen")
    assert focused(page) == "map"


def test_a_year_has_a_calendar_and_its_best_day_is_one_click_away(visit, year):
    page = visit(year)
    assert page.locator("#calendar").bounding_box()["height"] < 800
    assert {"2025-07-01", "12:00", "bill (€)"} <= set(written(page, "calendar"))

    bills = {}
    for step in year.plan["steps"]:
        bills[step["time"][:10]] = bills.get(step["time"][:10], 0) + step["cost"]
    best = min(bills, key=bills.get)
    page.click("#periods th >> text=Saves")
    page.click("#periods tbody button")
    assert text(page, "chosen-caption").startswith(f"{best}: bill {bills[best]:.2f} €")


def test_it_fits_a_phone_and_follows_dark_mode(visit, home, year):
    for made in [home, year]:
        page = visit(made, width=360, has_touch=True, color_scheme="dark")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert (0x14, 0x17, 0x1C) in colours(page, "map", 0, 0, 0.05, 0.01)
        page.tap("#map")
        assert is_on_screen(page, "#readout")


@pytest.mark.parametrize("landscape", [False, True])
def test_it_prints_light_with_the_chart_under_the_answer(visit, home, landscape):
    page = visit(home, color_scheme="dark")
    dark = drawing(page, "map")
    page.evaluate("addEventListener('beforeprint', () => { printed = document.getElementById('map').toDataURL() })")
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(landscape=landscape))).pages]
    assert page.evaluate("printed") != dark
    assert "The bill is" in sheets[0]
    assert "buying price" in sheets[0], "the chart's legend"
    assert "Planner" in sheets[-1]
