// Where the time axis has its ticks: on round times, or on round numbers of steps. A tick is `[column, text]`.

import { stepNumber, timeline } from "./figures.js";
import { roundUp } from "./numbers.js";
import { across, view } from "./view.js";

const MINUTE = 60e3;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export const MOST_TICKS = 30;

const TIME_LABEL = /^(\d{4}-\d\d-\d\d)? ?(\d\d:\d\d(?::\d\d)?)?(Z|[+-]\d\d:\d\d)?/;
const isDateless = timeline.hasTimes && !TIME_LABEL.exec(timeline.labels[0])[1];

/** What the clock on the wall shows at each column, held as if it were UTC, so that the reader's zone plays no part. */
const walls = [];
/** Each column's offset from UTC, such as `+01:00`, if the times have a zone. */
const offsets = [];
for (const label of timeline.hasTimes ? timeline.labels : []) {
  const [, date = "1970-01-01", time = "00:00", offset] = TIME_LABEL.exec(label);
  const wall = new Date(`${date}T${time}Z`);
  // A time without a date is the first of its kind since the one before.
  const days = isDateless && walls.length > 0 ? Math.ceil((walls.at(-1) - wall) / DAY) : 0;
  walls.push(new Date(+wall + days * DAY));
  offsets.push(offset);
}

/** For each time that the clocks go back, the first and the last time that they then show twice. */
const repeats = walls.flatMap((wall, column) => (wall <= walls[column - 1] ? [[wall, walls[column - 1]]] : []));
const isRepeated = (column) => repeats.some(([first, last]) => walls[column] >= first && walls[column] <= last);

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const monthOf = (time) => MONTHS[time.getUTCMonth()];
const clockOf = (time) => time.toISOString().slice(11, 16);
const dayOf = (time) => (isDateless ? clockOf(time) : `${time.getUTCDate()} ${monthOf(time)}`);
const hourOf = (time) => (clockOf(time) === "00:00" ? dayOf(time) : clockOf(time));

/** From fine to coarse: how many such units a time is from 1970, and how to name the time that begins one. */
const TIME_UNITS = [
  ...[1, 5, 15].map((seconds) => ({
    count: (time) => time / (seconds * 1e3),
    name: (time) => time.toISOString().slice(11, 19),
  })),
  ...[1, 5, 15, 30].map((minutes) => ({ count: (time) => time / (minutes * MINUTE), name: hourOf })),
  ...[1, 2, 3, 6, 12].map((hours) => ({ count: (time) => time / (hours * HOUR), name: hourOf })),
  // Weeks begin on Mondays, and 1970 began on a Thursday.
  ...[1, 2, 7, 14].map((days) => ({ count: (time) => (time / DAY + 3) / days, name: dayOf })),
  ...[1, 2, 3, 6].map((months) => ({
    count: (time) => (time.getUTCFullYear() * 12 + time.getUTCMonth()) / months,
    name: (time) => (time.getUTCMonth() === 0 ? `Jan ${time.getUTCFullYear()}` : monthOf(time)),
  })),
  ...[1, 2, 5, 10, 50, 100, 1000].map((years) => ({
    count: (time) => time.getUTCFullYear() / years,
    name: (time) => `${time.getUTCFullYear()}`,
  })),
];

/** A tick on each column in sight that begins a unit. It stops as soon as there are too many. */
function ticksOf(unit) {
  const [, end] = across.inSight();
  const ticks = [];
  for (let column = Math.ceil(view.from); column < end && ticks.length <= MOST_TICKS; column++) {
    const wall = walls[column];
    const before = walls[column - 1] < wall ? walls[column - 1] : new Date(wall - 1);
    if (Math.floor(unit.count(wall)) === Math.floor(unit.count(before))) continue;
    const name = unit.name(wall);
    ticks.push([column, name.includes(":") && isRepeated(column) ? name + (offsets[column] ?? "") : name]);
  }
  return ticks;
}

/** Such a unit would name times that no step has. Twenty columns are measured, since months differ in length. */
function isShorterThanStep(unit) {
  const columnLength = (walls.at(-1) - walls[0]) / Math.max(1, walls.length - 1) || DAY;
  return unit.count(new Date(+walls[0] + columnLength * 20)) - unit.count(walls[0]) > 21.5 * timeline.stepsEach;
}

/** The finest ticks that `fit`. Where those are too few to give the scale, every second or third of finer ones. */
export function timeTicks(fit) {
  let finer = [];
  for (const unit of TIME_UNITS.filter((unit) => !isShorterThanStep(unit))) {
    const ticks = ticksOf(unit);
    if (fit(ticks)) {
      const thinned = [2, 3, 4].map((stride) => finer.filter((_, index) => index % stride === 0)).find(fit);
      return ticks.length < 3 && thinned?.length > ticks.length ? thinned : ticks;
    }
    finer = ticks.length <= MOST_TICKS ? ticks : [];
  }
  const [first] = across.inSight();
  return [[first, timeline.labels[first]]];
}

/** Ticks in the middle of evenly spaced steps. */
export function stepTicks(most) {
  const [first, end] = across.inSight();
  const stride = Math.max(1, roundUp(((end - first) * timeline.stepsEach) / most));
  const ticks = [];
  for (let step = Math.ceil(stepNumber(first) / stride) * stride; step < stepNumber(end); step += stride) {
    const column = (step - timeline.firstStep + 0.5) / timeline.stepsEach;
    ticks.push([column, timeline.labels?.[Math.floor(column)] ?? `${step}`]);
  }
  return ticks;
}
