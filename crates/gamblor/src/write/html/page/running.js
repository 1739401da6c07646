// The running total, on the map's time axis.

import { AXIS_HEIGHT, drawAxis, inSight, roundUp, xOf } from "./axis.js";
import { penFor, segment, stroke, within } from "./canvas.js";
import { theme } from "./colours.js";
import { brief, element, figures } from "./figures.js";
import { mapBox } from "./map.js";
import { view, watch } from "./view.js";

function drawRunning() {
  const box = { ...mapBox, top: 16, height: 130 };
  const pen = penFor(element("running"), box.top + box.height + AXIS_HEIGHT);
  const [first, end] = inSight();
  const totalAfter = (column) => Number(view.plan.columns[column]?.running ?? 0);

  const rival = figures.withoutMoving === null || view.plan.moves === 0 ? null : Number(figures.withoutMoving);
  const totals = view.plan.marks.map((mark) => Number(mark[3]));
  const [least, most] = [Math.min, Math.max].map((pick) => totals.reduce((a, b) => pick(a, b), pick(0, rival ?? 0)));
  const stride = roundUp((most - least || 1) / 5);
  const margin = (most - least || 1) * 0.06;
  const y = (total) => box.top + (box.height * (most + margin - total)) / (most - least + 2 * margin || 1);
  const level = (path, total) => segment(path, [box.left, y(total)], [box.left + box.width, y(total)]);

  within(pen, box, () => {
    pen.fillStyle = theme.wash;
    for (const window of view.plan.windows) {
      pen.fillRect(xOf(box, window.first), box.top, xOf(box, window.end) - xOf(box, window.first), box.height);
    }
  });
  const rules = new Path2D();
  Object.assign(pen, { fillStyle: theme.quiet, textAlign: "right" });
  for (let tick = Math.ceil(least / stride); tick * stride <= most + margin; tick++) {
    level(rules, tick * stride);
    pen.fillText(brief(tick * stride || 0), box.left - 7, y(tick * stride));
  }
  stroke(pen, rules, theme.rule, 1);

  const curve = new Path2D();
  for (let column = first; column <= end; column++) curve.lineTo(xOf(box, column), y(totalAfter(column - 1)));
  within(pen, box, () => stroke(pen, curve, theme.good, 2.5));

  if (rival !== null) {
    const line = new Path2D();
    level(line, rival);
    stroke(pen, line, theme.quiet, 1, [4, 3]);
    const nearAxis = y(rival) > box.top + box.height - 18;
    const [text, above] = [`best without moving: ${figures.withoutMoving}`, figures.minimize || nearAxis ? -9 : 10];
    Object.assign(pen, { strokeStyle: theme.paper, lineWidth: 3 });
    pen.strokeText(text, box.left + box.width - 6, y(rival) + above);
    pen.fillText(text, box.left + box.width - 6, y(rival) + above);
  }
  drawAxis(pen, box);
}

watch(["plan", "from", "to", "surroundings"], drawRunning);
