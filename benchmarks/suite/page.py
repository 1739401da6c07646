"""The results, as tables between the markers of docs/performance.md and the README."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from . import chart, machine

PAGE = machine.ROOT / "docs/performance.md"
README = machine.ROOT / "README.md"

#: The works that the README shows, by how their names begin.
HEADLINES = ("grid 256 × 256, 2,048 steps, i32, in", "384 states, 5,000 steps, uniform", "CTC", "4 hours", "a heat")


@dataclass
class Comparison:
    """Seconds for a peer, for gamblor, and for gamblor held to AVX2."""

    work: str
    peer: str
    theirs: float
    ours: float
    narrow: float | None
    #: Whether the peer only reads the input.
    is_floor: bool


@dataclass
class Speedup:
    work: str
    one: float
    two: float


@dataclass
class Results:
    speed: list[Comparison] = field(default_factory=list)
    threads: list[Speedup] = field(default_factory=list)
    dispatch: list[list[str]] = field(default_factory=list)
    scale: list[list[str]] = field(default_factory=list)
    counts: list[list[str]] = field(default_factory=list)
    growth: list[list[str]] = field(default_factory=list)
    #: Whole tables, by the name of their marker.
    printed: dict[str, str] = field(default_factory=dict)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×"


def faster_or_slower(speed_up: float) -> str:
    """`2.0× faster` for 2, and `2.0× slower` for a half."""
    return f"{times(speed_up)} faster" if speed_up >= 1 else f"{times(1 / speed_up)} slower"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([f"| {' | '.join(header)} |", "|---" * len(header) + "|", *lines]) if lines else ""


def _speed(comparisons: list[Comparison]) -> str:
    has_narrow = any(row.narrow for row in comparisons)
    header = ["work, on one core", "gamblor", "beside", "its time", "gamblor is"]
    rows = []
    last_work = None
    for row in comparisons:
        own = ["", ""] if row.work == last_work else [row.work, duration(row.ours)]
        cells = [*own, row.peer, duration(row.theirs), faster_or_slower(row.theirs / row.ours)]
        if has_narrow:
            cells.append(faster_or_slower(row.theirs / row.narrow) if row.narrow else "")
        rows.append(cells)
        last_work = row.work
    return _table([*header, "held to AVX2"] if has_narrow else header, rows)


def _threads(speedups: list[Speedup]) -> str:
    rows = ([row.work, duration(row.one), duration(row.two), faster_or_slower(row.one / row.two)] for row in speedups)
    return _table(["work", "one thread", "two", "two are"], rows)


def _hardware(rows_by_setup: dict[str, list[str]]) -> str:
    """Names the machine and the versions. If some rows had others, it says which rows."""
    usual = max(rows_by_setup, key=lambda setup: len(rows_by_setup[setup]))
    paragraphs = [f"Measured on {usual}."]
    for setup, rows in rows_by_setup.items():
        if setup != usual:
            names = ", ".join(f"`{row}`" for row in rows)
            paragraphs.append(f"Measured on {setup}: {names}.")
    return "\n\n".join(paragraphs)


def sections(results: Results) -> dict[str, str]:
    """The text for each marker's name."""
    texts = {
        "speed": _speed(results.speed),
        "threads": _threads(results.threads),
        "dispatch": _table(
            ["site, on one core", "gamblor", "its total", "beside", "its time", "its total", "gamblor is"],
            results.dispatch,
        ),
        "scale": _table(["work, whole process", "time", "peak memory"], results.scale),
        "counts": _table(["a year of prices, minimised", "time", "without the count", "ratio"], results.counts),
        "growth": _table(["what grows tenfold", "before", "after", "ratio"], results.growth),
        **results.printed,
    }
    return {name: text for name, text in texts.items() if text}


def _closest(comparisons: list[Comparison]) -> list[Comparison]:
    """For each work, the comparison with its fastest peer."""
    closest: dict[str, Comparison] = {}
    for row in comparisons:
        if not row.is_floor and (row.work not in closest or row.theirs < closest[row.work].theirs):
            closest[row.work] = row
    return list(closest.values())


def _replace(page: Path, blocks: dict[str, str]) -> None:
    """Replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`, or adds it at the end of the page."""
    text = page.read_text(encoding="utf-8")
    for name, section in blocks.items():
        block = f"<!-- {name} -->\n\n{section}\n\n<!-- /{name} -->"
        old = re.search(f"<!-- {name} -->.*?<!-- /{name} -->", text, re.DOTALL)
        text = text.replace(old[0], block) if old else f"{text}\n{block}\n"
    page.write_text(text, encoding="utf-8")


def _draw_chart(closest: list[Comparison]) -> str:
    """Writes the picture beside the page, and returns the Markdown that shows it."""
    bars = []
    for row in closest:
        speed_up = row.theirs / row.ours
        bars.append(chart.Bar(row.work, row.peer, speed_up, faster_or_slower(speed_up)))
    PAGE.with_suffix(".svg").write_text(chart.draw(bars), encoding="utf-8")
    return f"![gamblor's speed beside its closest peer; the table gives the figures]({PAGE.stem}.svg)"


def rewrite(results: Results, rows_by_setup: dict[str, list[str]]) -> None:
    closest = _closest(results.speed)
    _replace(PAGE, {"hardware": _hardware(rows_by_setup), "chart": _draw_chart(closest), **sections(results)})
    headlines = (
        [row.work, duration(row.ours), row.peer, faster_or_slower(row.theirs / row.ours)]
        for row in closest
        if row.work.startswith(HEADLINES)
    )
    _replace(README, {"speed": _table(["work", "gamblor", "closest peer", "gamblor is"], headlines)})
