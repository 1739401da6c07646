// The strokes that all charts share.

import { theme } from "./theme.js";
import { view } from "./view.js";

export const font = (size, weight = 400) => `${weight} ${size}px system-ui, sans-serif`;

export const widthOf = (canvas) => view.paper?.width ?? canvas.clientWidth;

/** A chart's height, or as much of it as fits on the paper. */
export const fitHeight = (height) => Math.min(height, view.paper?.tallest ?? height);

/** Clears a canvas and sizes it for this screen or for paper. Its pen then works in CSS pixels, and has its `width`. */
export function penFor(canvas, height, width = widthOf(canvas)) {
  const density = view.paper ? 3 : Math.max(2, devicePixelRatio);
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

/** Fills a box with `wide` × `high` tiles. Where `figureAt` gives NaN, the tile is hatched. */
export function tiles(pen, { left, top, width, height }, [wide, high], figureAt, colourOf) {
  const image = new ImageData(wide, high);
  for (let y = 0; y < high; y++) {
    for (let x = 0; x < wide; x++) {
      const value = figureAt(x, y);
      if (Number.isNaN(value)) continue;
      image.data.set(colourOf(value), (y * wide + x) * 4);
      image.data[(y * wide + x) * 4 + 3] = 255;
    }
  }
  const sheet = spareCanvas(wide, high);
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

export function segment(path, [fromX, fromY], [toX, toY]) {
  path.moveTo(fromX, fromY);
  path.lineTo(toX, toY);
}

export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
