// A small graph as a picture of dots and lines.

import { circle, font, hatching, penFor, segment, stroke, widthOf } from "./canvas.js";
import { css, inkOn, palette, theme } from "./colours.js";
import { cellAt, clamp, element, layers, map } from "./figures.js";
import { nameDots } from "./labels.js";
import { layOut } from "./layout.js";
import { drawTrail, drawTraveller, picture } from "./trail.js";
import { layerShown, view } from "./view.js";

const layout = picture && picture.kind !== "grid" && layOut(map.places, picture.edges);

export function drawGraph() {
  const width = widthOf(element("picture"));
  const [xs, ys] = [0, 1].map((axis) => layout.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [wide, high] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = Math.min(70, width / 9);
  const [scaleX, scaleY] = [(width - 2 * margin) / wide, (map.places > 30 ? 480 : 300) / high];
  // A graph may be drawn up to twice as wide as it is, which leaves room for names.
  const [down, across] = [Math.min(scaleY, scaleX * 1.5, 130), Math.min(scaleX, scaleY * 2, 170)];
  const points = layout.map(([x, y]) => [(width - wide * across) / 2 + (x - left) * across, 30 + (y - top) * down]);
  const nearest = Math.min(
    ...points.flatMap((a, at) => points.slice(0, at).map((b) => Math.hypot(a[0] - b[0], a[1] - b[1]))),
  );
  const radius = clamp(nearest * 0.36, 4, 22);
  const pen = penFor(element("picture"), high * down + 78);

  const lines = new Path2D();
  const everyPair = map.places > 12 ? [] : points.flatMap((_, a) => points.slice(0, a).map((_, b) => [a, b, true]));
  for (const [source, target, bothWays] of picture.edges ?? everyPair) {
    segment(lines, points[source], points[target]);
    if (!bothWays) arrowhead(lines, points[source], points[target], radius + 2);
  }
  stroke(pen, lines, `${theme.quiet}80`, 1.2);
  const traveller = drawTrail(pen, (place) => points[place], 3);

  const [{ texts, values }, colourOf] = [layers[layerShown()], palette(layerShown())];
  Object.assign(pen, { font: font(11), textAlign: "center" });
  points.forEach((point, place) => {
    const cell = cellAt(view.column, place);
    pen.fillStyle = texts[cell] === "" ? hatching(pen) : css(colourOf(values[cell]));
    pen.fill(circle(point, radius));
    stroke(pen, circle(point, radius), theme.quiet, 1);
    pen.fillStyle = inkOn(colourOf(values[cell]));
    const room = 2 * radius - 4;
    // A figure that nearly fits is squeezed.
    if (radius > 12 && pen.measureText(texts[cell]).width < room * 1.4) pen.fillText(texts[cell], ...point, room);
  });
  drawTraveller(pen, traveller, view.plan.columns[view.column].place === null ? 5 : radius + 2.5);
  nameDots(pen, points, radius);
  element("picture-meaning").textContent =
    `${picture.edges ? "Only the edges are real, not the positions" : "Every place adjoins every other"}. Places are ` +
    "coloured as on the map, for this step. The ring is the traveller, and the thick line its latest moves.";
}

function arrowhead(path, from, to, gap) {
  const angle = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const along = ([x, y], turn, length) => [x + Math.cos(angle + turn) * length, y + Math.sin(angle + turn) * length];
  const tip = along(to, 0, gap);
  for (const turn of [-0.45, 0.45]) segment(path, tip, along(tip, turn, 8));
}
