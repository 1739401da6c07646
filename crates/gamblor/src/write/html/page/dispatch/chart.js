// The chart's legend, and what its box of figures says of a step.

import { chartBox } from "../shared/axis.js";
import { connectChoice } from "../shared/choice.js";
import { connectChart } from "../shared/controls.js";
import { element, make } from "../shared/dom.js";
import { amount, columnName, timeline } from "../shared/figures.js";
import { brief, counted } from "../shared/numbers.js";
import { watch } from "../shared/view.js";
import { drawPlots } from "./plots.js";
import { battery, hasOnePrice, loads, modes, priceUnit, series, stackedFlows } from "./series.js";

function legendEntry(name, kind, colour) {
  const key = make("span", `key ${kind}`);
  if (colour) key.style.setProperty("--key", `var(--${colour})`);
  return make("li", "", key, name);
}

function showLegend() {
  const entries = [
    legendEntry(hasOnePrice ? "price" : "buying price", "line", "ink"),
    !hasOnePrice && legendEntry("selling price", "line", "bad"),
    ...stackedFlows.map((flow) => legendEntry(flow.name, "area", flow.colour)),
    series.curtailed && legendEntry("curtailed solar", "closed"),
  ];
  element("legend").append(...entries.filter(Boolean));
}

const kilowatts = (power) => `${brief(Math.abs(power), 5)} kW`;

/** `buys 2 kW` or `sells 2 kW`, for a power whose sign gives its direction. */
const directed = (power, positive, negative, none) =>
  power === 0 ? none : `${power > 0 ? positive : negative} ${kilowatts(power)}`;

function describeBattery(column) {
  const doing = directed(series.power.values[column], "charges at", "delivers", "is idle");
  return [
    `battery ${doing}${modes[column] && ` (${modes[column]})`}`,
    `level after: ${series.level.texts[column]} kWh`,
    series.saved && `saved so far: ${amount(series.saved.texts[column])}`,
  ];
}

function describeStep({ column }) {
  const buy = series.buy.texts[column];
  const prices = hasOnePrice ? `price ${buy}` : `buy at ${buy}, sell at ${series.sell.texts[column]}`;
  const named = ["demand", "solar", "curtailed"].map((name) => ({ name, ...series[name] }));
  const powers = [...named, ...loads].filter(({ values }) => values?.[column]);
  return [
    columnName(column),
    timeline.stepsEach > 1 && "prices and powers are means",
    `${prices} ${priceUnit}`,
    ...powers.map(({ name, texts }) => `${name} ${texts[column]} kW`),
    directed(series.grid.values[column], "buys", "sells", "neither buys nor sells"),
    ...(battery ? describeBattery(column) : []),
  ];
}

if (timeline.stepsEach > 1) {
  element("thinned").textContent =
    `Thinned: the dispatch has ${counted(timeline.steps, "step")}, so each column of the chart has the mean prices ` +
    `and powers of ${timeline.stepsEach} steps. The totals and the lists are exact.`;
}

const PLOT_PARTS = ["from", "to", "surroundings"];
const wholeHeight = () => ({ top: chartBox.top, height: chartBox.height });
const stepCells = {
  rowAt: () => 0,
  firstCell: (column) => ({ column, row: 0 }),
  extentOf: wholeHeight,
  extentOfColumns: wholeHeight,
  describe: describeStep,
};

showLegend();
watch(PLOT_PARTS, drawPlots);
connectChart(stepCells, PLOT_PARTS);
connectChoice(PLOT_PARTS);
