// A small graph as a picture of dots and lines.

import { circle, fitHeight, font, hatching, penFor, segment, stroke, widthOf } from "../shared/canvas.js";
import { element } from "../shared/dom.js";
import { bounds, clamp } from "../shared/numbers.js";
import { css, inkOn, theme } from "../shared/theme.js";
import { view } from "../shared/view.js";
import { palette } from "./colours.js";
import { nameDots } from "./labels.js";
import { layOut } from "./layout.js";
import { cellAt, layerShown, layers, map } from "./plans.js";
import { drawTrail, drawTraveller, picture } from "./trail.js";

const layout = picture && picture.kind !== "grid" && layOut(map.places, picture.edges);

/** Scales the layout to a canvas of this width, and gives its `dots` and the canvas's `height`. */
function fitLayout(width) {
  const [left, right] = bounds(layout.map(([x]) => x));
  const [top, bottom] = bounds(layout.map(([, y]) => y));
  const margin = Math.min(70, width / 9);
  const mostAcross = (width - 2 * margin) / (right - left);
  const mostDown = fitHeight(map.places > 30 ? 480 : 300) / (bottom - top);
  // A graph may be drawn up to twice as wide as it is, which leaves room for names.
  const scaleX = Math.min(mostAcross, mostDown * 2, 170);
  const scaleY = Math.min(mostDown, mostAcross * 1.5, 130);
  const indent = (width - (right - left) * scaleX) / 2;
  const dots = layout.map(([x, y]) => [indent + (x - left) * scaleX, 42 + (y - top) * scaleY]);
  return { dots, height: (bottom - top) * scaleY + 90 };
}

function dotRadius(dots) {
  const gaps = dots.flatMap((a, index) => dots.slice(0, index).map((b) => Math.hypot(a[0] - b[0], a[1] - b[1])));
  return clamp(Math.min(...gaps) * 0.36, 4, 22);
}

export function drawGraph() {
  const { dots, height } = fitLayout(widthOf(element("picture")));
  const radius = dotRadius(dots);
  const pen = penFor(element("picture"), height);
  drawEdges(pen, dots, radius);
  const traveller = drawTrail(pen, (place) => dots[place], 3);
  drawDots(pen, dots, radius);
  drawTraveller(pen, traveller, view.plan.columns[view.column].place === null ? 5 : radius + 2.5);
  explainGraph(nameDots(pen, height, dots, radius));
}

function drawEdges(pen, dots, radius) {
  const lines = new Path2D();
  const everyPair = map.places > 12 ? [] : dots.flatMap((_, a) => dots.slice(0, a).map((_, b) => [a, b, true]));
  for (const [source, target, bothWays] of picture.edges ?? everyPair) {
    segment(lines, dots[source], dots[target]);
    if (!bothWays) arrowhead(lines, dots[source], dots[target], radius + 2);
  }
  stroke(pen, lines, `${theme.quiet}80`, 1.2);
}

function arrowhead(path, from, to, gap) {
  const angle = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const along = ([x, y], turn, length) => [x + Math.cos(angle + turn) * length, y + Math.sin(angle + turn) * length];
  const tip = along(to, 0, gap);
  for (const turn of [-0.45, 0.45]) segment(path, tip, along(tip, turn, 8));
}

function drawDots(pen, dots, radius) {
  const { texts, values } = layers[layerShown()];
  const colourOf = palette(layerShown());
  const room = 2 * radius - 4;
  Object.assign(pen, { font: font(11), textAlign: "center" });
  for (const [place, dot] of dots.entries()) {
    const cell = cellAt(view.column, place);
    pen.fillStyle = texts[cell] === "" ? hatching(pen) : css(colourOf(values[cell]));
    pen.fill(circle(dot, radius));
    stroke(pen, circle(dot, radius), theme.quiet, 1);
    pen.fillStyle = inkOn(colourOf(values[cell]));
    // A figure that nearly fits is squeezed.
    if (radius > 12 && pen.measureText(texts[cell]).width < room * 1.4) pen.fillText(texts[cell], ...dot, room);
  }
}

function explainGraph(unnamed) {
  const sentences = [
    picture.edges ? "Only the edges are real, not the positions." : "Every place adjoins every other.",
    "Places are coloured as on the map, for this step, and those that the plan plays are named in bold.",
    "The ring is the traveller, and the thick line its latest moves.",
    unnamed.length > 0 &&
      `Also played, with no room for a name: ${unnamed.map((place) => map.names[place]).join(", ")}.`,
  ];
  element("picture-meaning").textContent = sentences.filter(Boolean).join(" ");
}
