// The heat map of rewards or regret, places against time.

import { AXIS_HEIGHT, chartBox, drawAxis, setGutter, xOf, yOf } from "../shared/axis.js";
import { fitHeight, font, penFor, tiles, within } from "../shared/canvas.js";
import { element } from "../shared/dom.js";
import { shortened } from "../shared/names.js";
import { clamp } from "../shared/numbers.js";
import { inkOn, theme } from "../shared/theme.js";
import { across, down, hasManyRows, view } from "../shared/view.js";
import { palette } from "./colours.js";
import { gutterWidth } from "./gutter.js";
import { cellAt, layerShown, layers, map, rowOf, rowsVisited } from "./plans.js";
import { drawRoute, drawTransit, drawWindows, WINDOW_BAR } from "./route.js";

const TRANSIT_LANE = 16;

const rowHeight = () => chartBox.height / down.span();

function drawMap() {
  const height = hasManyRows ? 512 : clamp(Math.floor(420 / map.rows), 14, 36) * map.rows;
  Object.assign(chartBox, { top: WINDOW_BAR, height: fitHeight(height) });
  const lane = view.plan.hasTransit ? TRANSIT_LANE : 0;
  const pen = penFor(element("map"), WINDOW_BAR + chartBox.height + lane + AXIS_HEIGHT);
  drawNames(pen);

  const withLane = { ...chartBox, height: chartBox.height + lane };
  const laneMiddle = WINDOW_BAR + chartBox.height + 9;
  const showsFigures = figuresFit(pen);
  within(pen, chartBox, () => drawCells(pen));
  within(pen, { ...chartBox, top: 0, height: WINDOW_BAR + withLane.height }, () => {
    drawWindows(pen, withLane);
    drawTransit(pen, chartBox, laneMiddle);
  });
  within(pen, { ...chartBox, top: WINDOW_BAR - 1, height: chartBox.height + 2 }, () => {
    drawRoute(pen, chartBox, showsFigures);
    if (showsFigures) drawFigures(pen);
  });
  Object.assign(pen, { font: `italic ${font(12)}`, fillStyle: theme.quiet, textAlign: "right" });
  if (lane > 0) pen.fillText("in transit", chartBox.left - 7, laneMiddle, chartBox.left - 8);
  drawAxis(pen, withLane);
}

/** As many of the rows in sight as have room for a name: the played ones, and then others. */
function rowsToName(played, lineHeight) {
  const [first, end] = down.inSight();
  const rowsApart = Math.ceil(lineHeight / rowHeight());
  const rows = Array.from({ length: end - first }, (_, index) => first + index);
  const others = rows.filter((row) => rowsApart === 1 || row % (2 * rowsApart) === 0);
  const named = [];
  for (const row of [...played, ...others]) {
    const isInSight = row + 0.5 >= view.top && row + 0.5 <= view.bottom;
    if (isInSight && named.every((other) => Math.abs(other - row) >= rowsApart)) named.push(row);
  }
  return named;
}

/** Names the rows, with those that the plan plays in bold, and leaves the rest of the width to the cells. */
function drawNames(pen) {
  const playedRuns = view.plan.runs.filter((run) => run.window !== null && run.place !== null);
  const played = new Set(playedRuns.map((run) => rowOf(run.place)));
  const size = clamp(rowHeight() * 0.85, hasManyRows ? 10 : 0, 13);
  const rows = rowsToName(played, size);
  const names = rows.map((row) => map.names[row]);
  const least = Math.max(54, gutterWidth(pen));
  Object.assign(pen, { font: font(size, 650), textAlign: "right" });
  // Where rows zoom, the gutter suits the longest name at the largest size, and so holds still.
  const widest = hasManyRows ? longestName * 8.5 : Math.max(...names.map((name) => pen.measureText(name).width));
  setGutter(pen, clamp(widest + 9, least, Math.min(230, pen.width * 0.3)));
  shortened(pen, names, chartBox.left - 8).forEach((text, index) => {
    const isPlayed = played.has(rows[index]);
    Object.assign(pen, { font: font(size, isPlayed ? 650 : 400), fillStyle: isPlayed ? theme.ink : theme.quiet });
    pen.fillText(text, chartBox.left - 7, yOf(chartBox, rows[index] + 0.5), chartBox.left - 8);
  });
}

const longestName = map.names.reduce((longest, name) => Math.max(longest, name.length), 0);

/** Where cells are smaller than pixels, a pixel has their mean, and is hatched if most of them are. */
function drawCells(pen) {
  const [first, end] = across.inSight();
  const [top, bottom] = down.inSight();
  const { values } = layers[layerShown()];
  const wide = Math.min(end - first, Math.ceil(chartBox.width));
  const high = Math.min(bottom - top, 512);
  const columnAt = (x) => first + Math.floor((x * (end - first)) / wide);
  const rowAt = (y) => top + Math.floor((y * (bottom - top)) / high);
  const meanAt = (x, y) => {
    let sum = 0;
    let open = 0;
    let all = 0;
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
  const left = xOf(chartBox, first);
  const above = yOf(chartBox, top);
  const box = { left, top: above, width: xOf(chartBox, end) - left, height: yOf(chartBox, bottom) - above };
  tiles(pen, box, [wide, high], meanAt, palette(layerShown()));
}

const figureFont = () => font(Math.min(12, rowHeight() - 4));

function forEachCellInSight(each) {
  const [first, end] = across.inSight();
  const [top, bottom] = down.inSight();
  for (let column = first; column < end; column++) for (let row = top; row < bottom; row++) each(column, row);
}

function figuresFit(pen) {
  const width = chartBox.width / across.span();
  const { texts } = layers[layerShown()];
  if (width < 24 || rowHeight() < 13) return false;
  let longest = "";
  forEachCellInSight((column, row) => {
    if (texts[cellAt(column, row)].length > longest.length) longest = texts[cellAt(column, row)];
  });
  pen.font = figureFont();
  return pen.measureText(longest).width + 8 <= width;
}

function drawFigures(pen) {
  const { texts, values } = layers[layerShown()];
  const colourOf = palette(layerShown());
  Object.assign(pen, { font: figureFont(), textAlign: "center" });
  forEachCellInSight((column, row) => {
    pen.fillStyle = inkOn(colourOf(values[cellAt(column, row)]));
    pen.fillText(texts[cellAt(column, row)], xOf(chartBox, column + 0.5), yOf(chartBox, row + 0.5) + 0.5);
  });
}

export const heatMap = {
  draw: drawMap,
  rowAt: (_column, y) => Math.floor(view.top + (y - chartBox.top) / rowHeight()),
  extentOf: ({ row }) => ({ top: yOf(chartBox, row), height: rowHeight() }),
  extentOfColumns(from, to) {
    const [first, end] = (rowsVisited(from, to) ?? down.inSight()).map((row) => clamp(row, view.top, view.bottom));
    return { top: yOf(chartBox, first), height: (end - first) * rowHeight() };
  },
};
