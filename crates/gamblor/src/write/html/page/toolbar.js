// The buttons above the chart.

import { element, figures, hasFewPlaces, layers, map, stepNumber } from "./figures.js";
import { across, change, down, hasManyRows, view, visit, watch } from "./view.js";

const CHARTS = ["lines", "rewards", "regret"];

function nextWindow() {
  const { first, end } = view.plan.windows[(view.window + 1) % view.plan.windows.length];
  visit(first, end);
}

/** What each button does, and when it can't. */
const BUTTONS = {
  "show-lines": [() => change({ chart: "lines" })],
  "show-rewards": [() => change({ chart: "rewards" })],
  "show-regret": [() => change({ chart: "regret" }), () => !layers.regret],
  "zoom-in": [() => across.zoom(2), across.isClosest],
  "zoom-out": [() => across.zoom(1 / 2), across.isWhole],
  "rows-in": [() => down.zoom(2), down.isClosest],
  "rows-out": [() => down.zoom(1 / 2), down.isWhole],
  "zoom-window": [nextWindow, () => view.plan.windows.length === 0],
  "zoom-all": [() => [across, down].map((way) => way.lookAtAll())],
};

function showToolbar() {
  const [first, end] = across.inSight();
  const name = (column) => map.labels?.[column] ?? stepNumber(column);
  const last = map.labels ? name(end - 1) : Math.min(stepNumber(end), map.steps + map.firstStep) - 1;
  element("range").textContent = `${map.labels ? "" : "steps "}${name(first)} to ${last}`;
  element("zoom-window").textContent = view.plan.windows.length > 1 ? "Next window" : "Window";
  for (const chart of CHARTS) element(`show-${chart}`).setAttribute("aria-pressed", chart === view.chart);
  // A button that is `disabled` outright would drop the keyboard's focus.
  for (const [id, [, isIdle]] of Object.entries(BUTTONS)) element(id).setAttribute("aria-disabled", !!isIdle?.());
}

for (const [id, [press, isIdle]] of Object.entries(BUTTONS)) {
  element(id).addEventListener("click", () => isIdle?.() || press());
}
element("show-rewards").textContent = hasFewPlaces ? "Map" : figures.minimize ? "Costs" : "Rewards";
element("show-lines").hidden = !hasFewPlaces;
element("charts").hidden = map.places === 1;
for (const id of ["row-zoom", "row-hint"]) element(id).hidden = !hasManyRows;

watch(["chart", "plan", "from", "to", "top", "bottom"], showToolbar);
