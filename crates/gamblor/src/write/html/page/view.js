// What the reader has chosen to look at. Each part of the page draws itself from this, whenever what it shows changes.

import { calendar, clamp, hasFewPlaces, map, plans, rowOf } from "./figures.js";

/** A calendar gives the whole of a long schedule, so the chart beneath it opens on the first seven periods. */
const openingEnd =
  map.columns > 800 && calendar?.rows.length > 14 ? Math.ceil(calendar.rows[7].first / map.stepsEach) : map.columns;

export const view = {
  /** The rewards as `lines`, or a map of the `rewards` or the `regret`. */
  chart: hasFewPlaces ? "lines" : "rewards",
  plan: plans[0],
  /** The columns and the rows in sight, which need not be whole. */
  from: 0,
  to: openingEnd,
  top: 0,
  bottom: map.rows,
  /** The `{ column, row }` whose figures are shown, if any. */
  cell: null,
  /** The slider's column. */
  column: plans[0].windows[0]?.first ?? 0,
  /** Which of the plan's drawn windows was last visited, or -1. */
  window: -1,
  isPrinting: false,
  /** Counts changes of size and of colours. */
  surroundings: 0,
};

/** The figures that the chart shows. */
export const layerShown = () => (view.chart === "regret" ? "regret" : "rewards");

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

/** One direction of the chart, in which `start` and `end` name the parts of the view that bound what is in sight. */
function direction(start, end, count, fewest) {
  const span = () => view[end] - view[start];
  /** Brings this stretch into sight, or the nearest that the table has. */
  const look = (from, to) => {
    const size = clamp(to - from, fewest, count);
    const first = clamp((from + to - size) / 2, 0, count - size);
    change({ [start]: first, [end]: Math.min(first + size, count) });
  };
  const pan = (shift) => look(view[start] + shift, view[end] + shift);
  return {
    span,
    look,
    pan,
    lookAtAll: () => look(0, count),
    /** Like `look`, with some room on each side. */
    lookAround: (from, to, room = Math.max(2, Math.round((to - from) / 5))) => look(from - room, to + room),
    /** Pans as far as it takes to show one column or row. */
    reveal: (index) => pan(Math.min(0, index - view[start]) + Math.max(0, index + 1 - view[end])),
    /** Magnifies by `factor`, keeping one point still. */
    zoom(factor, still = view[start] + span() / 2) {
      const size = clamp(span() / factor, fewest, count);
      const from = still - ((still - view[start]) * size) / span();
      look(from, from + size);
    },
    /** The first and the end of those that are at least partly in sight. */
    inSight: () => [Math.floor(view[start]), Math.min(Math.ceil(view[end]), count)],
    isWhole: () => span() >= count - 1e-6,
    isClosest: () => span() <= fewest + 1e-6,
  };
}

/** Up to this many rows each have room for a name. More can be zoomed. */
export const hasManyRows = map.rows > 100;

export const across = direction("from", "to", map.columns, Math.min(4, map.columns));
export const down = direction("top", "bottom", map.rows, hasManyRows ? 24 : map.rows);

/** Zooms to a part of the plan, and takes the slider there. */
export function visit(first, end) {
  across.lookAround(first, end);
  const places = view.plan.runs.filter((run) => run.end > first && run.first < end && run.place !== null);
  const rows = places.map((run) => rowOf(run.place)).sort((a, b) => a - b);
  if (rows.length > 0) down.lookAround(rows[0], rows.at(-1) + 1);
  change({ column: Math.floor(first), window: view.plan.windows.findLastIndex((window) => window.first < end) });
}

const redraw = () => change({ surroundings: view.surroundings + 1 });

// A browser counts the pages just after `beforeprint`, and drops whatever a later drawing pushes past the last. So
// everything is drawn for paper then, at a width that doesn't depend on the window, and in the light colours.
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    view.isPrinting = document.documentElement.classList.toggle("printing", event === "beforeprint");
    redraw();
  });
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
addEventListener("resize", () => view.isPrinting || redraw());
