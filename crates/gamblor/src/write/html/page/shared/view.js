// What the reader has chosen to look at. Each part of the page draws itself from this, whenever what it shows changes.

import { calendar, figures, timeline } from "./figures.js";
import { clamp } from "./numbers.js";

/** Only a plan's map has several rows. */
export const rowCount = figures.map?.rows ?? 1;

/** A calendar gives the whole of a long schedule, so the chart beneath it opens on the first seven periods. */
const opensOnPart = timeline.columns > 800 && calendar?.rows.length > 14;

export const view = {
  /** The columns and the rows in sight, which need not be whole. */
  from: 0,
  to: opensOnPart ? Math.ceil(calendar.rows[7].first / timeline.stepsEach) : timeline.columns,
  top: 0,
  bottom: rowCount,
  /** The `{ column, row }` whose figures are shown, if any. */
  cell: null,
  /** The steps that are marked on the chart, if any: `{ list, index, first, last, caption }`, from that row of that list. */
  chosen: null,
  /** While printing, the `{ width, tallest }` of a chart on the sheet. */
  paper: null,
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
    shows: (index) => index + 1 > view[start] && index < view[end],
    isWhole: () => span() >= count - 1e-6,
    isClosest: () => span() <= fewest + 1e-6,
  };
}

/** Up to 100 rows each have room for a name. More can be zoomed. */
export const hasManyRows = rowCount > 100;

export const across = direction("from", "to", timeline.columns, Math.min(4, timeline.columns));
export const down = direction("top", "bottom", rowCount, hasManyRows ? 24 : rowCount);

/** The columns that the steps from `first` to `last` cover, which need not be whole. */
export const columnsOf = ({ first, last }) => [first / timeline.stepsEach, (last + 1) / timeline.stepsEach];

export const redraw = () => change({ surroundings: view.surroundings + 1 });

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
addEventListener("resize", () => view.paper || redraw());
