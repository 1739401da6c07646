// The names beside a graph's dots.

import { font, segment, stroke } from "./canvas.js";
import { theme } from "./colours.js";
import { clamp, map } from "./figures.js";
import { shortened } from "./names.js";
import { view } from "./view.js";

const HALF_LINE = 7;

const clash = (a, b) =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

/** The point of a name's spot that is nearest to a dot. */
const nearestPoint = ({ x, y, halfWidth, halfHeight }, dot) => [
  clamp(dot[0], x - halfWidth, x + halfWidth),
  clamp(dot[1], y - halfHeight, y + halfHeight),
];

const towards = (spot, dot, share) => nearestPoint(spot, dot).map((at, axis) => dot[axis] + (at - dot[axis]) * share);

const distance = (spot, dot) => Math.hypot(...nearestPoint(spot, dot).map((at, axis) => at - dot[axis]));

/** Where a name may go at some gap from the middle of its dot, best first. */
function spotsAround([x, y], gap, halfWidth, width) {
  const [aside, below] = [gap + halfWidth, gap + HALF_LINE];
  const corners = [1, -1].flatMap((side) =>
    [1, -1].map((level) => [side * (aside - gap / 4), level * (below - gap / 4)]),
  );
  return [[0, below], [0, -below], [aside, 0], [-aside, 0], ...corners].map(([dx, dy]) => ({
    x: clamp(x + dx, halfWidth, width - halfWidth),
    y: Math.max(y + dy, HALF_LINE),
    halfWidth,
    halfHeight: HALF_LINE,
  }));
}

/**
 * Names as many places as there is room for: the traveller's first, then those of the route. A name that is as near
 * to another dot would be taken for that one's, so it stands further off, at the end of a line.
 */
export function nameDots(pen, points, radius) {
  const here = view.plan.columns[view.column].place;
  const order = new Set([here, ...view.plan.runs.map((run) => run.place), ...points.keys()]);
  order.delete(null);
  const taken = points.map(([x, y]) => ({ x, y, halfWidth: radius, halfHeight: radius }));
  const isFree = (spot) => !taken.some((other) => clash(spot, other));
  pen.font = font(12, 650);
  const texts = shortened(pen, map.names, Math.min(160, pen.width / 3));
  for (const place of order) {
    pen.font = font(12, place === here ? 650 : 400);
    const [own, halfWidth] = [points[place], pen.measureText(texts[place]).width / 2 + 2];
    const isPlain = (spot) => points.every((dot) => dot === own || distance(spot, dot) > distance(spot, own) + 6);
    const [near, far] = [4, 16].map((gap) => spotsAround(own, radius + gap, halfWidth, pen.width));
    const leaderTo = (spot) => [radius / distance(spot, own), 0.8, 1].map((share) => towards(spot, own, share));
    const crossesNone = (spot) =>
      leaderTo(spot).every(([x, y]) =>
        points.every((dot) => dot === own || Math.hypot(dot[0] - x, dot[1] - y) > radius),
      );
    const spot =
      near.find((spot) => isFree(spot) && isPlain(spot)) ??
      far.find((spot) => isFree(spot) && crossesNone(spot)) ??
      (place === here && far[0]);
    if (!spot) continue;
    taken.push(spot);
    if (far.includes(spot)) {
      const [leader, [start, [x, y], end]] = [new Path2D(), leaderTo(spot)];
      segment(leader, start, end);
      stroke(pen, leader, theme.ink, 0.8);
      taken.push({ x, y, halfWidth: 4, halfHeight: 4 });
    }
    Object.assign(pen, { fillStyle: place === here ? theme.ink : theme.quiet, strokeStyle: theme.paper, lineWidth: 4 });
    pen.strokeText(texts[place], spot.x, spot.y);
    pen.fillText(texts[place], spot.x, spot.y);
  }
}
