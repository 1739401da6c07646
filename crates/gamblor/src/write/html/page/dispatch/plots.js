// The chart: the prices, the flows, the battery's level and its saving, one above the other on one time axis.

import { AXIS_HEIGHT, chartBox, drawAxis, setGutter, xOf } from "../shared/axis.js";
import { fitHeight, hatching, penFor, stroke, within } from "../shared/canvas.js";
import { element } from "../shared/dom.js";
import { inUnit } from "../shared/figures.js";
import { bounds } from "../shared/numbers.js";
import { drawScale, namePlot, scaleWidth } from "../shared/scale.js";
import { forEachSlice, isCrowded, stairs } from "../shared/stairs.js";
import { theme } from "../shared/theme.js";
import { across } from "../shared/view.js";
import { battery, hasOnePrice, priceUnit, series, stackedFlows } from "./series.js";

/** The room above each plot, which holds its name. */
const PLOT_GAP = 26;

const PLOTS = [
  { name: `price (${priceUnit})`, height: 110, draw: drawPrices },
  { name: "power (kW)", height: 210, draw: drawFlows },
  battery && { name: "battery level (kWh)", height: 90, draw: drawLevel },
  series.saved && { name: inUnit("saved by the battery so far"), height: 80, draw: drawSaving },
].filter(Boolean);

const scaleExtremes = [
  battery?.capacity ?? 0,
  ...Object.values(series).flatMap((each) => (each ? bounds(each.values) : [])),
];

const valuesInSight = ({ values }) => values.subarray(...across.inSight());

export function drawPlots() {
  const wanted = PLOTS.reduce((sum, plot) => sum + plot.height, 0);
  const gaps = PLOTS.length * PLOT_GAP;
  const height = fitHeight(wanted + gaps);
  const pen = penFor(element("map"), height + AXIS_HEIGHT);
  setGutter(pen, Math.max(40, scaleWidth(pen, scaleExtremes)));
  Object.assign(chartBox, { top: PLOT_GAP, height: height - PLOT_GAP });

  let top = PLOT_GAP;
  for (const plot of PLOTS) {
    const box = { ...chartBox, top, height: (plot.height * (height - gaps)) / wanted };
    namePlot(pen, box, plot.name);
    plot.draw(pen, box);
    top += box.height + PLOT_GAP;
  }
  drawAxis(pen, chartBox);
}

function drawPrices(pen, box) {
  const range = bounds([series.buy, series.sell].flatMap((price) => bounds(valuesInSight(price))));
  const y = drawScale(pen, box, range, { spacing: 20 });
  const line = (price) => stairs((column) => price.values[column], y);
  const weight = isCrowded() ? 0.7 : 1.5;
  within(pen, box, () => {
    if (!hasOnePrice) stroke(pen, line(series.sell), theme.bad, weight);
    stroke(pen, line(series.buy), theme.ink, weight);
  });
}

/** The mean of some powers' parts above zero, or below it if `side` is -1. */
const meanOnSide = (values, side) => values.reduce((sum, value) => sum + Math.max(0, side * value), 0) / values.length;

/** For each flow, its bars `{ left, right, from, to }`, stacked on those of the flows before it. */
function stackFlows(supplies) {
  const reached = new Map([1, -1].map((side) => [side, []]));
  return supplies.map((supply) => {
    const flowBars = [];
    let slice = 0;
    forEachSlice(supply, (values, left, right) => {
      for (const [side, levels] of reached) {
        const from = levels[slice] ?? 0;
        levels[slice] = from + side * meanOnSide(values, side);
        if (levels[slice] !== from) flowBars.push({ left, right, from, to: levels[slice] });
      }
      slice++;
    });
    return flowBars;
  });
}

function drawFlows(pen, box) {
  // Curtailed solar is no part of the balance, so it stands outside the stack, in stripes.
  const curtailed = (column) => series.curtailed?.values[column] ?? 0;
  const stacks = stackFlows([...stackedFlows.map((flow) => flow.supply), curtailed]);
  const fills = [...stackedFlows.map((flow) => theme[flow.colour]), hatching(pen)];
  const y = drawScale(pen, box, bounds([0, ...stacks.flat().map((bar) => bar.to)]));
  within(pen, box, () => {
    for (const [index, flowBars] of stacks.entries()) {
      const path = new Path2D();
      for (const { left, right, from, to } of flowBars) {
        path.rect(left, Math.min(y(from), y(to)), right - left, Math.abs(y(to) - y(from)));
      }
      pen.fillStyle = fills[index];
      pen.fill(path);
    }
    pen.fillStyle = theme.ink;
    pen.fillRect(box.left, y(0) - 0.5, box.width, 1);
  });
}

/** A series of values at the ends of columns, as the values at the edges of the columns in sight. */
function edgeValues({ values }, initial) {
  const [first, end] = across.inSight();
  return [values[first - 1] ?? initial, ...values.subarray(first, end)];
}

/** A line through values at the edges of the columns in sight, since they change steadily during a step. */
function curveThrough(values, y) {
  const [first] = across.inSight();
  const curve = new Path2D();
  for (const [index, value] of values.entries()) curve.lineTo(xOf(chartBox, first + index), y(value));
  return curve;
}

function drawLevel(pen, box) {
  const y = drawScale(pen, box, [0, battery.capacity || 1], { spacing: 17, labelsTop: true });
  const curve = curveThrough(edgeValues(series.level, battery.initial), y);
  const area = new Path2D(curve);
  for (const edge of across.inSight().reverse()) area.lineTo(xOf(box, edge), y(0));
  within(pen, box, () => {
    pen.fillStyle = `${theme.good}30`;
    pen.fill(area);
    stroke(pen, curve, theme.good, isCrowded() ? 0.5 : 2);
  });
}

function drawSaving(pen, box) {
  const values = edgeValues(series.saved, 0);
  const y = drawScale(pen, box, bounds(values), { spacing: 17 });
  within(pen, box, () => stroke(pen, curveThrough(values, y), theme.good, 2));
}
