"""A plan drawn over its rewards. This module imports matplotlib, so it is itself imported late."""

import json
import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import patheffects, ticker
from mpl_toolkits.axes_grid1 import make_axes_locatable

from . import _native
from ._errors import InputError
from ._values import Array

#: No figure has the pixels for more.
MOST_STEPS = 10_000
MOST_PLACES = 500
#: Up to this many places are lines unless a map is asked for, as in the report. matplotlib has ten colours.
FEW_PLACES = 3
MOST_LINES = 10

BLUE, PALE_BLUE, GREY, VERMILION = "#1f68b0", "#dcebf8", "#c3c9d3", "#d55e00"

#: What `gamblor::write::sketch` writes.
Sketch = dict[str, Any]


def draw(plan: _native.Plan, table: _native.Table, kind: str | None, ax: Any) -> Any:
    if kind not in (None, "calendar", "lines", "map"):
        raise InputError(f'`kind` is {kind!r}, but must be "calendar", "lines", "map" or None')
    places = table.shape[1]
    sketch = json.loads(plan.sketch(kind in (None, "calendar")))
    kind = kind or ("calendar" if sketch["calendar"] else "lines" if places <= FEW_PLACES else "map")
    if kind == "calendar" and not sketch["calendar"]:
        raise InputError("a calendar needs several periods: plan with `per`")
    if kind == "lines" and places > MOST_LINES:
        raise InputError(f'{places} places are too many for lines, which take {MOST_LINES}: give `kind="map"`')

    if ax is None:
        rows = len(sketch["calendar"]["rows"]) if kind == "calendar" else places if kind == "map" else 12
        # Only the tight layout leaves room for the labels of axes that were split off.
        layout = "constrained" if kind == "map" else "tight"
        ax = plt.figure(figsize=(10, min(2.5 + rows / 6, 10 if kind == "calendar" else 7)), layout=layout).add_subplot()
    ax.set_title(_plain(f"total {sketch['total']}"), loc="left")
    if kind == "calendar":
        _calendar(ax, sketch)
    else:
        (_lines if kind == "lines" else _map)(ax, plan, table, sketch)
    return ax


def _sample(plan: _native.Plan, steps: int) -> tuple[int, int, range]:
    """The first and last step in sight, and the steps to draw.

    It opens on the windows and as much again on either side, as three days of a year would be a hairline.
    """
    windows = plan.windows()
    first, last = (windows[0][0], windows[-1][1]) if windows else (0, steps - 1)
    margin = max(last + 1 - first, 48)
    first = max(first - margin, 0)
    last = min(last + margin, steps - 1)
    drawn = range(steps) if steps <= MOST_STEPS else range(first, last + 1, math.ceil((last + 1 - first) / MOST_STEPS))
    return first, last, drawn


def _edges(drawn: range) -> Array:
    """Both ends of each step, so that a stay of one step shows."""
    return np.add.outer(drawn, [-0.5, drawn.step - 0.5]).ravel()


