// The traveller and its latest moves, as both kinds of picture draw them.

import { circle, segment, stroke } from "../shared/canvas.js";
import { figures } from "../shared/figures.js";
import { theme } from "../shared/theme.js";
import { view } from "../shared/view.js";
import { strokeRoute } from "./route.js";

export const { picture } = figures;

/** The most moves that are drawn behind the traveller, so that a long route doesn't blot out the picture. */
const TRAIL = picture?.kind === "grid" ? 300 : 12;

/** Draws the last moves, and gives the traveller's point, which is between two places in transit. */
export function drawTrail(pen, pointOf, weight) {
  const runs = view.plan.runs.filter((run) => run.place !== null);
  const here = runs.findLastIndex((run) => run.first <= view.column);
  const next = runs[here + 1];
  const paths = { played: new Path2D(), idle: new Path2D() };
  const pathTo = (from, to) => (from.window !== null && from.window === to.window ? paths.played : paths.idle);
  for (let index = Math.max(0, here - TRAIL); index < here; index++) {
    segment(pathTo(runs[index], runs[index + 1]), pointOf(runs[index].place), pointOf(runs[index + 1].place));
  }
  let point = pointOf(runs[here].place);
  if (next && view.column >= runs[here].end) {
    const share = (view.column - runs[here].end + 1) / (next.first - runs[here].end + 1);
    const left = point;
    point = left.map((from, axis) => from + (pointOf(next.place)[axis] - from) * share);
    segment(pathTo(runs[here], next), left, point);
  }
  pen.lineCap = "round";
  strokeRoute(pen, paths, weight);
  return point;
}

export function drawTraveller(pen, point, radius) {
  stroke(pen, circle(point, radius), theme.paper, 6);
  stroke(pen, circle(point, radius), theme.ink, 3);
}
