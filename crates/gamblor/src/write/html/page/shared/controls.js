// The chart's pointer and keys, and the cell that they are on.

import { chartBox, xOf } from "./axis.js";
import { element, placeOver } from "./dom.js";
import { timeline } from "./figures.js";
import { clamp } from "./numbers.js";
import { hideBox, placeBoxes, showBeside } from "./readout.js";
import { across, change, down, rowCount, view, watch } from "./view.js";

export const surface = element("map");

/**
 * What the page's chart tells its controls:
 * - `rowAt(column, y)`: the row under the pointer
 * - `firstCell(from, to)`: where the keys begin, among these columns
 * - `extentOf(cell)`: the `top` and `height` of a cell on the canvas
 * - `extentOfColumns(from, to)`: the same, of what is drawn for these columns
 * - `describe(cell)`: the lines of its box of figures
 */
export const cells = {};

/** Call it once the chart has drawn itself. `parts` are the parts of the view that redraw it. */
export function connectChart(chartCells, parts) {
  Object.assign(cells, chartCells);
  watch(["cell", ...parts], showCell);
}

function showCell() {
  const { cell } = view;
  const isShown = cell && across.shows(cell.column) && down.shows(cell.row);
  element("cursor").hidden = !isShown;
  if (!isShown) return hideBox(element("readout"));

  const extent = cells.extentOf(cell);
  const [left, right] = [cell.column, cell.column + 1].map((edge) => xOf(chartBox, clamp(edge, view.from, view.to)));
  const x = (left + right) / 2;
  const y = extent.top + extent.height / 2;
  const width = Math.max(right - left, 8);
  const height = Math.max(extent.height, 8);
  placeOver(element("cursor"), { left: x - width / 2, top: y - height / 2, width, height });
  showBeside(element("readout"), cells.describe(cell), [x, y]);
}

const columnUnder = (x) => view.from + ((x - chartBox.left) / chartBox.width) * across.span();
const rowUnder = (y) => view.top + ((y - chartBox.top) / chartBox.height) * down.span();

function pointAt({ offsetX, offsetY }) {
  const column = Math.floor(columnUnder(offsetX));
  const row = offsetX >= chartBox.left && column < timeline.columns ? cells.rowAt(column, offsetY) : -1;
  const cell = row >= 0 && row < rowCount ? { column, row } : null;
  if (cell?.column !== view.cell?.column || cell?.row !== view.cell?.row) change({ cell });
}

/** For each pointer that is down, where it went down and where it was last seen. One drags, and two pinch. */
const held = new Map();

/** A finger that moves fewer pixels than this is tapping. */
const TAP_SLACK = 6;

/** Whether the reader has clicked the chart since it got the focus. */
let isClicked = false;

function drag(before, now, other) {
  const ways = [
    { way: across, axis: "offsetX", under: columnUnder },
    { way: down, axis: "offsetY", under: rowUnder },
  ];
  for (const { way, axis, under } of ways) {
    const apart = (pointer) => Math.max(20, Math.abs(pointer[axis] - other[axis]));
    if (other) way.zoom(apart(now) / apart(before), under(other[axis]));
    else way.pan(under(before[axis]) - under(now[axis]));
  }
}

// An event's offsets are worked out afresh whenever they are read, so they are copied.
const positionOf = ({ offsetX, offsetY }) => ({ offsetX, offsetY });

function onPointerDown(event) {
  held.set(event.pointerId, { start: positionOf(event), last: positionOf(event), hasDragged: false });
  surface.setPointerCapture(event.pointerId);
  isClicked = true;
  pointAt(event);
}

function onPointerMove(event) {
  const pointer = held.get(event.pointerId);
  if (pointer) {
    const other = [...held.values()].find((other) => other !== pointer);
    drag(pointer.last, event, other?.last);
    pointer.last = positionOf(event);
    const distance = Math.hypot(event.offsetX - pointer.start.offsetX, event.offsetY - pointer.start.offsetY);
    pointer.hasDragged ||= distance > TAP_SLACK || other !== undefined;
  }
  // A mouse takes the figures away by leaving the chart. A finger cannot, so it shows them only for a tap.
  if (pointer?.hasDragged && event.pointerType !== "mouse") change({ cell: null });
  else pointAt(event);
}

