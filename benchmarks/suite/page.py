"""The results, as tables between the markers of docs/performance.md and the README."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from . import chart, machine

PAGE, README = machine.ROOT / "docs/performance.md", machine.ROOT / "README.md"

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
    scale: list[list[str]] = field(default_factory=list)
    counts: list[list[str]] = field(default_factory=list)
    growth: list[list[str]] = field(default_factory=list)
    printed: dict[str, str] = field(default_factory=dict)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([f"| {' | '.join(header)} |", "|---" * len(header) + "|", *lines]) if lines else ""


def _speed(comparisons: list[Comparison]) -> str:
    rows = []
    for index, row in enumerate(comparisons):
        again = index > 0 and comparisons[index - 1].work == row.work
        ours = [row.ours, row.narrow] if row.narrow else [row.ours]
        own = ["" if again else cell for cell in (row.work, *map(duration, ours))]
        ratios = [times(row.theirs / seconds) for seconds in ours]
        rows.append([*own, row.peer, duration(row.theirs), *ratios])
    header = ["work, on one core", "gamblor", "beside", "its time", "speed-up"]
    if any(row.narrow for row in comparisons):
        header = [header[0], machine.vectors(), "AVX2", *header[2:], "with AVX2"]
    return _table(header, rows)


def sections(results: Results) -> dict[str, str]:
    """The text for each marker's name."""
    threads = ([row.work, duration(row.one), duration(row.two), times(row.one / row.two)] for row in results.threads)
    texts = {
        "hardware": machine.description(),
        "speed": _speed(results.speed),
        "threads": _table(["work", "one thread", "two", "speed-up"], threads),
        "scale": _table(["work, whole process", "time", "peak memory"], results.scale),
        "counts": _table(["a year of prices, minimised", "time", "without the count", "ratio"], results.counts),
        "growth": _table(["what grows tenfold", "before", "after", "ratio"], results.growth),
        **results.printed,
    }
    return {name: text for name, text in texts.items() if text}


def _closest(comparisons: list[Comparison]) -> list[Comparison]:
    """For each work, the comparison with its fastest peer."""
    rivals = [row for row in comparisons if not row.is_floor]
    return [row for row in rivals if row.theirs == min(its.theirs for its in rivals if its.work == row.work)]


def _replace(page: Path, blocks: dict[str, str]) -> None:
    """Replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`, or adds it at the end of the page."""
    text = page.read_text(encoding="utf-8")
    for name, section in blocks.items():
        block = f"<!-- {name} -->\n\n{section}\n\n<!-- /{name} -->"
        old = re.search(f"<!-- {name} -->.*?<!-- /{name} -->", text, re.DOTALL)
        text = text.replace(old[0], block) if old else f"{text}\n{block}\n"
    page.write_text(text, encoding="utf-8")


def rewrite(results: Results) -> None:
    closest = _closest(results.speed)
    bars = [chart.Bar(row.work, row.peer, row.theirs / row.ours, times(row.theirs / row.ours)) for row in closest]
    PAGE.with_suffix(".svg").write_text(chart.draw(bars), encoding="utf-8")
    picture = f"![How many times as fast as its closest peer gamblor is; the table gives the figures]({PAGE.stem}.svg)"
    _replace(PAGE, {"chart": picture, **sections(results)})
    headlines = (
        [row.work, duration(row.ours), row.peer, times(row.theirs / row.ours)]
        for row in closest
        if row.work.startswith(HEADLINES)
    )
    _replace(README, {"speed": _table(["work", "gamblor", "closest peer", "speed-up"], headlines)})
