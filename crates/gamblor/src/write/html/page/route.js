// The route and its windows, drawn on the map.

import { xOf } from "./axis.js";
import { segment, stroke, strokeRoute } from "./canvas.js";
import { theme } from "./colours.js";
import { clamp, map, rowOf } from "./figures.js";
import { view } from "./view.js";

export const WINDOW_BAR = 10;

/** A bar above each window, with a line down each end unless they would crowd the map. */
export function drawWindows(pen, box) {
  const windows = view.plan.windows.filter(({ first, end }) => end > view.from && first < view.to);
  const ends = new Path2D();
  pen.fillStyle = theme.ink;
  for (const { first, end } of windows) {
    const [left, right] = [xOf(box, first), xOf(box, end)];
    pen.fillRect(left, box.top - WINDOW_BAR + 2, Math.max(2, right - left), 4);
    for (const x of [left, right]) segment(ends, [x, box.top - WINDOW_BAR + 2], [x, box.top + box.height]);
  }
  if (windows.length * 30 < box.width) stroke(pen, ends, theme.ink, 0.75);
}

/** A line through the middle of its cells, or a frame around them where they show their figures. */
export function drawRoute(pen, box, asFrames) {
  const paths = { played: new Path2D(), idle: new Path2D(), crossings: new Path2D() };
  const height = box.height / map.rows;
  const runs = view.plan.runs.filter((run) => run.place !== null);
  const middle = (run) => box.top + (rowOf(run.place) + 0.5) * height;
  // Dashes along a line that runs far out of sight are slow to draw.
  const x = (column) => clamp(xOf(box, column), -box.width, 3 * box.width);
  let drawn = 0;
  runs.forEach((run, index) => {
    const next = runs[index + 1];
    if ((next?.first ?? run.end) < view.from - 1 || run.first > view.to + 1) return;
    drawn++;
    const [own, y] = [run.window === null ? paths.idle : paths.played, middle(run)];
    if (asFrames) own.rect(x(run.first), y - height / 2, x(run.end) - x(run.first), height);
    else segment(own, [x(run.first), y], [x(run.end), y]);
    if (!next) return;
    const onward = run.window !== null && run.window === next.window ? paths.crossings : paths.idle;
    segment(onward, [x(run.end), y], [x(next.first), middle(next)]);
  });
  pen.lineCap = "round";
  strokeRoute(pen, paths, clamp(box.width / drawn / 2.5, 2, 3.5));
}
