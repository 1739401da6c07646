// The rewards of a few places as lines, with the played steps shaded and the power beneath.

import { AXIS_HEIGHT, chartBox, drawAxis, setGutter, xOf } from "./axis.js";
import { font, hatching, penFor, stroke, within } from "./canvas.js";
import { theme } from "./colours.js";
import { bounds, brief, cellAt, element, figures, layers, map } from "./figures.js";
import { shadeWindows } from "./route.js";
import { drawScale, labelLevel, scaleWidth } from "./scale.js";
import { across, view } from "./view.js";

const [POWER_GAP, POWER_HEIGHT] = [24, 44];

const rewardAt = (column, place) => layers.rewards.values[cellAt(column, place)];
const everyPlace = map.names.map((_, place) => place);
export const lineColour = (place) => theme[`line-${place + 1}`];

/** From a reward to its height, as last drawn. */
let heightOf;

function drawLines() {
  Object.assign(chartBox, { top: 8, height: 220 });
  const powerRoom = figures.power ? POWER_GAP + POWER_HEIGHT : 0;
  const pen = penFor(element("map"), chartBox.top + chartBox.height + powerRoom + AXIS_HEIGHT);
  setGutter(pen, Math.max(40, scaleWidth(pen)));
  const [first, end] = across.inSight();

  shadeWindows(pen, chartBox);
  heightOf = drawScale(pen, chartBox, bounds(layers.rewards.values.subarray(cellAt(first, 0), cellAt(end, 0))));
  within(pen, chartBox, () => {
    hatchClosed(pen);
    const weight = across.span() > chartBox.width / 2 ? 0.6 : 1;
    for (const place of everyPlace) {
      const line = stairs((column) => rewardAt(column, place));
      stroke(pen, line, map.places === 1 ? theme.quiet : lineColour(place), 1.4 * weight);
    }
    for (const place of everyPlace) {
      const isPlayed = ({ place: at, window }) => at === place && window !== null;
      const line = stairs((column) => (isPlayed(view.plan.columns[column]) ? rewardAt(column, place) : Number.NaN));
      stroke(pen, line, lineColour(place), 4 * weight);
    }
  });
  if (figures.power) drawPower(pen);
  drawAxis(pen, { ...chartBox, height: chartBox.height + powerRoom });
}

/** Calls `each` with the values and the two edges of each column in sight, or of each pixel if those are wider. */
function forEachSlice(valueAt, each) {
  const [first, end] = across.inSight();
  const stride = Math.ceil((end - first) / chartBox.width);
  for (let column = first - (first % stride); column < end; column += stride) {
    const count = Math.min(stride, map.columns - column);
    const values = Array.from({ length: count }, (_, index) => valueAt(column + index));
    const open = values.filter((value) => !Number.isNaN(value));
    each(open, xOf(chartBox, column), xOf(chartBox, column + count));
  }
}

/** A line that is level across each step, since a value holds for all of it, and that breaks where there is none. */
function stairs(valueAt) {
  const path = new Path2D();
  let isJoined = false;
  forEachSlice(valueAt, (values, left, right) => {
    if (values.length > 0) {
      if (!isJoined) path.moveTo(left, heightOf(values[0]));
      for (const value of [...bounds(values), values.at(-1)]) path.lineTo(left, heightOf(value));
      path.lineTo(right, heightOf(values.at(-1)));
    }
    isJoined = values.length > 0;
  });
  return path;
}

/** Hatches the steps on which every place is closed. */
function hatchClosed(pen) {
  const closed = new Path2D();
  const anyReward = (column) => everyPlace.map((place) => rewardAt(column, place)).find(Number.isFinite) ?? Number.NaN;
  forEachSlice(anyReward, (values, left, right) => {
    if (values.length === 0) closed.rect(left, chartBox.top, right - left, chartBox.height);
  });
  Object.assign(pen, { fillStyle: hatching(pen), globalAlpha: 0.35 });
  pen.fill(closed);
  pen.globalAlpha = 1;
}

function drawPower(pen) {
  const box = { ...chartBox, top: chartBox.top + chartBox.height + POWER_GAP, height: POWER_HEIGHT };
  const powerAt = (column) => Number(view.plan.columns[column].power);
  const [, most] = bounds(view.plan.marks.map(([column]) => powerAt(column)));
  const [bars, base] = [new Path2D(), box.top + box.height];
  forEachSlice(powerAt, (values, left, right) => {
    bars.rect(left, base, right - left, (-box.height * Math.max(...values)) / (most || 1));
  });
  bars.rect(box.left, base, box.width, -0.5);
  pen.fillStyle = theme.good;
  within(pen, box, () => pen.fill(bars));
  labelLevel(pen, box, "0", base - 3);
  if (most > 0) labelLevel(pen, box, brief(most), box.top);
  Object.assign(pen, { font: font(12), textAlign: "left" });
  const { name, unit } = figures.power;
  pen.fillText(unit ? `${name} (${unit})` : name, box.left, box.top - 10);
}

/** The height of a cell's line, or the foot of the plot where it is closed. */
function levelOf(column, place) {
  const reward = rewardAt(column, place);
  return Number.isNaN(reward) ? chartBox.top + chartBox.height : heightOf(reward);
}

export const lineChart = {
  draw: drawLines,
  rowAt(column, y) {
    const distance = (place) => Math.abs(levelOf(column, place) - y);
    return everyPlace.reduce((nearest, place) => (distance(place) < distance(nearest) ? place : nearest));
  },
  extentOf: ({ column, row }) => ({ y: levelOf(column, row), height: 10 }),
};
