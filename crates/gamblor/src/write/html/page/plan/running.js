// The running total, on the chart's time axis.

import { AXIS_HEIGHT, chartBox, drawAxis, xOf } from "../shared/axis.js";
import { penFor, segment, stroke, within } from "../shared/canvas.js";
import { element } from "../shared/dom.js";
import { figures, inUnit, timeline } from "../shared/figures.js";
import { bounds } from "../shared/numbers.js";
import { drawScale } from "../shared/scale.js";
import { theme } from "../shared/theme.js";
import { across, view, watch } from "../shared/view.js";
import { CHART_PARTS, playedPart } from "./plans.js";
import { shadeWindows } from "./route.js";

const totalBefore = (column) => Number(view.plan.columns[column - 1]?.running ?? 0);

function drawRunning() {
  const box = { ...chartBox, top: 16, height: 130 };
  const pen = penFor(element("running"), box.top + box.height + AXIS_HEIGHT);
  element("running-part").hidden = across.isWhole();
  const [first, end] = across.inSight();
  const totals = Array.from({ length: end + 1 - first }, (_, index) => totalBefore(first + index));
  // The baseline is a total for the whole table, so it is shown only beside the plan's whole total.
  const hasBaseline = figures.baseline && totals[0] === 0 && totals.at(-1) === totalBefore(timeline.columns);

  shadeWindows(pen, box);
  const y = drawScale(pen, box, bounds(hasBaseline ? [...totals, Number(figures.baseline.total)] : totals));
  const curve = new Path2D();
  for (let column = first; column < end; column++) {
    const [on, off] = playedPart(column);
    if (column === first) curve.lineTo(xOf(box, column), y(totalBefore(column)));
    if (on > 0) curve.lineTo(xOf(box, column + on), y(totalBefore(column)));
    if (off < 1) curve.lineTo(xOf(box, column + off), y(totalBefore(column + 1)));
    curve.lineTo(xOf(box, column + 1), y(totalBefore(column + 1)));
  }
  within(pen, box, () => stroke(pen, curve, theme.good, 2.5));
  if (hasBaseline) drawBaseline(pen, box, y(Number(figures.baseline.total)), y(totals[0]), y(totals.at(-1)));
  drawAxis(pen, box);
}

/** A dashed line, with its label at whichever end the curve is further from it. */
function drawBaseline(pen, box, level, curveStart, curveEnd) {
  const line = new Path2D();
  segment(line, [box.left, level], [box.left + box.width, level]);
  stroke(pen, line, theme.quiet, 1, [4, 3]);

  const isLeft = Math.abs(curveStart - level) > Math.abs(curveEnd - level);
  const isAbove = level > box.top + box.height - 18 || figures.minimize;
  const x = box.left + (isLeft ? 6 : box.width - 6);
  const y = level + (isAbove ? -9 : 10);
  Object.assign(pen, { strokeStyle: theme.paper, lineWidth: 3, textAlign: isLeft ? "left" : "right" });
  pen.strokeText(figures.baseline.label, x, y);
  pen.fillText(figures.baseline.label, x, y);
}

element("running-name").textContent = inUnit("Running total");
watch(CHART_PARTS, drawRunning);
