// The rewards of a few places as lines, with the played steps shaded and the power beneath.

import { AXIS_HEIGHT, chartBox, drawAxis, setGutter } from "../shared/axis.js";
import { hatching, penFor, stroke, within } from "../shared/canvas.js";
import { element } from "../shared/dom.js";
import { figures, timeline } from "../shared/figures.js";
import { bounds } from "../shared/numbers.js";
import { drawScale, namePlot } from "../shared/scale.js";
import { bars, forEachSlice, isCrowded, stairs } from "../shared/stairs.js";
import { theme } from "../shared/theme.js";
import { across, view } from "../shared/view.js";
import { gutterWidth } from "./gutter.js";
import { cellAt, layers, map, playedPart } from "./plans.js";
import { shadeWindows } from "./route.js";

const POWER_GAP = 24;
const POWER_HEIGHT = 80;

const rewardAt = (column, place) => layers.rewards.values[cellAt(column, place)];
const everyPlace = map.names.map((_, place) => place);
export const lineColour = (place) => theme[`line-${place + 1}`];

/** A column of several steps has their mean power. */
export const powerName = figures.power && `${timeline.stepsEach > 1 ? "mean " : ""}${figures.power.name}`;

/** From a reward to its height, as last drawn. */
let heightOfReward;

function drawLines() {
  Object.assign(chartBox, { top: 8, height: 220 });
  const powerRoom = figures.power ? POWER_GAP + POWER_HEIGHT : 0;
  const pen = penFor(element("map"), chartBox.top + chartBox.height + powerRoom + AXIS_HEIGHT);
  setGutter(pen, Math.max(40, gutterWidth(pen)));
  const [first, end] = across.inSight();

  shadeWindows(pen, chartBox);
  heightOfReward = drawScale(pen, chartBox, bounds(layers.rewards.values.subarray(cellAt(first, 0), cellAt(end, 0))));
  within(pen, chartBox, () => {
    hatchClosed(pen);
    drawRewards(pen);
  });
  if (figures.power) drawPower(pen);
  drawAxis(pen, { ...chartBox, height: chartBox.height + powerRoom });
}

/** Each place's line, and over them all a thick one where a place is played. */
function drawRewards(pen) {
  const weight = isCrowded() ? 0.6 : 1;
  for (const place of everyPlace) {
    const line = stairs((column) => rewardAt(column, place), heightOfReward);
    stroke(pen, line, map.places === 1 ? theme.quiet : lineColour(place), 1.4 * weight);
  }
  for (const place of everyPlace) {
    const isPlayed = (activity) => activity.place === place && activity.window !== null;
    const playedReward = (column) => (isPlayed(view.plan.columns[column]) ? rewardAt(column, place) : Number.NaN);
    stroke(pen, stairs(playedReward, heightOfReward, playedPart), lineColour(place), 4 * weight);
  }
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
  const heightOfPower = drawScale(pen, box, [0, most || 1], { spacing: 15, labelsTop: true });
  pen.fillStyle = theme.good;
  within(pen, box, () => pen.fill(bars(powerAt, heightOfPower, playedPart)));
  namePlot(pen, box, figures.power.unit ? `${powerName} (${figures.power.unit})` : powerName);
}

/** The height of a cell's line, or the foot of the plot where it is closed. */
function levelOf(column, place) {
  const reward = rewardAt(column, place);
  return Number.isNaN(reward) ? chartBox.top + chartBox.height : heightOfReward(reward);
}

export const lineChart = {
  draw: drawLines,
  rowAt(column, y) {
    const distance = (place) => Math.abs(levelOf(column, place) - y);
    return everyPlace.reduce((nearest, place) => (distance(place) < distance(nearest) ? place : nearest));
  },
  extentOf: ({ column, row }) => ({ top: levelOf(column, row) - 5, height: 10 }),
  extentOfColumns: () => ({ top: chartBox.top, height: chartBox.height }),
};
