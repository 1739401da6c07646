"""The lists: each keeps its figures in sight, and takes the reader to what is chosen."""

import io
from decimal import Decimal

import pytest
from pypdf import PdfReader
from screen import focused, is_on_screen, rows, text

#: The left edge of each of these words, where it first occurs in an element.
LEFT_EDGES = """(node, words) => words.map(word => {
    const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().data.includes(word));
    const range = new Range();
    range.setStart(texts.currentNode, texts.currentNode.data.indexOf(word));
    range.setEnd(texts.currentNode, range.startOffset + word.length);
    return range.getBoundingClientRect().left;
})"""

#: The cells whose contents are wider than they are, or that lie beyond the right of the page.
SPILT = """cells => cells.filter(cell => {
    const contents = new Range();
    contents.selectNodeContents(cell);
    const right = Math.min(cell.getBoundingClientRect().right, document.documentElement.clientWidth);
    return contents.getBoundingClientRect().right > right + 1;
}).map(cell => cell.textContent)"""


@pytest.mark.parametrize("names", [("חיפה", "עכו"), ("دبي", "عمان")])
def test_right_to_left_names_keep_their_order(visit, report, tmp_path, names):
    first, second = names
    (tmp_path / "t.csv").write_text(f"step,{first},{second}\n1,9,0\n2,0,9\n")
    page = visit(report("plan", tmp_path / "t.csv", "--complete"))
    edges = page.eval_on_selector("#windows td.name", LEFT_EDGES, [first, "→", second, "1 move"])
    assert edges == sorted(edges)

    page.click("#stays button >> nth=0")
    edges = page.eval_on_selector("#chosen-caption", LEFT_EDGES, [first, ":", "step 1"])
    assert edges == sorted(edges)


@pytest.fixture(scope="module")
def long_names(report, tmp_path_factory):
    names = [f"{'Donaudampfschifffahrtsgesellschaft' * 5}{end}" for end in "AB"]
    table = tmp_path_factory.mktemp("names") / "t.csv"
    cells = "".join(f"2025-01-01 0{hour}:00,{hour % 2}000.25,{1 - hour % 2}000.25\n" for hour in range(4))
    table.write_text(f"time,{','.join(names)}\n{cells}")
    return report("plan", table, "--complete", "--tz", "Europe/Berlin", "--move-cost", 1, "--length", 2, "--windows", 2)


def test_no_name_covers_a_figure_and_no_width_hides_a_total(visit, long_names):
    page = visit(long_names)
    for width in [360, 710, 800, 920, 1280]:
        page.set_viewport_size({"width": width, "height": 1000})
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.eval_on_selector_all(".list td", SPILT) == [], width
        assert page.eval_on_selector_all(".scroll", "all => all.every(box => box.scrollWidth <= box.clientWidth)")

    page.set_viewport_size({"width": 690, "height": 1000})
    page.emulate_media(media="print")
    assert page.eval_on_selector_all(".list td", SPILT) == []
    printed = "".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages)
    assert printed[printed.index("Stays") :].count("1000.25") == 3


def test_a_chosen_window_is_in_sight_marked_and_in_focus(visit, shifts):
    page = visit(shifts)
    page.set_viewport_size({"width": 1200, "height": 600})
    for index, window in enumerate(shifts.plan["windows"]):
        page.press(f"#windows button >> nth={index}", "Enter")
        assert is_on_screen(page, "#chosen")
        assert focused(page) == "map"
        assert text(page, "chosen-caption").startswith(f"Window {index + 1}: {window['from'].replace('T', ' ')} until")
        assert page.inner_text("#windows tr[aria-current] button") == str(index + 1)
        assert text(page, "readout").startswith(shifts.plan["route"][window["first"] - 1]["place"] + "\n")

    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.closest('tr').ariaCurrent") == "true"
    for _ in range(3):
        page.click("#zoom-window")
        assert is_on_screen(page, "#chosen")
        assert is_on_screen(page, "#zoom-window")


def test_december_is_a_few_keys_away(visit, nights):
    page = visit(nights)
    for key in ["Tab", "End", "PageUp", "Enter"]:
        page.keyboard.press(key)
    assert text(page, "chosen-caption").startswith("2024-12-01: 04:00–05:00; total 0.35 €")
    assert focused(page) == "map"
    assert is_on_screen(page, "#chosen")

    page.focus("#periods tbody button")
    for key in ["End", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    assert text(page, "chosen-caption").startswith("2024-12-29: ")
    assert page.locator("#periods tbody button[tabindex='0']").count() == 1


def test_periods_show_every_time_and_sort_and_the_headline_counts_those_passed_over(visit, report, tmp_path):
    def price(day, hour):
        return "" if day == 2 else [5, 0, 30, 7][day - 1] + hour % 2 * 100

    prices = "".join(f"2025-01-0{day} {hour:02}:00,{price(day, hour)}\n" for day in range(1, 5) for hour in range(24))
    (tmp_path / "t.csv").write_text(f"time,price [€/kWh]\n{prices}")
    page = visit(report("plan", tmp_path / "t.csv", "--minimize", "--per", "day", "--power", "1kW", "--quota", 12))
    assert text(page, "answer").endswith("over 3 days. 1 day was passed over.")
    assert rows(page, "periods")[0]["Runs"] == ", ".join(f"{hour:02}:00–{hour + 1:02}:00" for hour in range(0, 24, 2))

    for heading, totals in [("Total", [360, 84, 60, 0]), ("Total", [0, 60, 84, 360]), ("From", [60, 0, 360, 84])]:
        page.click(f"#periods th >> text={heading}")
        assert [Decimal(row["Total (€)"]) for row in rows(page, "periods")] == totals
