// The running total, on the chart's time axis.

import { AXIS_HEIGHT, chartBox, drawAxis, xOf } from "./axis.js";
import { penFor, segment, stroke, within } from "./canvas.js";
import { theme } from "./colours.js";
import { bounds, element, figures, inUnit, map } from "./figures.js";
import { shadeWindows } from "./route.js";
import { drawScale } from "./scale.js";
import { across, view, watch } from "./view.js";

function drawRunning() {
  const box = { ...chartBox, top: 16, height: 130 };
  const pen = penFor(element("running"), box.top + box.height + AXIS_HEIGHT);
  element("running-part").hidden = across.isWhole();
  const [first, end] = across.inSight();
  const totalBefore = (column) => Number(view.plan.columns[column - 1]?.running ?? 0);
  const totals = Array.from({ length: end + 1 - first }, (_, index) => totalBefore(first + index));
  // The rival's total is for the whole table, so it is shown only beside the plan's whole total.
  const rival = totals.at(-1) === totalBefore(map.columns) && totals[0] === 0 && figures.rival;

  shadeWindows(pen, box);
  const y = drawScale(pen, box, bounds(rival ? [...totals, Number(rival.total)] : totals));
  const curve = new Path2D();
  for (const [index, total] of totals.entries()) curve.lineTo(xOf(box, first + index), y(total));
  within(pen, box, () => stroke(pen, curve, theme.good, 2.5));

  if (rival) {
    const [line, level] = [new Path2D(), y(Number(rival.total))];
    segment(line, [box.left, level], [box.left + box.width, level]);
    stroke(pen, line, theme.quiet, 1, [4, 3]);
    // The label goes at whichever end the curve is further from the line.
    const isLeft = Math.abs(y(totals[0]) - level) > Math.abs(y(totals.at(-1)) - level);
    const [x, above] = [box.left + (isLeft ? 6 : box.width - 6), level > box.top + box.height - 18 || figures.minimize];
    Object.assign(pen, { strokeStyle: theme.paper, lineWidth: 3, textAlign: isLeft ? "left" : "right" });
    pen.strokeText(rival.label, x, level + (above ? -9 : 10));
    pen.fillText(rival.label, x, level + (above ? -9 : 10));
  }
  drawAxis(pen, box);
}

element("running-name").textContent = inUnit("Running total");
watch(["chart", "plan", "from", "to", "top", "bottom", "surroundings"], drawRunning);
