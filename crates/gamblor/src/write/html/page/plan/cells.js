// What the chart's controls need to know of its cells: where they are, and what to say of each.

import { connectChoice } from "../shared/choice.js";
import { connectChart } from "../shared/controls.js";
import { columnName, figures } from "../shared/figures.js";
import { clamp } from "../shared/numbers.js";
import { columnsOf, down, view, watch } from "../shared/view.js";
import { chart } from "./chart.js";
import { powerName } from "./lines.js";
import {
  activity,
  CHART_PARTS,
  cellAt,
  isThinned,
  layers,
  map,
  onShownStep,
  rowName,
  rowOf,
  rowsVisited,
} from "./plans.js";

function describeReward(cell) {
  const reward = layers.rewards.texts[cell];
  return reward === "" ? "closed" : `${isThinned ? "mean " : ""}${figures.minimize ? "cost" : "reward"} ${reward}`;
}

function describeRegret(cell) {
  const regret = layers.regret?.texts[cell];
  if (regret === undefined) return [];
  if (regret === "") return ["no legal route passes here"];
  return [`${isThinned ? "least " : ""}regret ${regret}`, Number(regret) > 0 && "for being here then, playing or not"];
}

function describeRoute({ column, row }) {
  const { place, power, window } = view.plan.columns[column];
  if (place === null || rowOf(place) !== row) return [];
  const where = map.places > 1 ? `on the route${onShownStep(column)}, ` : "";
  const hasPower = figures.power && window !== null;
  return [where + activity(column), hasPower && `${powerName} ${power} ${figures.power.unit ?? ""}`.trim()];
}

function describeCell(cell) {
  const index = cellAt(cell.column, cell.row);
  const names = [rowName(cell.row), columnName(cell.column)];
  return [...names, describeReward(index), ...describeRegret(index), ...describeRoute(cell)];
}

/** The keys begin on the route: on the first of these columns that is played, if there is one. */
function firstCell(from, to) {
  const [top, bottom] = down.inSight();
  const window = view.plan.windows.find((window) => window.end > from && window.first < to);
  const column = Math.max(from, window?.first ?? 0);
  return { column, row: clamp(rowOf(view.plan.columns[column].place ?? 0), top, bottom - 1) };
}

/** Zooms the rows to those that the route visits on these columns. */
export function lookAtRoute(from, to) {
  const rows = rowsVisited(from, to);
  if (rows) down.lookAround(...rows);
}

const planCells = {
  rowAt: (column, y) => chart().rowAt(column, y),
  extentOf: (cell) => chart().extentOf(cell),
  extentOfColumns: (from, to) => chart().extentOfColumns(from, to),
  firstCell,
  describe: describeCell,
};

connectChart(planCells, CHART_PARTS);
watch(["chosen"], () => view.chosen && lookAtRoute(...columnsOf(view.chosen)));
connectChoice(CHART_PARTS);
