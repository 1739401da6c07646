// The axis of values, at the left of a plot.

import { roundUp } from "./axis.js";
import { font, segment, stroke } from "./canvas.js";
import { extents, theme } from "./colours.js";
import { bounds, brief, figures, plans } from "./figures.js";

const extremes = [
  ...plans.flatMap((plan) => bounds(plan.marks.map((mark) => Number(mark[3])))),
  Number(figures.rival?.total ?? 0),
  extents.rewards.least,
  extents.rewards.most,
];

/** The room that any plot's labels need. It is the same at every zoom, so that the plots hold still. */
export function scaleWidth(pen) {
  pen.font = font(12);
  return Math.max(...extremes.map((value) => pen.measureText(brief(value, 3)).width)) + 9;
}

/** Writes a figure beside a plot. One that is too long is squeezed, since a part of it would be another number. */
export function labelLevel(pen, box, text, y) {
  Object.assign(pen, { font: font(12), fillStyle: theme.quiet, textAlign: "right" });
  pen.fillText(text, box.left - 7, y, box.left - 8);
}

/** Rules and labels the round values from `least` to `most`, and gives a function from a value to its height. */
export function drawScale(pen, box, [least, most]) {
  const size = Math.max(Math.abs(least), Math.abs(most));
  const range = Math.max(most - least, size * 1e-9) || 1;
  const [stride, margin] = [roundUp(range / Math.floor(box.height / 26)), range * 0.06];
  const y = (value) => box.top + box.height * (0.5 + ((least + most) / 2 - value) / (range + 2 * margin));
  const rules = new Path2D();
  for (let tick = Math.ceil((least - margin) / stride); tick * stride <= most + margin; tick++) {
    const value = tick * stride || 0;
    segment(rules, [box.left, y(value)], [box.left + box.width, y(value)]);
    labelLevel(pen, box, brief(value, 12), y(value));
  }
  stroke(pen, rules, theme.rule, 1);
  return y;
}
