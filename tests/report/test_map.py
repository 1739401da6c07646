"""Looking around the map, on every kind of screen."""

import re

from screen import colours, drawing, is_on_screen, point, rows, text

FORTNIGHT = "2025-05-05 00:00 to 2025-05-18 23:00"


def steps_in_sight(page):
    return tuple(map(int, re.findall(r"\d+", text(page, "range"))))


def test_the_buttons_zoom_to_an_hour_and_back(visit, regions):
    page = visit(regions)
    assert text(page, "range") == FORTNIGHT
    whole = drawing(page, "map")

    page.click("#zoom-window")
    first, last = text(page, "range").split(" to ")
    window = regions.plan["windows"][0]
    assert "2025-05-05 00:00" < first < window["from"].replace("T", " ") < window["until"].replace("T", " ") < last
    while page.is_enabled("#zoom-in"):
        page.click("#zoom-in")
    first, last = (int(time[11:13]) for time in text(page, "range").split(" to "))
    assert (last - first) % 24 <= 4

    page.click("#zoom-all")
    assert (text(page, "range"), drawing(page, "map")) == (FORTNIGHT, whole)


def test_the_pointer_zooms_about_itself_and_pans(visit, puzzle):
    page = visit(puzzle)
    page.mouse.move(*point(page, 0.5, 0.5))
    cell = text(page, "readout")
    page.keyboard.down("Control")
    page.mouse.wheel(0, -150)
    page.keyboard.up("Control")
    page.wait_for_selector("#zoom-out[aria-disabled=false]")
    assert text(page, "readout") == cell

    first, last = steps_in_sight(page)
    page.mouse.down()
    page.mouse.move(*point(page, 0.3, 0.5))
    page.mouse.up()
    assert 1 < first < steps_in_sight(page)[0]
    assert last < steps_in_sight(page)[1]


def test_hover_shows_the_cell_under_the_pointer(visit, puzzle):
    page = visit(puzzle)
    page.mouse.move(*point(page, 0.985, 0.5))
    assert text(page, "readout") == "5\nstep 30\nreward 30\nregret 0\non the route, playing; total so far 1745"
    page.mouse.move(0, 0)
    assert not page.is_visible("#readout")


def test_keys_zoom_and_keep_the_chosen_cell_in_sight(visit, puzzle):
    page = visit(puzzle)
    page.focus("#map")
    for key in ["+", "+", "End"]:
        page.keyboard.press(key)
    assert steps_in_sight(page) == (23, 30)
    assert "step 30" in text(page, "readout")
    assert text(page, "whereabouts").startswith("On step 23:"), "the slider follows the map"


def test_the_switch_draws_regret(visit, puzzle):
    page = visit(puzzle)
    rewards = drawing(page, "map")
    page.click("#show-regret")
    assert page.get_attribute("#show-regret", "aria-pressed") == "true"
    assert (text(page, "scale-low"), text(page, "closed-meaning")) == ("0", "no legal route")
    assert all(blue >= green for _, green, blue in colours(page, "map", 0.5, 0.1, 0.4, 0.7)), "no orange is left"
    page.click("#show-rewards")
    assert drawing(page, "map") == rewards


def test_a_closed_cell_is_striped_and_zero_is_plain(visit, report, tmp_path):
    (tmp_path / "t.csv").write_text("step,A,B\n1,5,0\n2,5,\n")
    page = visit(report("plan", tmp_path / "t.csv", "--complete"))
    page.click("#show-rewards")
    assert len(colours(page, "map", 0.1, 0.55, 0.1, 0.15)) == 1
    assert len(colours(page, "map", 0.6, 0.55, 0.1, 0.15)) > 1


def test_a_phone_can_tap_and_pinch_and_need_not_scroll_sideways(visit, puzzle, regions):
    for report in [regions, puzzle]:
        page = visit(report, width=360, has_touch=True, is_mobile=True)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    x, y = point(page, 0.55, 0.5)
    page.touchscreen.tap(x, y)
    assert "reward" in text(page, "readout")

    touch = page.context.new_cdp_session(page)
    for kind, apart in [("touchStart", 20), ("touchMove", 40), ("touchMove", 80)]:
        fingers = [{"x": x - apart, "y": y}, {"x": x + apart, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_selector("#zoom-out[aria-disabled=false]")


def test_plus_zooms_where_the_reader_is_and_keeps_the_focus(visit, regions):
    page = visit(regions)
    page.focus("#zoom-in")
    page.keyboard.press("Enter")
    assert text(page, "range") == "2025-05-08 12:00 to 2025-05-15 11:00"
    for _ in range(9):
        page.keyboard.press("Enter")
    assert not page.is_enabled("#zoom-in")
    assert page.evaluate("document.activeElement.id") == "zoom-in"


def test_the_slider_follows_and_each_plan_begins_at_its_first_window(visit, shifts):
    def is_at(window):
        return f"(step {window['first']})" in text(page, "whereabouts")

    page = visit(shifts)
    for window in shifts.plan["windows"][:2]:
        page.click("#zoom-window")
        assert is_at(window)
    page.click("#windows button >> nth=3")
    assert is_at(shifts.plan["windows"][3])
    page.click("#stays button >> nth=20")
    assert text(page, "whereabouts").startswith(f"On {rows(page, 'stays')[20]['From']} ")

    page.click("text=Alternative 1")
    page.click("#zoom-window")
    assert is_at(shifts.plan["alternatives"][0]["windows"][0])


def test_the_page_scrolls_after_the_arrow_keys(visit, shifts):
    page = visit(shifts)
    page.set_viewport_size({"width": 1200, "height": 500})
    page.focus("#map")
    for key in ["ArrowDown", "ArrowUp"]:
        for _ in range(82):
            page.keyboard.press(key)
        for part in ["#cursor", "#readout"]:
            box = page.locator(part).bounding_box()
            assert 0 <= round(box["y"]) <= 501 - box["height"]


def test_the_box_of_figures_keeps_within_the_screen(visit, shifts):
    page = visit(shifts, width=420)
    page.set_viewport_size({"width": 420, "height": 400})
    page.evaluate("scrollTo(0, document.getElementById('map').getBoundingClientRect().top + 300)")
    for x, y in [(400, 395), (100, 395), (250, 200), (400, 130)]:
        page.mouse.move(x, y)
        assert is_on_screen(page, "#readout"), (x, y)


def test_on_touch_the_box_of_figures_goes_after_a_drag_or_another_plan(visit, regions):
    page = visit(regions, width=390, has_touch=True, is_mobile=True)
    page.tap("#zoom-in")
    page.tap("#map")
    assert page.is_visible("#readout")

    before = text(page, "range")
    x, y = point(page, 0.7, 0.5)
    touch = page.context.new_cdp_session(page)
    for kind, shifts in [("touchStart", [0]), ("touchMove", [30]), ("touchMove", [60]), ("touchEnd", [])]:
        fingers = [{"x": x - shift, "y": y} for shift in shifts]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_selector("#readout", state="hidden")
    assert text(page, "range") != before

    page.tap("#map")
    page.dispatch_event("text=Alternative 1", "click")  # As in Safari, where a tapped button does not take the focus.
    assert text(page, "readout") == ""
