// The names beside a graph's dots.
//
// A spot is a rectangle `{ x, y, halfWidth, halfHeight }` that a name or a dot takes.

import { font, segment, stroke } from "../shared/canvas.js";
import { shortened } from "../shared/names.js";
import { clamp } from "../shared/numbers.js";
import { theme } from "../shared/theme.js";
import { view } from "../shared/view.js";
import { map } from "./plans.js";

const HALF_LINE = 7;

/** How far from its dot a name may stand, at the end of a line. A played place's name may go further than others. */
const SHORT_LEADERS = [16];
const LONG_LEADERS = [16, 30, 46, 64, 86, 112, 140];

const clash = (a, b) =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

/** The point of a spot that is nearest to a dot. */
const nearestPoint = ({ x, y, halfWidth, halfHeight }, dot) => [
  clamp(dot[0], x - halfWidth, x + halfWidth),
  clamp(dot[1], y - halfHeight, y + halfHeight),
];

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const distanceTo = (spot, dot) => apart(nearestPoint(spot, dot), dot);

/** Directions from a dot, best first: below, above, to either side, and then those between. */
const DIRECTIONS = [4, 12, 0, 8, 2, 14, 6, 10, 1, 3, 5, 7, 9, 11, 13, 15].map((turn) => (turn * Math.PI) / 8);

/** Where a name may go on a canvas, at some gap from the middle of its dot. */
function spotsAround([x, y], gap, halfWidth, { width, height }) {
  const side = (share) => (Math.abs(share) < 0.01 ? 0 : Math.sign(share));
  return DIRECTIONS.map((angle) => ({
    x: clamp(x + Math.cos(angle) * gap + side(Math.cos(angle)) * halfWidth, halfWidth, width - halfWidth),
    y: clamp(y + Math.sin(angle) * gap + side(Math.sin(angle)) * HALF_LINE, HALF_LINE, height - HALF_LINE),
    halfWidth,
    halfHeight: HALF_LINE,
  }));
}

/** Small spots along the line from a dot to its name, so that other names keep off it. */
function leaderSpots(dot, spot, radius) {
  const end = nearestPoint(spot, dot);
  const length = apart(dot, end);
  const spots = [];
  for (let along = radius; along < length; along += 4) {
    const [x, y] = dot.map((start, axis) => start + ((end[axis] - start) * along) / length);
    spots.push({ x, y, halfWidth: 1, halfHeight: 1 });
  }
  return spots;
}

/** Finds room for names one at a time, each clear of the dots and of the names before it. */
function roomFinder(canvas, dots, radius) {
  const dotSpots = dots.map(([x, y]) => ({ x, y, halfWidth: radius, halfHeight: radius }));
  const names = [];
  const leaders = [];
  const isFree = (spot) => [dotSpots, names, leaders].every((taken) => !taken.some((other) => clash(spot, other)));

  function findSpot(dot, halfWidth, leaderLengths) {
    // A name that is as near to another dot would be taken for that one's.
    const isPlain = (spot) =>
      dots.every((other) => other === dot || distanceTo(spot, other) > distanceTo(spot, dot) + 6);
    const near = spotsAround(dot, radius + 4, halfWidth, canvas).find((spot) => isFree(spot) && isPlain(spot));
    if (near) return near;
    const crosses = (spot, others) => spot.leader.some((point) => others.some((other) => clash(point, other)));
    const otherDots = dotSpots.filter((_, place) => dots[place] !== dot);
    const far = leaderLengths
      .flatMap((length) => spotsAround(dot, radius + length, halfWidth, canvas))
      .filter(isFree)
      .map((spot) => ({ ...spot, leader: leaderSpots(dot, spot, radius) }))
      .filter((spot) => !crosses(spot, names));
    return far.find((spot) => !crosses(spot, otherDots)) ?? (leaderLengths === LONG_LEADERS ? far[0] : undefined);
  }

  return (dot, halfWidth, leaderLengths) => {
    const spot = findSpot(dot, halfWidth, leaderLengths);
    if (spot) names.push(spot);
    leaders.push(...(spot?.leader ?? []));
    return spot;
  };
}