/** The browser has taken the finger over, to scroll the page. */
function onPointerCancel(event) {
  held.delete(event.pointerId);
  change({ cell: null });
}

/** The wheel scrolls the page, unless the reader holds Ctrl or has clicked the chart. */
function onWheel(event) {
  if (!event.ctrlKey && !event.metaKey && !isClicked) return;
  if (!event.ctrlKey && event.deltaY > 0 && across.isWhole()) return;
  event.preventDefault();
  across.pan((event.deltaX / chartBox.width) * across.span());
  across.zoom(2 ** clamp(-event.deltaY / (event.deltaMode ? 6 : 150), -1, 1), columnUnder(event.offsetX));
  pointAt(event);
}

/** Scrolls the page as far as it takes to show something on the chart, clear of the pinned toolbar. */
export function scrollTo(node) {
  node.style.setProperty("--toolbar-height", `${document.querySelector(".pinned").offsetHeight + 16}px`);
  node.scrollIntoView({ block: "nearest" });
  placeBoxes();
}

/** Moves to a cell, and pans the chart and scrolls the page to show it. */
export function goTo(anyColumn, anyRow) {
  const cell = { column: clamp(anyColumn, 0, timeline.columns - 1), row: clamp(anyRow, 0, rowCount - 1) };
  across.reveal(cell.column);
  down.reveal(cell.row);
  change({ cell });
  scrollTo(element("cursor"));
}

const currentCell = () => view.cell ?? cells.firstCell(...across.inSight());

function onChartKey(event) {
  const { column, row } = currentCell();
  const page = Math.ceil(across.span() / 2);
  onKey(event, {
    ArrowLeft: () => goTo(column - 1, row),
    ArrowRight: () => goTo(column + 1, row),
    ArrowUp: () => goTo(column, row - 1),
    ArrowDown: () => goTo(column, row + 1),
    PageUp: () => goTo(column - page, row),
    PageDown: () => goTo(column + page, row),
    Home: () => goTo(0, row),
    End: () => goTo(timeline.columns, row),
    "+": () => across.zoom(2, column + 0.5),
    "=": () => across.zoom(2, column + 0.5),
    "-": () => across.zoom(1 / 2, column + 0.5),
    ">": () => down.zoom(2, row + 0.5),
    "<": () => down.zoom(1 / 2, row + 0.5),
    Escape: () => change({ cell: null }),
  });
}

/** Runs the action that has this key's name, if there is one, in place of what the browser would do. */
export function onKey(event, actions) {
  const act = actions[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
}

surface.addEventListener("pointerdown", onPointerDown);
surface.addEventListener("pointermove", onPointerMove);
surface.addEventListener("pointerup", (event) => held.delete(event.pointerId));
surface.addEventListener("pointercancel", onPointerCancel);
surface.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && change({ cell: null }));
surface.addEventListener("dblclick", (event) => across.zoom(event.shiftKey ? 1 / 3 : 3, columnUnder(event.offsetX)));
surface.addEventListener("wheel", onWheel, { passive: false });
surface.addEventListener("keydown", onChartKey);
surface.addEventListener("focus", () => isClicked || change({ cell: currentCell() }));
surface.addEventListener("blur", () => {
  isClicked = false;
  change({ cell: null });
});

// A touch anywhere else takes the figures away, even where it leaves the focus on the chart.
addEventListener("pointerdown", (event) => event.target === surface || change({ cell: null }));

// A finger scrolls the page, unless there are rows out of sight for it to bring in.
watch(["top", "bottom"], () => surface.classList.toggle("pans-rows", !down.isWhole()));
