// The heat map of rewards or regret, places against time, with its legend and captions.

import { AXIS_HEIGHT, drawAxis, inSight, xOf } from "./axis.js";
import { fitted, font, penFor, stroke, tiles, within } from "./canvas.js";
import { css, extents, inkOn, palette, theme } from "./colours.js";
import { brief, cellAt, clamp, counted, element, figures, isThinned, layers, map, plans, rowOf } from "./figures.js";
import { drawRoute, drawWindows, WINDOW_BAR } from "./route.js";
import { view, watch } from "./view.js";

/** Up to this many rows each have room for a name. */
const NAMED_ROWS = 100;

/** Where the cells are on the canvas. The running total lines up with it. */
export const mapBox = { left: 0, top: WINDOW_BAR, width: 0, height: 0 };

const rowHeight = map.rows > NAMED_ROWS ? 512 / map.rows : clamp(Math.floor(420 / map.rows), 11, 36);
const nameFont = (weight) => font(map.rows > NAMED_ROWS ? 12 : Math.min(13, rowHeight - 1), weight);

function drawMap() {
  mapBox.height = rowHeight * map.rows;
  const pen = penFor(element("map"), WINDOW_BAR + mapBox.height + AXIS_HEIGHT);
  drawNames(pen);
  within(pen, { ...mapBox, top: 0, height: WINDOW_BAR + mapBox.height + 2 }, () => {
    drawCells(pen);
    const showsFigures = drawFigures(pen);
    drawWindows(pen, mapBox);
    drawRoute(pen, mapBox, showsFigures);
    drawChosenCell(pen);
  });
  drawAxis(pen, mapBox);
}

/** Names the rows, with those that the plan plays in bold, and leaves the rest of the width to the cells. */
function drawNames(pen) {
  const stride = map.rows > NAMED_ROWS ? Math.ceil(32 / rowHeight) : 1;
  const rows = Array.from({ length: Math.ceil(map.rows / stride) }, (_, index) => index * stride);
  const played = new Set(
    view.plan.runs.filter((run) => run.window !== null && run.place !== null).map((run) => rowOf(run.place)),
  );
  const width = pen.canvas.clientWidth;
  Object.assign(pen, { font: nameFont(650), textAlign: "right" });
  const widest = Math.max(...rows.map((row) => pen.measureText(map.names[row]).width));
  mapBox.left = Math.ceil(clamp(widest + 9, 54, Math.min(230, width * 0.3)));
  mapBox.width = Math.max(1, width - mapBox.left - 4);
  for (const row of rows) {
    const isPlayed = stride === 1 && played.has(row);
    Object.assign(pen, { font: nameFont(isPlayed ? 650 : 400), fillStyle: isPlayed ? theme.ink : theme.quiet });
    pen.fillText(fitted(pen, map.names[row], mapBox.left - 8), mapBox.left - 7, mapBox.top + (row + 0.5) * rowHeight);
  }
}

/** Where cells are smaller than pixels, a pixel has their mean, and is hatched if most of them are. */
function drawCells(pen) {
  const [first, end] = inSight();
  const { values } = layers[view.layer];
  const [across, down] = [Math.min(end - first, Math.ceil(mapBox.width)), Math.min(map.rows, 512)];
  const columnAt = (x) => first + Math.floor((x * (end - first)) / across);
  const rowAt = (y) => Math.floor((y * map.rows) / down);
  const meanAt = (x, y) => {
    let [sum, open, all] = [0, 0, 0];
    for (let column = columnAt(x); column < columnAt(x + 1); column++) {
      for (let row = rowAt(y); row < rowAt(y + 1); row++, all++) {
        const value = values[cellAt(column, row)];
        if (Number.isNaN(value)) continue;
        sum += value;
        open++;
      }
    }
    return open * 2 >= all ? sum / open : Number.NaN;
  };
  const box = { ...mapBox, left: xOf(mapBox, first), width: xOf(mapBox, end) - xOf(mapBox, first) };
  tiles(pen, box, [across, down], meanAt, palette(view.layer));
}

/** Writes each cell's figure in it, if all of them fit, and says whether they did. */
function drawFigures(pen) {
  const [first, end] = inSight();
  const width = mapBox.width / (view.to - view.from);
  if (width < 24 || rowHeight < 11) return false;
  const { texts, values } = layers[view.layer];
  const longest = texts.slice(cellAt(first, 0), cellAt(end, 0)).reduce((a, b) => (b.length > a.length ? b : a));
  Object.assign(pen, { font: font(Math.min(12, rowHeight - 2)), textAlign: "center" });
  if (pen.measureText(longest).width + 6 > width) return false;
  const colourOf = palette(view.layer);
  for (let column = first; column < end; column++) {
    for (let row = 0; row < map.rows; row++) {
      const cell = cellAt(column, row);
      pen.fillStyle = inkOn(colourOf(values[cell]));
      pen.fillText(texts[cell], xOf(mapBox, column + 0.5), mapBox.top + (row + 0.5) * rowHeight + 0.5);
    }
  }
  return true;
}

export const centreOf = ({ column, row }) => [xOf(mapBox, column + 0.5), mapBox.top + (row + 0.5) * rowHeight];

function drawChosenCell(pen) {
  if (!view.cell) return;
  const [x, y] = centreOf(view.cell);
  const [width, height] = [mapBox.width / (view.to - view.from), rowHeight].map((size) => Math.max(size, 6));
  const frame = new Path2D();
  frame.rect(x - width / 2, y - height / 2, width, height);
  stroke(pen, frame, theme.ink, 4);
  stroke(pen, frame, theme.paper, 2);
}

function drawLegend() {
  const { low, high, least, most } = extents[view.layer];
  element("scale-low").textContent = `${least < low ? "≤ " : ""}${brief(low)}`;
  element("scale-high").textContent = `${most > high ? "≥ " : ""}${brief(high)}`;
  const [pen, colourOf] = [penFor(element("scale"), 13), palette(view.layer)];
  const width = element("scale").clientWidth;
  for (let x = 0; x < width; x++) {
    pen.fillStyle = css(colourOf(low + ((high - low) * x) / (width - 1)));
    pen.fillRect(x, 0, 1.5, 13);
  }
  element("legend-closed").hidden = !layers[view.layer].values.includes(Number.NaN);
  element("closed-meaning").textContent = view.layer === "regret" ? "no legal route" : "closed";
}

function explainMap() {
  const index = plans.indexOf(view.plan);
  const route = index === 0 ? "the route" : `the route of alternative ${index}, which gives ${view.plan.total}`;
  element("meaning").textContent =
    view.layer === "regret"
      ? "How much worse the best total gets if the route must pass through a cell. Where all around the route is " +
        "purple, the plan is forced; where there is little colour, another choice costs almost nothing."
      : `What each place ${figures.minimize ? "costs" : "pays"} on each step, with ${route}.`;
}

if (isThinned) {
  element("thinned").textContent =
    `Thinned: the table has ${counted(map.steps * map.places, "cell")}, so each cell of the map stands for ` +
    `${counted(map.stepsEach, "step")} at ${counted(map.placesEach, "place")}. It shows their mean reward, or their ` +
    `least regret. ${map.stepsEach > 1 ? "The route is drawn at one step of each column, a played one if there is one. " : ""}` +
    "The totals and the stays are exact.";
}
if (!layers.regret) element("thinned").append(" Regret is left out, because finding it needs too much memory.");

watch(["layer", "plan", "from", "to", "cell", "surroundings"], drawMap);
watch(["layer", "surroundings"], drawLegend);
watch(["layer", "plan"], explainMap);