function drawName(pen, { text, spot, dot, isPlayed }) {
  if (spot.leader?.length > 0) {
    const leader = new Path2D();
    segment(leader, [spot.leader[0].x, spot.leader[0].y], nearestPoint(spot, dot));
    stroke(pen, leader, theme.ink, 0.8);
  }
  Object.assign(pen, { font: font(12, isPlayed ? 650 : 400), fillStyle: isPlayed ? theme.ink : theme.quiet });
  Object.assign(pen, { strokeStyle: theme.paper, lineWidth: 4, textAlign: "center" });
  pen.strokeText(text, spot.x, spot.y);
  pen.fillText(text, spot.x, spot.y);
}

/** A function that finds room for a place's name, clear of those that it was asked for before. */
function namer(pen, height, dots, radius, played) {
  pen.font = font(12, 650);
  const texts = shortened(pen, map.names, Math.min(160, pen.width / 3));
  const findRoom = roomFinder({ width: pen.width, height }, dots, radius);
  return (place, leaderLengths) => {
    const isPlayed = played.includes(place);
    pen.font = font(12, isPlayed ? 650 : 400);
    const spot = findRoom(dots[place], pen.measureText(texts[place]).width / 2 + 2, leaderLengths);
    return { place, text: texts[place], spot, dot: dots[place], isPlayed };
  };
}

/** The order that was last found, and the plan and width that it is for. The slider draws many times with the same. */
let lastOrder = {};

/** An early name can shut in a later one's dot. So a few orders are tried, for the most names and the shortest lines. */
function bestOrder(pen, height, dots, radius, played) {
  if (lastOrder.plan === view.plan && lastOrder.width === pen.width) return lastOrder.places;
  const sweeps = [0, 1].flatMap((axis) =>
    [1, -1].map((sign) => [...played].sort((a, b) => sign * (dots[a][axis] - dots[b][axis]))),
  );
  const costs = sweeps.map((places) => {
    const nameOf = namer(pen, height, dots, radius, played);
    const spots = places.map((place) => nameOf(place, LONG_LEADERS).spot);
    return spots.reduce((cost, spot) => cost + (spot ? (spot.leader?.length ?? 0) : 1000), 0);
  });
  lastOrder = { plan: view.plan, width: pen.width, places: sweeps[costs.indexOf(Math.min(...costs))] };
  return lastOrder.places;
}

/**
 * Names the places that the plan plays, in bold, and then the traveller's. The rest of the route is named only if all
 * of those had room, and the places that it never visits only if every place has. It gives the played places that had
 * no room.
 */
export function nameDots(pen, height, dots, radius) {
  const runs = view.plan.runs.filter((run) => run.place !== null);
  const played = [...new Set(runs.filter((run) => run.window !== null).map((run) => run.place))];
  const here = view.plan.columns[view.column].place;
  const first = new Set([...bestOrder(pen, height, dots, radius, played), here].filter((place) => place !== null));
  const visited = new Set(runs.map((run) => run.place));
  const passed = [...visited].filter((place) => !first.has(place));
  const unvisited = [...dots.keys()].filter((place) => !visited.has(place));

  const nameOf = namer(pen, height, dots, radius, played);
  const allHaveRoom = (names) => names.every((name) => name.spot);
  const names = [...first].map((place) => nameOf(place, LONG_LEADERS));
  if (allHaveRoom(names)) names.push(...passed.map((place) => nameOf(place, SHORT_LEADERS)));
  const others = allHaveRoom(names) ? unvisited.map((place) => nameOf(place, SHORT_LEADERS)) : [];
  if (allHaveRoom(others)) names.push(...others);

  for (const name of names.filter((name) => name.spot)) drawName(pen, name);
  return names.filter((name) => name.isPlayed && !name.spot).map((name) => name.place);
}