def _map(ax: Any, plan: _native.Plan, table: _native.Table, sketch: Sketch) -> None:
    steps, places = table.shape
    (first, last, drawn) = _sample(plan, steps)
    stride = math.ceil(places / MOST_PLACES)
    cells = np.array([table.row(step, stride) for step in drawn])
    seen = cells[(np.array(drawn) >= first) & (np.array(drawn) <= last)]
    extent = (drawn[0] - 0.5, drawn[-1] + drawn.step - 0.5, cells.shape[1] * stride - 0.5, -0.5)
    image = _heat(ax, cells.T, seen, "cividis", extent)
    ax.figure.colorbar(image, ax=ax, label=_value_name(sketch), extend="both", pad=0.02)

    route = plan.route()
    y = np.where(route < 0, np.nan, route)[drawn].repeat(2)
    outline = [patheffects.withStroke(linewidth=4.5, foreground="white")]
    ax.plot(_edges(drawn), y, color=VERMILION, linewidth=1, linestyle=":", label="not playing")
    played = np.where(plan.playing()[drawn].repeat(2), y, np.nan)
    ax.plot(_edges(drawn), played, color=VERMILION, linewidth=2.5, path_effects=outline, label="playing")
    _legend(ax)
    ax.set(xlim=(first - 0.5, last + 0.5), ylim=(places - 0.5, -0.5))
    _name_steps(ax, table)
    ax.yaxis.set(major_locator=ticker.MaxNLocator(30, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_formatter(lambda at, _: _place_name(table, int(at)) if 0 <= at < places else "")


def _lines(ax: Any, plan: _native.Plan, table: _native.Table, sketch: Sketch) -> None:
    steps = table.shape[0]
    first, last, drawn = _sample(plan, steps)
    cells = np.array([table.row(step, 1) for step in drawn])
    played_at = np.where(plan.playing(), plan.route(), -1)[drawn]
    for place, rewards in enumerate(cells.T):
        ax.plot(_edges(drawn), rewards.repeat(2), color=f"C{place}", linewidth=1, label=_place_name(table, place))
        ax.plot(_edges(drawn), np.where(played_at == place, rewards, np.nan).repeat(2), color=f"C{place}", linewidth=3)
    spans = [(start - 0.5, end + 1 - start) for start, end in plan.windows()]
    ax.broken_barh(spans, (0, 1), transform=ax.get_xaxis_transform(), color=PALE_BLUE, linewidth=0, label="playing")
    _legend(ax)
    ax.set(xlim=(first - 0.5, last + 0.5), ylabel=_value_name(sketch))
    seen = cells[(np.array(drawn) >= first) & (np.array(drawn) <= last)]
    if np.isfinite(seen).any():
        low = np.nanmin(seen)
        high = np.nanmax(seen)
        margin = (high - low or abs(high) or 1) / 20
        ax.set_ylim(low - margin, high + margin)
    _name_steps(ax, table)

    if gauge := sketch["gauge"]:
        changes, readings = zip(*sketch["readings"], strict=True)
        beneath = make_axes_locatable(ax).append_axes("bottom", "25%", pad=0.1, sharex=ax)
        beneath.stairs(readings, np.array([*changes, steps]) - 0.5, fill=True, color=BLUE)
        beneath.set_ylabel(_in_unit(gauge["name"], gauge["unit"]))
        ax.tick_params(labelbottom=False)


def _calendar(ax: Any, sketch: Sketch) -> None:
    calendar = sketch["calendar"]
    marking = sketch["marking"]
    rows = calendar["rows"]
    slots = len(calendar["slotNames"])
    cells = np.array([float(text or "nan") for text in calendar["rewards"].split(",")]).reshape(len(rows), slots)
    image = _heat(ax, cells, cells, "Oranges" if sketch["minimize"] else "Blues", (0, slots, len(rows) - 0.5, -0.5))
    image.set_alpha(0.7)
    height = 0.4 if len(rows) <= 60 else 1
    row, first, end = np.reshape(marking["played"], (-1, 3)).T
    ax.barh(row, end - first, height, first, color="black", label="playing")
    _legend(ax)
    ticks = calendar["ticks"][:: math.ceil(len(calendar["ticks"]) / 8) or 1]
    ax.set_xticks([at for at, _ in ticks], [name for _, name in ticks])
    ax.set_yticks(calendar["labelled"], [_plain(rows[at]["name"]) for at in calendar["labelled"]])
    ax.set(xlim=(0, slots), ylim=(len(rows) - 0.5, -0.5))
    if calendar["leftOut"]:
        ax.set_ylabel(f"the first {len(rows)} of {len(rows) + calendar['leftOut']} {calendar['noun']}s")

    divider = make_axes_locatable(ax)
    ax.figure.colorbar(image, cax=divider.append_axes("right", 0.15, pad=0.1), label=_value_name(sketch), extend="both")
    beside = divider.append_axes("right", "50%", pad=0.9, sharey=ax)
    if rows[0]["atOnce"] is not None:
        at_once = [float(row["atOnce"]) for row in rows]
        # Of two bars as high as each other, the shorter must be in front.
        layer = 2 if height == 1 and not sketch["minimize"] else 0.5
        beside.barh(range(len(rows)), at_once, min(2 * height, 1), color=GREY, label="at once", zorder=layer)
    totals = [float(total) for total, *_ in marking["rows"]]
    beside.barh(range(len(rows)), totals, height, color=BLUE, label="this plan")
    beside.set_xlabel(_in_unit("total", sketch["unit"]))
    beside.tick_params(labelleft=False)
    _legend(beside)


def _heat(ax: Any, cells: Array, seen: Array, colour_map: str, extent: tuple[float, ...]) -> Any:
    """The colours leave out the highest and lowest percent of what is `seen`, which would wash out the rest."""
    low, high = np.nanpercentile(seen, [1, 99]) if np.isfinite(seen).any() else (0, 1)
    colours = plt.get_cmap(colour_map).with_extremes(bad="white")
    return ax.imshow(cells, colours, aspect="auto", interpolation="nearest", extent=extent, vmin=low, vmax=high)


def _legend(ax: Any) -> None:
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=4, frameon=False, borderaxespad=0)


def _name_steps(ax: Any, table: _native.Table) -> None:
    def label(at: float, _: object) -> str:
        step = math.ceil(at)
        text = (table.label(step) or str(step)) if 0 <= step < table.shape[0] else ""
        return text.replace("T", "\n") if table.until else _plain(text)

    def mark_times(_: object) -> None:
        """A time is where its step begins. These strides fall on the same hours of each day."""
        least = np.ptp(ax.get_xlim()) / 7
        stride = next((stride for stride in (1, 2, 3, 6, 12) if stride >= least), 24 * math.ceil(least / 24))
        ax.xaxis.set_major_locator(ticker.MultipleLocator(stride, offset=-0.5))

    ax.xaxis.set_major_locator(ticker.MaxNLocator(7, integer=True, min_n_ticks=1))
    ax.xaxis.set_major_formatter(label)
    if table.until:
        mark_times(ax)
        ax.callbacks.connect("xlim_changed", mark_times)


def _place_name(table: _native.Table, place: int) -> str:
    return _plain(table.names([place])[0].split(" [")[0])


def _value_name(sketch: Sketch) -> str:
    return _in_unit("cost" if sketch["minimize"] else "reward", sketch["reward_unit"])


def _in_unit(name: str, unit: str | None) -> str:
    return _plain(f"{name} ({unit})") if unit else name


def _plain(text: str) -> str:
    """matplotlib would read the text between two dollar signs as a formula."""
    return text.replace("$", r"\$")
