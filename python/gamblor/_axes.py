"""What the plots of a plan and of a dispatch share: the calendar, the time axis and the legend.

This module imports matplotlib, so it is itself imported late.
"""

import math
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import ticker
from mpl_toolkits.axes_grid1 import make_axes_locatable

from ._values import Array

BLUE = "#1f68b0"
PALE_BLUE = "#dcebf8"
GREY = "#c3c9d3"
VERMILION = "#d55e00"

#: Part of the JSON that `gamblor::write::sketch` or `dispatch_sketch` writes.
Sketch = dict[str, Any]


def new_axes(height: float, layout: str = "tight") -> Any:
    """Only the tight layout leaves room for the labels of axes that are split off later."""
    return plt.figure(figsize=(10, height), layout=layout).add_subplot()


def calendar_height(calendar: Sketch) -> float:
    return min(2.5 + len(calendar["rows"]) / 6, 10)


def bar_height(calendar: Sketch) -> float:
    """How much of its row a mark or a bar takes."""
    return 0.4 if len(calendar["rows"]) <= 60 else 1


def unpack(figures: str) -> Array:
    """Figures between commas. An empty one is NaN."""
    return np.array([float(text or "nan") for text in figures.split(",")])


def draw_calendar(ax: Any, calendar: Sketch, colour_map: str, value_name: str) -> tuple[Any, Any]:
    """Draws a row for each period. It gives the image, and axes beside it for the periods' totals."""
    rows = calendar["rows"]
    slots = len(calendar["slotNames"])
    cells = unpack(calendar["values"]).reshape(len(rows), slots)
    image = draw_heat(ax, cells, cells, colour_map, (0, slots, len(rows) - 0.5, -0.5))
    ticks = calendar["ticks"][:: math.ceil(len(calendar["ticks"]) / 8) or 1]
    ax.set_xticks([at for at, _ in ticks], [name for _, name in ticks])
    ax.set_yticks(calendar["labelled"], [plain(rows[at]["name"]) for at in calendar["labelled"]])
    ax.set(xlim=(0, slots), ylim=(len(rows) - 0.5, -0.5))
    if calendar["leftOut"]:
        ax.set_ylabel(f"the first {len(rows)} of {len(rows) + calendar['leftOut']} {calendar['noun']}s")

    divider = make_axes_locatable(ax)
    ax.figure.colorbar(image, cax=divider.append_axes("right", 0.15, pad=0.1), label=value_name, extend="both")
    beside = divider.append_axes("right", "50%", pad=0.9, sharey=ax)
    beside.tick_params(labelleft=False)
    return image, beside


def draw_totals(
    ax: Any, totals: list[float], baselines: list[float], baseline_name: str, height: float, *, minimize: bool = True
) -> None:
    """A bar for each total, over one for its baseline if there are any."""
    if baselines:
        # Of two bars as thick as each other, the shorter must be in front.
        layer = 2 if height == 1 and not minimize else 0.5
        ax.barh(range(len(totals)), baselines, min(2 * height, 1), color=GREY, label=baseline_name, zorder=layer)
    ax.barh(range(len(totals)), totals, height, color=BLUE, label="this plan")
    add_legend(ax)


def draw_heat(ax: Any, cells: Array, seen: Array, colour_map: str, extent: tuple[float, ...]) -> Any:
    """The colours leave out the highest and lowest percent of what is `seen`, which would wash out the rest."""
    low, high = np.nanpercentile(seen, [1, 99]) if np.isfinite(seen).any() else (0, 1)
    colours = plt.get_cmap(colour_map).with_extremes(bad="white")
    return ax.imshow(cells, colours, aspect="auto", interpolation="nearest", extent=extent, vmin=low, vmax=high)


def add_legend(ax: Any) -> None:
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=6, frameon=False, borderaxespad=0)


def name_steps(ax: Any, steps: int, label_of: Callable[[int], str], *, are_times: bool) -> None:
    """Labels an axis on which step n lies between n − 0.5 and n + 0.5."""

    def label(at: float, _: object) -> str:
        step = math.ceil(at)
        text = label_of(step) if 0 <= step < steps else ""
        return text.replace("T", "\n").replace(" ", "\n") if are_times else plain(text)

    def mark_times(_: object) -> None:
        """A time stands where its step begins. These strides fall on the same hours of each day."""
        least = np.ptp(ax.get_xlim()) / 7
        stride = next((stride for stride in (1, 2, 3, 6, 12) if stride >= least), 24 * math.ceil(least / 24))
        ax.xaxis.set_major_locator(ticker.MultipleLocator(stride, offset=-0.5))

    ax.xaxis.set_major_locator(ticker.MaxNLocator(7, integer=True, min_n_ticks=1))
    ax.xaxis.set_major_formatter(label)
    if are_times:
        mark_times(ax)
        ax.callbacks.connect("xlim_changed", mark_times)


def in_unit(name: str, unit: str | None) -> str:
    return plain(f"{name} ({unit})") if unit else name


def plain(text: str) -> str:
    """matplotlib would read the text between two dollar signs as a formula, and has no glyph for an isolate."""
    return text.replace("$", r"\$").replace("\u2068", "").replace("\u2069", "")
