// The time axis, with ticks on round times or round numbers.

import { font, segment, stroke } from "./canvas.js";
import { theme } from "./colours.js";
import { map, stepNumber } from "./figures.js";
import { view } from "./view.js";

export const AXIS_HEIGHT = 24;

/** Where a column begins, within a plot's box. */
export const xOf = (box, column) => box.left + ((column - view.from) / (view.to - view.from)) * box.width;

/** The first and the end of the whole columns that are at least partly in sight. */
export const inSight = () => [Math.floor(view.from), Math.min(Math.ceil(view.to), map.columns)];

/** The least of 1, 2 or 5 times a power of ten that is at least `size`. */
export function roundUp(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((digit) => digit * power >= size) ?? 10);
}

// What the clock on the wall shows, held as if it were UTC, so that the reader's own zone plays no part.
const WALL = /^(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d(?::\d\d)?))?/;
const times = (map.hasTimes ? map.labels : []).map((label) => {
  const [, date, time = "00:00"] = WALL.exec(label) ?? [];
  return new Date(`${date}T${time}Z`);
});

const [MINUTE, HOUR, DAY] = [60e3, 3600e3, 86400e3];
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const monthOf = (time) => MONTHS[time.getUTCMonth()];
const dayOf = (time) => `${time.getUTCDate()} ${monthOf(time)}`;
const hourOf = (time) => (time % DAY < MINUTE ? dayOf(time) : time.toISOString().slice(11, 16));
const monthsOf = (time) => time.getUTCFullYear() * 12 + time.getUTCMonth();

/** From fine to coarse: which period a time is in, and how to name the time that begins one. */
const PERIODS = [
  ...[1, 5, 15].map((seconds) => [(time) => time / (seconds * 1e3), (time) => time.toISOString().slice(11, 19)]),
  ...[1, 5, 15, 30].map((minutes) => [(time) => time / (minutes * MINUTE), hourOf]),
  ...[1, 2, 3, 6, 12].map((hours) => [(time) => time / (hours * HOUR), hourOf]),
  // Weeks begin on Mondays, and 1970 began on a Thursday.
  ...[1, 2, 7, 14].map((days) => [(time) => (time / DAY + 3) / days, dayOf]),
  ...[1, 3, 6].map((months) => [
    (time) => monthsOf(time) / months,
    (time) => `${monthOf(time)} ${time.getUTCFullYear()}`,
  ]),
  ...[1, 2, 5, 10, 50, 100, 1000].map((years) => [
    (time) => time.getUTCFullYear() / years,
    (time) => `${time.getUTCFullYear()}`,
  ]),
];

function timeTicks(most) {
  const [first, end] = inSight();
  const spacing = (times.at(-1) - times[0]) / Math.max(1, times.length - 1) || DAY;
  for (const [periodOf, name] of PERIODS) {
    // A period shorter than a step would name parts of the time that the steps don't have.
    if (periodOf(new Date(+times[0] + spacing * 20)) - periodOf(times[0]) > 21.5 * map.stepsEach) continue;
    const ticks = [];
    for (let column = first; column < end && ticks.length <= most; column++) {
      const before = times[column - 1] ?? new Date(times[0] - 1);
      if (Math.floor(periodOf(times[column])) !== Math.floor(periodOf(before)))
        ticks.push([column, name(times[column])]);
    }
    if (ticks.length <= most) return ticks;
  }
  return [];
}

/** Ticks in the middle of evenly spaced steps. */
function stepTicks(most) {
  const [first, end] = inSight();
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
  const widest = map.hasTimes ? "Mar 2024" : (map.labels?.at(-1) ?? `${map.steps}`);
  const most = Math.max(2, Math.floor(box.width / (pen.measureText(widest).width + 18)));
  const [marks, bottom] = [new Path2D(), box.top + box.height];
  let free = 0;
  for (const [column, text] of map.hasTimes ? timeTicks(most) : stepTicks(most)) {
    const [x, half] = [xOf(box, column), pen.measureText(text).width / 2];
    if (x < box.left || x > box.left + box.width) continue;
    segment(marks, [x, bottom], [x, bottom + 4]);
    if (x - half < free || x + half > pen.canvas.clientWidth) continue;
    pen.fillText(text, x, bottom + 14);
    free = x + half + 6;
  }
  stroke(pen, marks, theme.quiet, 1);
}
