"""A bar for each speed-up, on a logarithmic scale, as SVG."""

import math
from dataclasses import dataclass
from html import escape

# In pixels. The bars lie between LEFT and RIGHT, and each has a ROW of height.
WIDTH = 980
LEFT = 440
RIGHT = 860
TOP = 44
ROW = 36

STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328 } .faint { font-size: 11px; fill: #59636e }
.page { fill: #fff } .rule { stroke: #d1d9e0 } .bar { fill: #0072b2 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .faint { fill: #9198a1 } .page { fill: #0d1117 } .rule { stroke: #3d444d }
}
"""


@dataclass
class Bar:
    work: str
    peer: str
    ratio: float
    label: str


def draw(bars: list[Bar]) -> str:
    ratios = [bar.ratio for bar in bars]
    low = math.log10(min(1, *ratios))
    high = math.log10(max(10, *ratios))
    bottom = TOP + ROW * len(bars)

    def x(ratio: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * (math.log10(ratio) - low) / (high - low))

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}" width="{WIDTH}">',
        f'<style>{STYLE}</style><rect class="page" width="100%" height="100%"/>',
        f'<text x="{LEFT}" y="24">Speed beside the closest peer, on one core</text>',
    ]
    for power in range(math.ceil(low), math.floor(high) + 1):
        at = x(10**power)
        label = f"{10**power:,}×" if power >= 0 else f"{10**-power:,}× slower"
        parts.append(f'<path class="rule" d="M{at} {TOP - 6}V{bottom}"/>')
        parts.append(f'<text class="faint" x="{at}" y="{bottom + 16}" text-anchor="middle">{label}</text>')
    for index, bar in enumerate(bars):
        y = TOP + ROW * index
        left, right = sorted([x(1), x(bar.ratio)])
        parts += [
            f'<text x="{LEFT - 12}" y="{y + 12}" text-anchor="end">{escape(bar.work)}</text>',
            f'<text class="faint" x="{LEFT - 12}" y="{y + 26}" text-anchor="end">beside {escape(bar.peer)}</text>',
            f'<rect class="bar" x="{left}" y="{y + 5}" width="{right - left}" height="18"/>',
            f'<text x="{right + 8}" y="{y + 19}">{bar.label}</text>',
        ]
    return "\n".join([*parts, "</svg>", ""])
