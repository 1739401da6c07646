"""What `Plan.plot` and `Dispatch.plot` draw."""

import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import gamblor

pytestmark = pytest.mark.filterwarnings("ignore::gamblor.Note")


def drawn(plan, **options):
    ax = plan.plot(Figure().add_subplot(), **options)
    ax.figure.savefig(io.BytesIO())
    return ax


def hourly(prices, start="2025-01-01", tz=None):
    hours = pd.date_range(start, periods=len(prices), freq="h", tz=tz)
    return pd.DataFrame({"price [$/kWh]": prices}, hours)


def widths(bars):
    return [bar.get_width() for bar in bars]


def test_one_place_is_a_line_with_the_played_steps_shaded():
    ax = drawn(gamblor.plan([[30], [40], [5], [6]], minimize=True, quota=2))
    line, played = (line.get_ydata()[::2] for line in ax.lines)
    np.testing.assert_array_equal([line, played], [[30, 40, 5, 6], [np.nan, np.nan, 5, 6]])
    (shade,) = ax.collections[0].get_paths()
    assert set(shade.vertices[:, 0]) == {1.5, 3.5}
    assert ax.figure.axes == [ax]


def test_the_power_is_beneath_the_line():
    ax = drawn(gamblor.plan(hourly([0.3, 0.1, 0.2, 0.4]), minimize=True, energy="10kWh", power="7kW"))
    beneath = ax.figure.axes[1]
    power = beneath.patches[0].get_data()
    assert list(power.values) == [0, 7, 0]
    assert list(power.edges) == pytest.approx([-0.5, 0.5, 1.5 + 3 / 7, 3.5], abs=1 / 3600), "the last 3 kWh take 3/7 h"
    assert ax.collections[0].get_paths()[0].vertices[:, 0].max() == power.edges[2]
    assert (ax.get_title("left"), ax.get_ylabel()) == (r"total 1.30 \$", r"cost (\$/kWh)")
    assert beneath.get_ylabel() == "power (kW)"
    times = {label.get_text(): label.get_position()[0] for label in beneath.get_xticklabels()}
    assert times["2025-01-01\n01:00"] == 0.5, "a time is where its step begins"


def test_the_played_line_breaks_where_the_load_is_off_within_a_step():
    ax = drawn(gamblor.plan(hourly([0.1, 0.3, 0.1]), minimize=True, energy="5kWh", power="2kW"))
    np.testing.assert_array_equal(ax.lines[1].get_xdata(), [-0.5, 0.5, 0.5, 1, np.nan, 1.5, 2.5])


def test_periods_are_a_calendar_with_their_totals_beside_playing_at_once():
    ax = drawn(gamblor.plan([[1], [2], [3], [9], [8], [7]], minimize=True, per=3, quota=1))
    np.testing.assert_array_equal(ax.images[0].get_array(), [[1, 2, 3], [9, 8, 7]])
    assert [(bar.get_center()[1], bar.get_x(), bar.get_width()) for bar in ax.patches] == [(0, 0, 1), (1, 2, 1)]
    assert [widths(bars) for bars in ax.figure.axes[-1].containers] == [[1, 9], [1, 7]]


def test_the_calendar_keeps_to_the_wall_clock_when_it_changes():
    prices = hourly(np.zeros(3 * 24 - 7), "2025-03-29 06:00", "Europe/Berlin")
    prices.iloc[:, 0] = abs(prices.index.hour - 12.0)
    ax = drawn(gamblor.plan(prices, minimize=True, per="day", quota=1, from_="2025-03-29 06:00"))
    assert [bar.get_x() for bar in ax.patches] == [12, 12, 12]
    assert np.argwhere(ax.images[0].get_array().mask).tolist() == [*([0, hour] for hour in range(6)), [1, 2]]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["2025-03-29", "2025-03-30", "2025-03-31"]


def test_each_kind_can_be_asked_for_or_is_refused_with_the_reason():
    schedule = gamblor.plan(np.eye(4), per=2)
    assert len(drawn(schedule, kind="lines").lines) == 8
    np.testing.assert_array_equal(drawn(schedule, kind="map").images[0].get_array(), np.eye(4))
    for kind, reason in [("calendar", "`per`"), ("lines", "11 places"), ("pie", '"calendar", "lines", "map"')]:
        with pytest.raises(gamblor.InputError, match=reason):
            drawn(gamblor.plan(np.eye(11)), kind=kind)


@pytest.mark.parametrize("kind", ["calendar", "lines", "map"])
def test_a_plan_that_plays_nothing_is_drawn(kind):
    assert drawn(gamblor.plan([[-1], [-1]], per=1), kind=kind).get_title("left") == "total 0"


def trading(prices):
    return gamblor.dispatch(hourly(prices).iloc[:, 0], capacity="1kWh", power="1kW", efficiency="100%")


def test_a_dispatch_has_its_prices_above_its_flows_and_its_level_beneath():
    ax = drawn(trading([1.0, 5.0, 2.0, 4.0]))
    _, prices, level = ax.figure.axes
    assert list(prices.patches[0].get_data().values) == [1, 5, 2, 4]
    supplied = {patch.get_label(): patch.get_data() for patch in ax.patches if patch.get_label()}
    assert {name: list(steps.values - steps.baseline) for name, steps in supplied.items()} == {
        "battery": [0, 1, 0, 1],
        "grid": [1, 0, 1, 0],
    }
    assert list(level.lines[0].get_ydata()) == [0, 1, 0, 1, 0]
    assert prices.get_title("left") == r"bill -6.00 \$"


def test_a_long_dispatch_is_a_calendar_with_the_bill_of_each_day():
    ax = drawn(trading(np.tile([1.0] * 23 + [3.0], 32)))
    assert ax.images[0].get_array()[:, 23].tolist() == [-1] * 32
    assert [widths(bars) for bars in ax.figure.axes[-1].containers] == [[0] * 32, [-2] * 32]
    with pytest.raises(gamblor.InputError, match="a week"):
        drawn(trading([1.0, 5.0]), kind="calendar")


def test_a_dispatch_writes_its_report_over_no_other_file(tmp_path):
    page = tmp_path / "page.html"
    page.write_text("mine")
    with pytest.raises(gamblor.InputError, match="force"):
        trading([1.0, 5.0]).report(page)
    trading([1.0, 5.0]).report(page, force=True)
    assert "The battery saves 4.00 $." in page.read_text(encoding="utf-8")
