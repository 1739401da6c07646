// Where the chart's cells lie, and its time axis, with ticks on round times or round numbers.

import { font, segment, stroke } from "./canvas.js";
import { theme } from "./colours.js";
import { clamp, map, stepNumber } from "./figures.js";
import { across, down, view } from "./view.js";

export const AXIS_HEIGHT = 24;

/** Where the chart's cells are on its canvas. The running total lines up with it. */
export const chartBox = { left: 0, top: 0, width: 0, height: 0 };

/** Keeps this much of the canvas for labels, and leaves the rest to the cells. */
export function setGutter(pen, width) {
  chartBox.left = Math.ceil(width);
  chartBox.width = Math.max(1, pen.width - chartBox.left - 4);
}

/** Where a column or a row begins, within a plot's box. */
export const xOf = (box, column) => box.left + ((column - view.from) / across.span()) * box.width;
export const yOf = (box, row) => box.top + ((row - view.top) / down.span()) * box.height;

/** The least of 1, 2 or 5 times a power of ten that is at least `size`. */
export function roundUp(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((digit) => digit * power >= size) ?? 10);
}

const [MINUTE, HOUR, DAY] = [60e3, 3600e3, 86400e3];

const WALL = /^(\d{4}-\d\d-\d\d)? ?(\d\d:\d\d(?::\d\d)?)?/;
const isDateless = map.hasTimes && !WALL.exec(map.labels[0])[1];

/** What the clock on the wall shows, held as if it were UTC, so that the reader's own zone plays no part. */
const times = [];
for (const label of map.hasTimes ? map.labels : []) {
  const [, date = "1970-01-01", time = "00:00"] = WALL.exec(label);
  const wall = new Date(`${date}T${time}Z`);
  // A time without a date is the first of its kind since the one before.
  const days = isDateless && times.length > 0 ? Math.ceil((times.at(-1) - wall) / DAY) : 0;
  times.push(new Date(+wall + days * DAY));
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const monthOf = (time) => MONTHS[time.getUTCMonth()];
const clockOf = (time) => time.toISOString().slice(11, 16);
const dayOf = (time) => (isDateless ? clockOf(time) : `${time.getUTCDate()} ${monthOf(time)}`);
const hourOf = (time) => (clockOf(time) === "00:00" ? dayOf(time) : clockOf(time));
const monthsOf = (time) => time.getUTCFullYear() * 12 + time.getUTCMonth();

/** From fine to coarse: which period a time is in, and how to name the time that begins one. */
const PERIODS = [
  ...[1, 5, 15].map((seconds) => [(time) => time / (seconds * 1e3), (time) => time.toISOString().slice(11, 19)]),
  ...[1, 5, 15, 30].map((minutes) => [(time) => time / (minutes * MINUTE), hourOf]),
  ...[1, 2, 3, 6, 12].map((hours) => [(time) => time / (hours * HOUR), hourOf]),
  // Weeks begin on Mondays, and 1970 began on a Thursday.
  ...[1, 2, 7, 14].map((days) => [(time) => (time / DAY + 3) / days, dayOf]),
  ...[1, 2, 3, 6].map((months) => [
    (time) => monthsOf(time) / months,
    (time) => (time.getUTCMonth() === 0 ? `Jan ${time.getUTCFullYear()}` : monthOf(time)),
  ]),
  ...[1, 2, 5, 10, 50, 100, 1000].map((years) => [
    (time) => time.getUTCFullYear() / years,
    (time) => `${time.getUTCFullYear()}`,
  ]),
];

const MOST_TICKS = 30;

/** The finest ticks that `fit`. Where those are too few to give the scale, every second or third of finer ones. */
function timeTicks(fit) {
  const [first, end] = across.inSight();
  const spacing = (times.at(-1) - times[0]) / Math.max(1, times.length - 1) || DAY;
  let finer = [];
  for (const [periodOf, name] of PERIODS) {
    // A period shorter than a step would name parts of the time that the steps don't have.
    if (periodOf(new Date(+times[0] + spacing * 20)) - periodOf(times[0]) > 21.5 * map.stepsEach) continue;
    const ticks = [];
    for (let column = Math.ceil(view.from); column < end && ticks.length <= MOST_TICKS; column++) {
      const before = times[column - 1] ?? new Date(times[0] - 1);
      if (Math.floor(periodOf(times[column])) !== Math.floor(periodOf(before)))
        ticks.push([column, name(times[column])]);
    }
    if (fit(ticks)) {
      const thinned = [2, 3, 4].map((stride) => finer.filter((_, index) => index % stride === 0)).find(fit);
      return ticks.length < 3 && thinned?.length > ticks.length ? thinned : ticks;
    }
    finer = ticks.length <= MOST_TICKS ? ticks : [];
  }
  return [[first, map.labels[first]]];
}

/** Ticks in the middle of evenly spaced steps. */
function stepTicks(most) {
  const [first, end] = across.inSight();
  const stride = Math.max(1, roundUp(((end - first) * map.stepsEach) / most));
  const ticks = [];
  for (let step = Math.ceil(stepNumber(first) / stride) * stride; step < stepNumber(end); step += stride) {
    const at = (step - map.firstStep + 0.5) / map.stepsEach;
    ticks.push([at, map.labels?.[Math.floor(at)] ?? `${step}`]);
  }
  return ticks;
}

export function drawAxis(pen, box) {
  Object.assign(pen, { font: font(12), fillStyle: theme.quiet, textAlign: "center" });
  const room = (text) => pen.measureText(text).width + 14;
  const fit = (ticks) =>
    ticks.length <= MOST_TICKS &&
    ticks.slice(1).every(([, text], before) => room(text) + room(ticks[before][1]) <= (2 * box.width) / ticks.length);
  const most = Math.max(2, Math.floor(box.width / room(map.labels?.at(-1) ?? `${map.steps}`)));
  const ticks = map.hasTimes ? timeTicks(fit) : stepTicks(most);
  const placed = ticks.map(([column, text]) => [xOf(box, column), text]);
  drawTicks(pen, box, placed, box.top + box.height, 1);
}

/** Draws `[x, text]` ticks below a level, or above it if `side` is -1, without labels that would touch. */
export function drawTicks(pen, box, ticks, level, side) {
  Object.assign(pen, { font: font(12), fillStyle: theme.quiet, textAlign: "center" });
  const marks = new Path2D();
  let free = 0;
  for (const [x, text] of ticks.filter(([x]) => x >= box.left && x <= box.left + box.width)) {
    const half = pen.measureText(text).width / 2;
    const middle = clamp(x, half, pen.width - half);
    segment(marks, [x, level], [x, level + 4 * side]);
    if (middle - half < free) continue;
    pen.fillText(text, middle, level + 13 * side);
    free = middle + half + 6;
  }
  stroke(pen, marks, theme.quiet, 1);
}
