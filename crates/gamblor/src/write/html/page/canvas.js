// The strokes that the map, the chart and the picture share.

import { theme } from "./colours.js";
import { view } from "./view.js";

export const font = (size, weight = 400) => `${weight} ${size}px system-ui, sans-serif`;

/** What A4 and Letter leave between the margins. Other paper scales the drawing. */
const PAPER_WIDTH = 690;

export const widthOf = (canvas) => (view.isPrinting ? PAPER_WIDTH : canvas.clientWidth);

/** Clears a canvas and sizes it for this screen or for paper. Its pen then works in CSS pixels, and has its `width`. */
export function penFor(canvas, height, width = widthOf(canvas)) {
  const density = view.isPrinting ? 3 : Math.max(2, devicePixelRatio);
  canvas.style.height = `${height}px`;
  canvas.width = Math.round(width * density);
  canvas.height = Math.round(height * density);
  const pen = canvas.getContext("2d");
  // Some PDF readers draw a grey fringe around whatever borders on transparency.
  pen.fillStyle = theme.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(density, density);
  return Object.assign(pen, { width, font: font(12), textBaseline: "middle", lineJoin: "round" });
}

/** Runs `draw` with nothing drawn outside the box. */
export function within(pen, { left, top, width, height }, draw) {
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  draw();
  pen.restore();
}

const spareCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** The stripes that stand for a cell with no figure. */
export function hatching(pen) {
  const tile = spareCanvas(12, 12).getContext("2d");
  tile.fillStyle = theme.paper;
  tile.fillRect(0, 0, 12, 12);
  Object.assign(tile, { strokeStyle: theme.quiet, lineWidth: 1.2 });
  tile.stroke(new Path2D("M-1 13L13 -1M-1 1L1 -1M11 13L13 11"));
  const pattern = pen.createPattern(tile.canvas, "repeat");
  pattern.setTransform(new DOMMatrix().scale(0.5));
  return pattern;
}

/** Fills a box with `across` × `down` tiles. Where `figureAt` gives NaN, the tile is hatched. */
export function tiles(pen, { left, top, width, height }, [across, down], figureAt, colourOf) {
  const image = new ImageData(across, down);
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const value = figureAt(x, y);
      if (Number.isNaN(value)) continue;
      image.data.set(colourOf(value), (y * across + x) * 4);
      image.data[(y * across + x) * 4 + 3] = 255;
    }
  }
  const sheet = spareCanvas(across, down);
  sheet.getContext("2d").putImageData(image, 0, 0);
  pen.fillStyle = hatching(pen);
  pen.fillRect(left, top, width, height);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(sheet, left, top, width, height);
}

export function stroke(pen, path, colour, lineWidth, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth });
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
}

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

export function segment(path, [fromX, fromY], [toX, toY]) {
  path.moveTo(fromX, fromY);
  path.lineTo(toX, toY);
}

export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
