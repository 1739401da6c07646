"""On paper, from Chromium and from Firefox."""

import io
import os
import shutil
from itertools import groupby

import firefox
import numpy as np
import pytest
from pypdf import PdfReader
from screen import drawing


@pytest.fixture(scope="module")
def gecko(tmp_path_factory):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed: install it, or set FIREFOX to its path")
    with firefox.launch(program, tmp_path_factory.mktemp("profile")) as tab:
        yield tab
    assert tab.complaints == []


@pytest.fixture(params=["chromium", "firefox"])
def printed(request, visit):
    """Prints a report from a window of some width, and gives its pages."""

    def pages(report, width):
        if request.param == "firefox":
            tab = request.getfixturevalue("gecko")
            tab.open(report.path, width)
        else:
            tab = visit(report, width=width)
        return PdfReader(io.BytesIO(tab.pdf())).pages

    return pages


def lines(pages):
    found = (line.split() for page in pages for line in page.extract_text(extraction_mode="layout").splitlines())
    return [" ".join(words) for words in found if words]


@pytest.mark.parametrize("width", [390, 1280])
def test_every_section_and_stay_is_printed_down_to_the_last_line(printed, shifts, width):
    pages = printed(shifts, width)
    text = lines(pages)
    headings = [
        "Running total",
        "Windows",
        "Alternatives",
        "The route, step by step",
        "Stays",
        "How this plan was made",
    ]
    assert [line for line in text if line in headings] == headings
    assert text[-1].startswith("Planner gamblor ")

    stays = len(list(groupby(shifts.plan["route"], lambda entry: (entry["place"], entry["window"]))))
    assert sum("Stop " in line for line in text[text.index("Stays") :]) == stays > 30
    assert "playing" in " ".join(lines(pages[:1])), "the map and its legend share the first page with the answer"


def test_the_puzzle_is_printed_with_its_table(printed, puzzle):
    text = lines(printed(puzzle, 1280))
    assert any("1745" in line for line in text[text.index("The planner's own table") :])
    assert text[-1].startswith("Planner gamblor ")


def test_a_year_of_nights_is_printed_with_its_calendar_under_the_answer(printed, report):
    rules = "--tz Europe/Berlin --minimize --hours 18:00..07:00 --per day --energy 30kWh --power 7kW"
    year = report("plan", "examples/tariff-year.csv.gz", *rules.split())
    pages = printed(year, 1280)
    assert "this plan" in lines(pages[:1])[-1], "the calendar's legend"
    text = lines(pages)
    periods = text[text.index("Periods") : text.index("Windows")]
    assert sum(line[:4].isdigit() for line in periods) == len(year.plan["periods"]) > 360
    assert text[-1].startswith("Planner gamblor ")


def test_a_list_that_is_cut_says_where(visit, report, tmp_path):
    np.save(tmp_path / "flicker.npy", np.tile([[1, 0], [0, 1]], (1001, 1)))
    page = visit(report("plan", tmp_path / "flicker.npy"))
    page.emulate_media(media="print")
    assert page.locator("#stays tbody tr").last.is_visible()
    assert page.locator("#stays tbody tr").count() == 2000
    assert page.inner_text("#stays-more").startswith("The first 2000 of 2,002 rows")


def test_a_dark_screen_prints_light_and_is_dark_again(visit, regions):
    def printed_map(page):
        page.evaluate("addEventListener('beforeprint', () => { printed = document.getElementById('map').toDataURL() })")
        page.pdf()
        return page.evaluate("printed")

    page = visit(regions, color_scheme="dark")
    dark = drawing(page, "map")
    assert printed_map(page) == printed_map(visit(regions, width=500))
    assert drawing(page, "map") == dark != drawing(visit(regions), "map")


def test_firefox_draws_each_chart_and_fits_a_phone(gecko, three_regions):
    gecko.open(three_regions.path, 390)
    drawings = set()
    for button in ["show-lines", "show-rewards", "show-regret", "zoom-window"]:
        gecko.evaluate(f"document.getElementById('{button}').click()")
        drawings.add(gecko.evaluate("document.getElementById('map').toDataURL()"))
    assert len(drawings) == 4
    assert gecko.evaluate("document.documentElement.scrollWidth") <= 390


def test_landscape_keeps_the_calendar_whole_on_the_first_sheet_and_takes_no_more_sheets(visit, nights):
    page = visit(nights)
    portrait, landscape = (PdfReader(io.BytesIO(page.pdf(landscape=turned))).pages for turned in (False, True))
    texts = [sheet.extract_text() for sheet in landscape]
    assert "The best plan costs" in texts[0]
    assert "this plan" in texts[0], "the calendar's legend"
    assert len(landscape) < len(portrait)
    assert "".join(texts).count("04:00–05:00") == len(nights.plan["windows"])
