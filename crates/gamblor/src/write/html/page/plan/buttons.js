// The buttons that only a plan's chart has.

import { mark } from "../shared/choice.js";
import { element } from "../shared/dom.js";
import { figures, timeline } from "../shared/figures.js";
import { connectButton } from "../shared/toolbar.js";
import { change, down, hasManyRows, view, watch } from "../shared/view.js";
import { windowChoice } from "./lists.js";
import { hasFewPlaces, layers, map } from "./plans.js";

/** Marks the first window after whatever is marked, or else the plan's first. */
function markNextWindow() {
  const { windows, windowList } = view.plan;
  const after = view.chosen ? (view.chosen.last + 1) / timeline.stepsEach : 0;
  const next = windows.find((window) => window.first >= after) ?? windows[0];
  // Of very many windows, the list holds only the first. The others are known by their columns.
  const listed = windowList.rows[next.window];
  const first = next.first * timeline.stepsEach;
  const last = next.end * timeline.stepsEach - 1;
  mark(listed ? windowChoice(listed) : { first, last, caption: `Window ${next.window + 1}` });
}

for (const chart of ["lines", "rewards", "regret"]) {
  const isIdle = () => chart === "regret" && !layers.regret;
  connectButton(`show-${chart}`, () => change({ chart }), isIdle);
  watch(["chart"], () => element(`show-${chart}`).setAttribute("aria-pressed", chart === view.chart));
}
connectButton("rows-in", () => down.zoom(2), down.isClosest, ["top", "bottom"]);
connectButton("rows-out", () => down.zoom(1 / 2), down.isWhole, ["top", "bottom"]);
connectButton("zoom-window", markNextWindow, () => view.plan.windows.length === 0, ["plan"]);
watch(["plan"], () => element("zoom-window").replaceChildren(view.plan.windows.length > 1 ? "Next window" : "Window"));

element("show-rewards").textContent = hasFewPlaces ? "Map" : figures.minimize ? "Costs" : "Rewards";
element("show-lines").hidden = !hasFewPlaces;
element("charts").hidden = map.places === 1;
for (const id of ["row-zoom", "row-hint"]) element(id).hidden = !hasManyRows;
