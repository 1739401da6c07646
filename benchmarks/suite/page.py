"""The results, as tables between the markers of docs/performance.md."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import chart, machine

PAGE = machine.ROOT / "docs/performance.md"


@dataclass
class Comparison:
    """Seconds for a peer, for gamblor, and for gamblor held to AVX2."""

    work: str
    peer: str
    theirs: float
    ours: float
    narrow: float | None
    target: float | None
    #: Whether the peer only reads the input.
    is_floor: bool


@dataclass
class Speedup:
    work: str
    one: float
    two: float
    target: float


@dataclass
class Results:
    speed: list[Comparison] = field(default_factory=list)
    threads: list[Speedup] = field(default_factory=list)
    scale: list[list[str]] = field(default_factory=list)
    growth: list[list[str]] = field(default_factory=list)
    printed: dict[str, str] = field(default_factory=dict)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×"


def met(holds: bool) -> str:
    return "yes" if holds else "**no**"


def _against(ratio: float, target: float | None) -> list[str]:
    return [f"{target:,g}×", met(ratio >= target)] if target else ["", ""]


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
        rows.append([*own, row.peer, duration(row.theirs), *ratios, *_against(row.theirs / row.ours, row.target)])
    header = ["work, on one core", "gamblor", "beside", "its time", "speed-up"]
    if any(row.narrow for row in comparisons):
        header = [header[0], machine.vectors(), "AVX2", *header[2:], "with AVX2"]
    return _table([*header, "target", "met"], rows)


def sections(results: Results) -> dict[str, str]:
    """The text for each marker's name."""
    threads = (
        [row.work, duration(row.one), duration(row.two), times(gain), *_against(gain, row.target)]
        for row in results.threads
        for gain in [row.one / row.two]
    )
    texts = {
        "hardware": machine.description(),
        "speed": _speed(results.speed),
        "threads": _table(["work", "one thread", "two", "speed-up", "target", "met"], threads),
        "scale": _table(["work, whole process", "time", "peak memory", "target", "met"], results.scale),
        "growth": _table(["what grows tenfold", "before", "after", "ratio", "target", "met"], results.growth),
        **results.printed,
    }
    return {name: text for name, text in texts.items() if text}


def rewrite(results: Results) -> None:
    """Replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`, or adds it at the end of the page."""
    bars = [
        chart.Bar(row.work, row.peer, row.theirs / row.ours, times(row.theirs / row.ours), row.target)
        for row in results.speed
        if row.target and not row.is_floor
    ]
    PAGE.with_suffix(".svg").write_text(chart.draw(bars), encoding="utf-8")
    picture = f"![How many times as fast as each peer gamblor is; the table gives the figures]({PAGE.stem}.svg)"

    text = PAGE.read_text(encoding="utf-8") if PAGE.exists() else "# Performance\n"
    for name, section in {"chart": picture, **sections(results)}.items():
        block = f"<!-- {name} -->\n\n{section}\n\n<!-- /{name} -->"
        old = re.search(f"<!-- {name} -->.*?<!-- /{name} -->", text, re.DOTALL)
        text = text.replace(old[0], block) if old else f"{text}\n{block}\n"
    PAGE.write_text(text, encoding="utf-8")
