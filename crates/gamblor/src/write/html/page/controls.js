// The map's buttons, pointer and keys.

import { inSight } from "./axis.js";
import { clamp, element, figures, layers, map, rowOf, stepNumber } from "./figures.js";
import { mapBox } from "./map.js";
import { change, FEWEST_COLUMNS, look, lookAround, view, watch, zoom } from "./view.js";

const surface = element("map");

function showToolbar() {
  const [first, end] = inSight();
  const name = (column) => map.labels?.[column] ?? stepNumber(column);
  const last = map.labels ? name(end - 1) : Math.min(stepNumber(end), map.steps + map.firstStep) - 1;
  element("range").textContent = `${map.labels ? "" : "steps "}${name(first)} to ${last}`;
  element("zoom-in").disabled = view.to - view.from <= FEWEST_COLUMNS + 1e-6;
  element("zoom-out").disabled = view.to - view.from >= map.columns - 1e-6;
  element("zoom-window").disabled = view.plan.windows.length === 0;
  element("zoom-window").textContent = view.plan.windows.length > 1 ? "Next window" : "Window";
  for (const layer in layers) element(`show-${layer}`).setAttribute("aria-pressed", layer === view.layer);
}

/** The middle of the first window in sight, which is what a reader who zooms in wants to keep. */
function pointOfInterest() {
  const middles = view.plan.windows.map(({ first, end }) => (first + end) / 2);
  return middles.find((middle) => middle > view.from && middle < view.to) ?? (view.from + view.to) / 2;
}

let windowsVisited = 0;

const BUTTONS = {
  "show-rewards": () => change({ layer: "rewards" }),
  "show-regret": () => change({ layer: "regret" }),
  "zoom-in": () => look(...[-1, 1].map((side) => pointOfInterest() + (side * (view.to - view.from)) / 4)),
  "zoom-out": () => zoom(1 / 2, (view.from + view.to) / 2),
  "zoom-all": () => look(0, map.columns),
  "zoom-window": () => {
    const { first, end } = view.plan.windows[windowsVisited++ % view.plan.windows.length];
    lookAround(first, end);
  },
};
for (const [id, press] of Object.entries(BUTTONS)) element(id).addEventListener("click", press);
if (figures.minimize) element("show-rewards").textContent = "Costs";
element("show-regret").disabled = !layers.regret;

const columnUnder = (x) => view.from + ((x - mapBox.left) / mapBox.width) * (view.to - view.from);

function pointAt({ offsetX, offsetY }) {
  const column = Math.floor(columnUnder(offsetX));
  const row = Math.floor(((offsetY - mapBox.top) / mapBox.height) * map.rows);
  const isInside = offsetX >= mapBox.left && column < map.columns && row >= 0 && row < map.rows;
  if (column !== view.cell?.column || row !== view.cell?.row) change({ cell: isInside ? { column, row } : null });
}

/** Where each pointer that is down was last seen. One drags, and two pinch. */
const held = new Map();

surface.addEventListener("pointerdown", (event) => {
  held.set(event.pointerId, event.offsetX);
  surface.setPointerCapture(event.pointerId);
  pointAt(event);
});
surface.addEventListener("pointermove", (event) => {
  const [before, now] = [held.get(event.pointerId), event.offsetX];
  if (before !== undefined) {
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    const shift = columnUnder(before) - columnUnder(now);
    if (other === undefined) look(view.from + shift, view.to + shift);
    else zoom(Math.max(20, Math.abs(now - other)) / Math.max(20, Math.abs(before - other)), columnUnder(other));
    held.set(event.pointerId, now);
  }
  pointAt(event);
});
for (const end of ["pointerup", "pointercancel"])
  surface.addEventListener(end, (event) => held.delete(event.pointerId));
surface.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && change({ cell: null }));
surface.addEventListener("dblclick", (event) => zoom(event.shiftKey ? 1 / 3 : 3, columnUnder(event.offsetX)));
surface.addEventListener("wheel", onWheel, { passive: false });

/** The wheel scrolls the page, unless the reader holds Ctrl or has clicked the map. */
function onWheel(event) {
  if (!event.ctrlKey && !event.metaKey && document.activeElement !== surface) return;
  if (!event.ctrlKey && event.deltaY > 0 && element("zoom-out").disabled) return;
  event.preventDefault();
  const shift = (event.deltaX / mapBox.width) * (view.to - view.from);
  look(view.from + shift, view.to + shift);
  zoom(2 ** clamp(-event.deltaY / (event.deltaMode ? 6 : 150), -1, 1), columnUnder(event.offsetX));
  pointAt(event);
}

/** Chooses a cell, and pans as far as it takes to show it. */
function goTo(anyColumn, anyRow) {
  const cell = { column: clamp(anyColumn, 0, map.columns - 1), row: clamp(anyRow, 0, map.rows - 1) };
  const shift = Math.min(0, cell.column - view.from) + Math.max(0, cell.column + 1 - view.to);
  look(view.from + shift, view.to + shift);
  change({ cell });
}

/** The keys begin on the route: on the first played step in sight, if there is one. */
function firstCell() {
  const [first, end] = inSight();
  const column = Math.max(
    first,
    view.plan.windows.find((window) => window.end > first && window.first < end)?.first ?? 0,
  );
  return { column, row: rowOf(view.plan.columns[column].place ?? 0) };
}

surface.addEventListener("focus", () => change({ cell: view.cell ?? firstCell() }));
surface.addEventListener("blur", () => change({ cell: null }));
surface.addEventListener("keydown", (event) => {
  const { column, row } = view.cell ?? firstCell();
  const page = Math.ceil((view.to - view.from) / 2);
  const act = {
    ArrowLeft: () => goTo(column - 1, row),
    ArrowRight: () => goTo(column + 1, row),
    ArrowUp: () => goTo(column, row - 1),
    ArrowDown: () => goTo(column, row + 1),
    PageUp: () => goTo(column - page, row),
    PageDown: () => goTo(column + page, row),
    Home: () => goTo(0, row),
    End: () => goTo(map.columns, row),
    "+": () => zoom(2, column + 0.5),
    "=": () => zoom(2, column + 0.5),
    "-": () => zoom(1 / 2, column + 0.5),
    Escape: () => change({ cell: null }),
  }[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});

watch(["layer", "plan", "from", "to"], showToolbar);
