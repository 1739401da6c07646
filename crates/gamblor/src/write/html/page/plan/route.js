// The route and its windows, drawn on the chart.

import { xOf, yOf } from "../shared/axis.js";
import { circle, segment, stroke, within } from "../shared/canvas.js";
import { clamp } from "../shared/numbers.js";
import { theme } from "../shared/theme.js";
import { view } from "../shared/view.js";
import { rowOf } from "./plans.js";

export const WINDOW_BAR = 10;

/**
 * Draws a route, solid where it plays and dashed where it doesn't, edged with paper so that it shows on any colour.
 * `crossings` are moves across rows of the map that the route has nothing to do with, and are drawn lighter.
 */
export function strokeRoute(pen, { played, idle, crossings = new Path2D() }, weight) {
  for (const light of [idle, crossings]) stroke(pen, light, `${theme.paper}a0`, Math.min(3, weight + 1));
  stroke(pen, played, theme.paper, weight * 1.6);
  stroke(pen, idle, theme.ink, 1.3, [4, 3]);
  stroke(pen, crossings, theme.ink, 1.3);
  stroke(pen, played, theme.ink, weight);
}

const windowsInSight = () => view.plan.windows.filter(({ first, end }) => end > view.from && first < view.to);

/** Tints the played steps of a plot. */
export function shadeWindows(pen, box) {
  within(pen, box, () => {
    pen.fillStyle = theme.played;
    for (const { on, off } of windowsInSight()) {
      pen.fillRect(xOf(box, on), box.top, Math.max(0.5, xOf(box, off) - xOf(box, on)), box.height);
    }
  });
}

/** A bar above each window, with a line down each end unless they would crowd the map. */
export function drawWindows(pen, box) {
  const windows = windowsInSight();
  const ends = new Path2D();
  pen.fillStyle = theme.ink;
  for (const { on, off } of windows) {
    const left = xOf(box, on);
    const right = xOf(box, off);
    pen.fillRect(left, box.top - WINDOW_BAR + 2, Math.max(2, right - left), 4);
    for (const x of [left, right]) segment(ends, [x, box.top - WINDOW_BAR + 2], [x, box.top + box.height]);
  }
  if (windows.length * 30 < box.width) stroke(pen, ends, theme.ink, 0.75);
}

// Dashes along a line that runs far out of sight are slow to draw.
const nearX = (box, column) => clamp(xOf(box, column), -box.width, 3 * box.width);
const isNear = (run) => run.end >= view.from - 1 && run.first <= view.to + 1;

/** Four separate sides, because Chromium leaves out the dashes of a path that is one rectangle. */
function outline(path, [left, right], [top, bottom]) {
  for (const x of [left, right]) segment(path, [x, top], [x, bottom]);
  for (const y of [top, bottom]) segment(path, [left, y], [right, y]);
}

/** A line through the middle of its cells, or a thin frame around them where they show their figures. */
export function drawRoute(pen, box, asFrames) {
  const paths = { played: new Path2D(), idle: new Path2D(), crossings: new Path2D() };
  const transitEnds = new Path2D();
  const runs = view.plan.runs.filter(isNear);
  const height = yOf(box, 1) - yOf(box, 0);
  const middle = (run) => yOf(box, rowOf(run.place) + 0.5);
  // Several moves to a pixel would hide the map, and take a browser many seconds to draw.
  const showsMoves = runs.length <= 2 * box.width;
  for (const [index, run] of runs.entries()) {
    if (run.place === null) continue;
    const left = nearX(box, run.first);
    const right = nearX(box, run.end);
    const y = middle(run);
    const path = run.window === null ? paths.idle : paths.played;
    const next = runs[index + 1];
    if (asFrames) outline(path, [left, right], [y - height / 2, y + height / 2]);
    else segment(path, [nearX(box, run.on), y], [nearX(box, run.off), y]);
    if (!asFrames && run.on > run.first) segment(paths.idle, [left, y], [nearX(box, run.on), y]);
    if (!asFrames && run.off < run.end) segment(paths.idle, [nearX(box, run.off), y], [right, y]);
    if (runs[index - 1]?.place === null) transitEnds.addPath(circle([left, y], 3));
    if (next?.place === null) transitEnds.addPath(circle([right, y], 3));
    else if (next && showsMoves) {
      const onward = run.window !== null && run.window === next.window ? paths.crossings : paths.idle;
      segment(onward, [right, y], [right, middle(next)]);
    }
  }
  pen.lineCap = "round";
  strokeRoute(pen, paths, asFrames ? 2 : clamp(box.width / runs.length / 2.5, 2, 3.5));
  if (runs.length * 6 > box.width) return;
  pen.fillStyle = theme.paper;
  pen.fill(transitEnds);
  stroke(pen, transitEnds, theme.ink, 1.3);
}

/** Transit has a lane of its own. A line from one row to another would seem to visit those between. */
export function drawTransit(pen, box, y) {
  const paths = { played: new Path2D(), idle: new Path2D() };
  for (const run of view.plan.runs.filter((run) => run.place === null && isNear(run))) {
    segment(run.window === null ? paths.idle : paths.played, [nearX(box, run.first), y], [nearX(box, run.end), y]);
  }
  strokeRoute(pen, paths, 3);
}
