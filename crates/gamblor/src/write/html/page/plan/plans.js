// The table and the plans, unpacked for drawing, and which of them is on show. A row is a place, unless thinned.

import { amount, figures, lastStepNumber, stepNumber, timeline } from "../shared/figures.js";
import { unpack } from "../shared/numbers.js";
import { view } from "../shared/view.js";

export const { map } = figures;
export const isThinned = timeline.stepsEach > 1 || map.placesEach > 1;

/** So few that each can have a line and a colour of its own. */
export const hasFewPlaces = map.places <= 3;

export const layers = { rewards: unpack(map.rewards), regret: map.regret === null ? null : unpack(map.regret) };

export const cellAt = (column, row) => column * map.rows + row;
export const rowOf = (place) => Math.floor(place / map.placesEach);

/** The shares of a column at which the load is switched on and off. */
const partIn = (activity) => activity.part ?? [0, 1];
export const playedPart = (column) => partIn(view.plan.columns[column]);

/**
 * Adds what the plan does on each column, its runs of columns with one place and window, and its windows' columns. Those
 * have their `first` column and their `end`, and are switched `on` and `off` at positions that need not be whole.
 */
function unpackPlan(plan) {
  const columns = [];
  const runs = [];
  for (const [index, [first, [place, window, running, power, detail]]] of plan.marks.entries()) {
    const end = plan.marks[index + 1]?.[0] ?? timeline.columns;
    const activity = { place, window, running, power, ...detail };
    while (columns.length < end) columns.push(activity);
    const last = runs.at(-1);
    if (last?.place === place && last.window === window) last.end = end;
    else runs.push({ first, end, place, window });
  }
  const windows = [];
  for (const { first, end, window } of runs.filter((run) => run.window !== null)) {
    if (windows.at(-1)?.window === window) windows.at(-1).end = end;
    else windows.push({ first, end, window });
  }
  for (const run of [...runs, ...windows]) {
    run.on = run.first + partIn(columns[run.first])[0];
    run.off = run.end - 1 + partIn(columns[run.end - 1])[1];
  }
  return { ...plan, columns, runs, windows, hasTransit: runs.some((run) => run.place === null) };
}

export const plans = figures.plans.map(unpackPlan);

Object.assign(view, {
  /** The rewards as `lines`, or a map of the `rewards` or the `regret`. */
  chart: hasFewPlaces ? "lines" : "rewards",
  plan: plans[0],
  /** The slider's column. */
  column: plans[0].windows[0]?.first ?? 0,
});

/** The parts of the view that change what the chart shows. */
export const CHART_PARTS = ["chart", "plan", "from", "to", "top", "bottom", "surroundings"];

/** The figures that the chart shows. */
export const layerShown = () => (view.chart === "regret" ? "regret" : "rewards");

/** ` of alternative 2`, if one is on show. */
export const whose = () => (view.plan === plans[0] ? "" : ` of alternative ${plans.indexOf(view.plan)}`);

/** A place's name as a sentence needs it, where a bare number would read as a time. */
export const placeName = (place) => (view.plan.names[place] ?? map.names[place]).replace(/^\d+$/, "place $&");

export const rowName = (row) => (map.placesEach > 1 ? `${map.names[row]} to ${map.lastNames[row]}` : map.names[row]);

/** The first and the end of the rows that the route visits on these columns, or null if it is in transit. */
export function rowsVisited(from, to) {
  const runs = view.plan.runs.filter((run) => run.end > from && run.first < to && run.place !== null);
  const rows = runs.map((run) => rowOf(run.place)).sort((a, b) => a - b);
  return rows.length > 0 ? [rows[0], rows.at(-1) + 1] : null;
}

/** ` on step 30004`, for a column of several steps, whose place is that of only one of them. */
export function onShownStep(column) {
  const { shown } = view.plan.columns[column];
  return shown === undefined ? "" : ` on step ${stepNumber(column) + shown}`;
}

/** Whether the plan plays on a column, and its total by then. */
export function activity(column) {
  const { window, running, played, hours } = view.plan.columns[column];
  if (played !== undefined) {
    const steps = lastStepNumber(column) + 1 - stepNumber(column);
    return `playing on ${played} of these ${steps} steps; total after them ${amount(running)}`;
  }
  const which = view.plan.windows.length > 1 ? ` in window ${window + 1}` : "";
  const when = hours ? ` ${hours}` : "";
  return `${window === null ? "not playing" : `playing${when}${which}`}; total so far ${amount(running)}`;
}
