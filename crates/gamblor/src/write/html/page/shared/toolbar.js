// The buttons above the chart, and the range that it shows.

import { element } from "./dom.js";
import { lastStepNumber, stepNumber, timeline } from "./figures.js";
import { across, down, watch } from "./view.js";

/** Makes a button do something, unless it `isIdle`, which may change with these parts of the view. */
export function connectButton(id, press, isIdle = () => false, parts = []) {
  element(id).addEventListener("click", () => isIdle() || press());
  // A button that is `disabled` outright would drop the keyboard's focus.
  watch(parts, () => element(id).setAttribute("aria-disabled", isIdle()));
}

function showRange() {
  const [first, end] = across.inSight();
  element("range").textContent = timeline.labels
    ? `${timeline.labels[first]} to ${timeline.labels[end - 1]}`
    : `steps ${stepNumber(first)} to ${lastStepNumber(end - 1)}`;
}

function lookAtAll() {
  across.lookAtAll();
  down.lookAtAll();
}

connectButton("zoom-in", () => across.zoom(2), across.isClosest, ["from", "to"]);
connectButton("zoom-out", () => across.zoom(1 / 2), across.isWhole, ["from", "to"]);
connectButton("zoom-all", lookAtAll);
watch(["from", "to"], showRange);
