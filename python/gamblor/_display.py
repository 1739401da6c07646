"""A plan as a frame, and as a notebook shows it."""

from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import Any

import numpy as np

from . import _times
from ._values import Array

#: A longer list of stays shows this many from each end.
SHOWN = 8


def pandas_frame(columns: dict[str, Any], index: Any) -> Any:
    import pandas as pd

    frame = pd.DataFrame(columns | {"place": pd.Series(columns["place"], dtype=object).convert_dtypes()})
    frame["window"] = pd.array(columns["window"], "Int64")
    return frame if index is None else frame.set_axis(index)


def polars_frame(columns: dict[str, Any], steps: Any, labels: list[str] | None, zone: str | None) -> Any:
    """`labels` stand in place of `steps` when the rows had to be sorted or spaced out."""
    import polars as pl

    if labels is not None and not _times.are_dates(labels):
        steps = pl.Series(labels)
    elif labels is not None:
        steps = pl.Series(_times.instants(labels))
        if _times.has_offset(labels[0]):
            steps = steps.dt.replace_time_zone("UTC")
            # polars has no zone for an offset such as +05:30.
            with suppress(pl.exceptions.ComputeError):
                steps = steps.dt.convert_time_zone(zone or "UTC")
    frame = pl.DataFrame(columns, schema_overrides={"window": pl.Int64})
    return frame if steps is None else frame.insert_column(1, steps.alias("time"))


def html(
    total: float,
    route: Array,
    windows: list[tuple[int, int]],
    label: Callable[[int], str],
    name: Callable[[int], Any],
) -> str:
    """The total, and the stays within the windows."""
    window_at = np.full(len(route), -1)
    for number, (first, last) in enumerate(windows):
        window_at[first : last + 1] = number
    firsts = np.flatnonzero(np.diff(route, prepend=-2) | np.diff(window_at, prepend=-2))
    stays = np.column_stack([firsts, [*firsts[1:] - 1, len(route) - 1]])[window_at[firsts] >= 0]

    def row(cells: list[Any], tag: str = "td") -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    def stay(first: int, last: int) -> str:
        place = "in transit" if route[first] < 0 else name(int(route[first]))
        return row([window_at[first], place, label(first), label(last), last + 1 - first])

    rows = [stay(*ends) for ends in stays[: 2 * SHOWN].tolist()]
    if len(stays) > 2 * SHOWN:
        rows[SHOWN:] = [row(["…"] * 5), *(stay(*ends) for ends in stays[-SHOWN:].tolist())]
    header = row(["window", "place", "first", "last", "steps"], "th")
    played = f"playing {np.count_nonzero(window_at >= 0):,} of {len(route):,} steps"
    # Ten digits hide the rounding of a sum of floats, as in the text.
    figure = total if isinstance(total, int) else f"{total + 0.0:.10g}"
    table = f"<table><thead>{header}</thead><tbody>{''.join(rows)}</tbody></table>" if rows else ""
    return f"<div><p><strong>Total {figure}</strong>, {played}</p>{table}</div>"
