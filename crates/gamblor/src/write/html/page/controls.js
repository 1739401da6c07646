// The chart's pointer and keys.

import { chartBox } from "./axis.js";
import { chart } from "./chart.js";
import { clamp, element, map, rowOf } from "./figures.js";
import { across, change, down, view, watch } from "./view.js";

const surface = element("map");

const columnUnder = (x) => view.from + ((x - chartBox.left) / chartBox.width) * across.span();
const rowUnder = (y) => view.top + ((y - chartBox.top) / chartBox.height) * down.span();

function pointAt({ offsetX, offsetY }) {
  const column = Math.floor(columnUnder(offsetX));
  const row = offsetX >= chartBox.left && column < map.columns ? chart().rowAt(column, offsetY) : -1;
  const cell = row >= 0 && row < map.rows ? { column, row } : null;
  if (cell?.column !== view.cell?.column || cell?.row !== view.cell?.row) change({ cell });
}

/** Where each pointer that is down was last seen. One drags, and two pinch. */
const held = new Map();

function drag(before, now, other) {
  for (const [way, axis, under] of [
    [across, "offsetX", columnUnder],
    [down, "offsetY", rowUnder],
  ]) {
    const apart = (pointer) => Math.max(20, Math.abs(pointer[axis] - other[axis]));
    if (other) way.zoom(apart(now) / apart(before), under(other[axis]));
    else way.pan(under(before[axis]) - under(now[axis]));
  }
}

// An event's offsets are reckoned afresh when they are read, so they are copied.
const positionOf = ({ offsetX, offsetY }) => ({ offsetX, offsetY });

surface.addEventListener("pointerdown", (event) => {
  held.set(event.pointerId, positionOf(event));
  surface.setPointerCapture(event.pointerId);
  pointAt(event);
});
surface.addEventListener("pointermove", (event) => {
  if (held.has(event.pointerId)) {
    drag(held.get(event.pointerId), event, [...held].find(([id]) => id !== event.pointerId)?.[1]);
    held.set(event.pointerId, positionOf(event));
  }
  pointAt(event);
});
for (const end of ["pointerup", "pointercancel"])
  surface.addEventListener(end, (event) => held.delete(event.pointerId));
surface.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && change({ cell: null }));
surface.addEventListener("dblclick", (event) => across.zoom(event.shiftKey ? 1 / 3 : 3, columnUnder(event.offsetX)));
surface.addEventListener("wheel", onWheel, { passive: false });

// A finger scrolls the page, unless there are rows out of sight for it to bring in.
watch(["top", "bottom"], () => surface.classList.toggle("pans-rows", !down.isWhole()));

/** The wheel scrolls the page, unless the reader holds Ctrl or has clicked the chart. */
function onWheel(event) {
  if (!event.ctrlKey && !event.metaKey && document.activeElement !== surface) return;
  if (!event.ctrlKey && event.deltaY > 0 && across.isWhole()) return;
  event.preventDefault();
  across.pan((event.deltaX / chartBox.width) * across.span());
  across.zoom(2 ** clamp(-event.deltaY / (event.deltaMode ? 6 : 150), -1, 1), columnUnder(event.offsetX));
  pointAt(event);
}

/** Chooses a cell, and pans the chart and scrolls the page as far as it takes to show it. */
function goTo(anyColumn, anyRow) {
  const cell = { column: clamp(anyColumn, 0, map.columns - 1), row: clamp(anyRow, 0, map.rows - 1) };
  across.reveal(cell.column);
  down.reveal(cell.row);
  change({ cell });
  for (const id of ["readout", "cursor"]) element(id).scrollIntoView({ block: "nearest" });
}

/** The keys begin on the route: on the first played step in sight, if there is one. */
function firstCell() {
  const [[first, end], [top, bottom]] = [across.inSight(), down.inSight()];
  const window = view.plan.windows.find((window) => window.end > first && window.first < end);
  const column = Math.max(first, window?.first ?? 0);
  return { column, row: clamp(rowOf(view.plan.columns[column].place ?? 0), top, bottom - 1) };
}

surface.addEventListener("focus", () => change({ cell: view.cell ?? firstCell() }));
surface.addEventListener("blur", () => change({ cell: null }));
surface.addEventListener("keydown", (event) => {
  const { column, row } = view.cell ?? firstCell();
  const page = Math.ceil(across.span() / 2);
  const act = {
    ArrowLeft: () => goTo(column - 1, row),
    ArrowRight: () => goTo(column + 1, row),
    ArrowUp: () => goTo(column, row - 1),
    ArrowDown: () => goTo(column, row + 1),
    PageUp: () => goTo(column - page, row),
    PageDown: () => goTo(column + page, row),
    Home: () => goTo(0, row),
    End: () => goTo(map.columns, row),
    "+": () => across.zoom(2, column + 0.5),
    "=": () => across.zoom(2, column + 0.5),
    "-": () => across.zoom(1 / 2, column + 0.5),
    ">": () => down.zoom(2, row + 0.5),
    "<": () => down.zoom(1 / 2, row + 0.5),
    Escape: () => change({ cell: null }),
  }[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});
