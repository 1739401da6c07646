// What the reader has chosen to look at. Each part of the page draws itself from this, whenever what it shows changes.

import { clamp, map, plans } from "./figures.js";

export const view = {
  layer: "rewards",
  plan: plans[0],
  /** The columns in sight, which need not be whole. */
  from: 0,
  to: map.columns,
  /** The `{ column, row }` whose figures are shown, if any. */
  cell: null,
  /** The slider's column. */
  column: plans[0].windows[0]?.first ?? 0,
  /** Counts changes of size and of colours. */
  surroundings: 0,
};

const watchers = [];

/** Calls `draw` now, and after each change to one of these parts of the view. */
export function watch(parts, draw) {
  watchers.push({ parts, draw });
  draw();
}

export function change(changes) {
  const changed = Object.keys(changes).filter((part) => view[part] !== changes[part]);
  Object.assign(view, changes);
  for (const { parts, draw } of watchers) if (parts.some((part) => changed.includes(part))) draw();
}

export const FEWEST_COLUMNS = Math.min(4, map.columns);

/** Brings these columns into sight, or the nearest that the table has. */
export function look(from, to) {
  const span = clamp(to - from, FEWEST_COLUMNS, map.columns);
  const start = clamp((from + to - span) / 2, 0, map.columns - span);
  change({ from: start, to: Math.min(start + span, map.columns) });
}

/** Like `look`, with some room on each side. */
export function lookAround(first, end) {
  const room = Math.max(2, Math.round((end - first) / 5));
  look(first - room, end + room);
}

/** Magnifies by `factor`, keeping the point at `column` still. */
export function zoom(factor, column) {
  const span = clamp((view.to - view.from) / factor, FEWEST_COLUMNS, map.columns);
  const from = column - ((column - view.from) * span) / (view.to - view.from);
  look(from, from + span);
}

const redraw = () => change({ surroundings: view.surroundings + 1 });

// A canvas keeps the colours that it was drawn in, and paper wants the light ones.
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    document.documentElement.classList.toggle("printing", event === "beforeprint");
    redraw();
  });
}
for (const query of ["print", "(prefers-color-scheme: dark)"]) matchMedia(query).addEventListener("change", redraw);
addEventListener("resize", redraw);
