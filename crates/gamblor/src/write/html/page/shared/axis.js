// Where the chart's cells lie, and its time axis.

import { font, segment, stroke } from "./canvas.js";
import { timeline } from "./figures.js";
import { clamp } from "./numbers.js";
import { theme } from "./theme.js";
import { MOST_TICKS, stepTicks, timeTicks } from "./ticks.js";
import { across, down, view } from "./view.js";

export const AXIS_HEIGHT = 24;

/** Where the chart's cells are on its canvas. Other plots on the same time axis line up with it. */
export const chartBox = { left: 0, top: 0, width: 0, height: 0 };

/** Keeps this much of the canvas for labels, and leaves the rest to the cells. */
export function setGutter(pen, width) {
  chartBox.left = Math.ceil(width);
  chartBox.width = Math.max(1, pen.width - chartBox.left - 4);
}

/** Where a column or a row begins, within a plot's box. */
export const xOf = (box, column) => box.left + ((column - view.from) / across.span()) * box.width;
export const yOf = (box, row) => box.top + ((row - view.top) / down.span()) * box.height;

/** Draws the time axis under a box. */
export function drawAxis(pen, box) {
  pen.font = font(12);
  const room = (text) => pen.measureText(text).width + 14;
  const fit = (ticks) =>
    ticks.length <= MOST_TICKS &&
    ticks.slice(1).every(([, text], before) => room(text) + room(ticks[before][1]) <= (2 * box.width) / ticks.length);
  const most = Math.max(2, Math.floor(box.width / room(timeline.labels?.at(-1) ?? `${timeline.steps}`)));
  const ticks = timeline.hasTimes ? timeTicks(fit) : stepTicks(most);
  const placed = ticks.map(([column, text]) => [xOf(box, column), text]);
  drawTicks(pen, box, placed, box.top + box.height, 1);
}

/** Draws `[x, text]` ticks below a level, or above it if `side` is -1. A label that would touch the last is left out. */
export function drawTicks(pen, box, ticks, level, side) {
  Object.assign(pen, { font: font(12), fillStyle: theme.quiet, textAlign: "center" });
  const marks = new Path2D();
  let freeFrom = 0;
  for (const [x, text] of ticks.filter(([x]) => x >= box.left && x <= box.left + box.width)) {
    const half = pen.measureText(text).width / 2;
    const middle = clamp(x, half, pen.width - half);
    segment(marks, [x, level], [x, level + 4 * side]);
    if (middle - half < freeFrom) continue;
    pen.fillText(text, middle, level + 13 * side);
    freeFrom = middle + half + 6;
  }
  stroke(pen, marks, theme.quiet, 1);
}
