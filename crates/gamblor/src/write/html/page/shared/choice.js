// Choosing a window, a stay or a period. The chart zooms to it and marks it, and the page scrolls there.

import { chartBox, xOf } from "./axis.js";
import { cells, goTo, scrollTo, surface } from "./controls.js";
import { element, placeOver } from "./dom.js";
import { clamp } from "./numbers.js";
import { across, change, columnsOf, view, watch } from "./view.js";

/** What had the focus before the chart took it. Escape gives it back. */
let chooser = null;

/** Zooms to some steps, marks them, and scrolls them into sight. `chosen` is as the view holds it. */
export function mark(chosen) {
  across.lookAround(...columnsOf(chosen));
  change({ chosen });
  scrollTo(element("chosen"));
}

/** Like `mark`, and takes the keyboard's focus from `node` to the first of those steps. */
export function choose(chosen, node) {
  element("map-section").scrollIntoView();
  mark(chosen);
  chooser = node;
  surface.focus({ preventScroll: true });
  const [from, to] = columnsOf(chosen);
  const { column, row } = cells.firstCell(Math.floor(from), Math.ceil(to));
  goTo(column, row);
  // The box of figures tells the keyboard's user where they are. For others it would only cover their choice.
  if (!surface.matches(":focus-visible")) change({ cell: null });
}

function showChosen() {
  element("chosen-caption").textContent = view.chosen?.caption ?? "";
  const [from, to] = view.chosen ? columnsOf(view.chosen) : [];
  element("chosen").hidden = !(to > view.from && from < view.to);
  if (element("chosen").hidden) return;
  const [left, right] = [from, to].map((edge) => xOf(chartBox, clamp(edge, view.from, view.to)));
  placeOver(element("chosen"), { left, width: right - left, ...cells.extentOfColumns(from, to) });
}

/** Call it after `connectChart`, with the same `parts`. */
export const connectChoice = (parts) => watch(["chosen", ...parts], showChosen);

surface.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  chooser?.focus();
  chooser = null;
});
