// Drawing the calendar: a row a period, with a colour for each slot, and its total beside a baseline.

import { AXIS_HEIGHT, drawTicks } from "./axis.js";
import { fitHeight, font, penFor, segment, stroke, tiles, widthOf } from "./canvas.js";
import { element } from "./dom.js";
import { calendar, figures, totalFigure } from "./figures.js";
import { shortened } from "./names.js";
import { bounds, brief, clamp, roundUp, unpack, withDecimals } from "./numbers.js";
import { extent, theme } from "./theme.js";

/** A year takes two pixels a day, which fits a laptop's screen. */
const TALLEST_CALENDAR = 740;

export const slotValues = calendar && unpack(calendar.values);
export const slotExtent = calendar && extent(slotValues.values);

/** Where the slots are on the canvas. */
export const slotsBox = { left: 0, top: 22, width: 0, height: 0 };

export const rowPitch = () => slotsBox.height / calendar.rows.length;
export const rowTop = (row) => slotsBox.top + row * rowPitch();
const slotLeft = (slot) => slotsBox.left + (slot * slotsBox.width) / calendar.slotNames.length;

/** Whether rows are tall enough for a gap between them. */
const rowsAreParted = () => rowPitch() >= 7;

/**
 * - `colourOf`: from a slot's value to its colour
 * - `marks`: `[row, first slot, end]` for each run of slots to mark
 * - `periods`: for each row, its `total` and its `baseline`, which may be null
 * - `heading`: what the totals are
 * - `lowerIsBetter`: whether the totals are usually below their baselines
 */
export function drawCalendar({ colourOf, marks, periods, heading, lowerIsBetter }) {
  const count = calendar.rows.length;
  const isNarrow = widthOf(element("calendar")) < 560;
  const pitch = Math.min(clamp(Math.floor(300 / count), 14, 26), Math.max(1, Math.floor(TALLEST_CALENDAR / count)));
  slotsBox.height = fitHeight(Math.min(count * pitch, TALLEST_CALENDAR));
  const pen = penFor(element("calendar"), slotsBox.top + slotsBox.height + AXIS_HEIGHT);
  slotsBox.left = nameRows(pen, isNarrow ? 11 : 12);
  slotsBox.width = Math.round((pen.width - slotsBox.left) * 0.64);
  drawSlots(pen, colourOf, marks);
  drawSlotAxis(pen);

  const left = slotsBox.left + slotsBox.width + (isNarrow ? 12 : 28);
  const box = { ...slotsBox, left, width: pen.width - left - 4 };
  drawTotals(pen, box, periods, lowerIsBetter);
  Object.assign(pen, { fillStyle: theme.quiet, textAlign: "left" });
  pen.fillText(heading, box.left, box.top - 13, box.width);
}

/** Names the rows that have room, and gives the width that the names take. */
function nameRows(pen, size) {
  Object.assign(pen, { font: font(size), fillStyle: theme.quiet, textAlign: "right" });
  const names = calendar.labelled.map((row) => calendar.rows[row].name);
  const texts = shortened(pen, names, pen.width * 0.4);
  const left = Math.ceil(Math.max(...texts.map((text) => pen.measureText(text).width))) + 9;
  for (const [index, row] of calendar.labelled.entries()) {
    pen.fillText(texts[index], left - 7, rowTop(row + 0.5));
    if (calendar.labelled.length < calendar.rows.length) pen.fillRect(left - 4, rowTop(row + 0.5) - 0.5, 4, 1);
  }
  return left;
}

function drawSlots(pen, colourOf, marks) {
  const slots = calendar.slotNames.length;
  const rows = calendar.rows.length;
  tiles(pen, slotsBox, [slots, rows], (slot, row) => slotValues.values[row * slots + slot], colourOf);
  pen.fillStyle = theme.paper;
  for (let row = 1; rowsAreParted() && row < rows; row++) {
    pen.fillRect(slotsBox.left, rowTop(row) - 0.5, slotsBox.width, 1);
  }

  // Where rows have room, a mark leaves the colours showing above and below it.
  const inset = rowsAreParted() ? rowPitch() * 0.3 : 0;
  const path = new Path2D();
  for (const [row, first, end] of marks) {
    path.rect(slotLeft(first), rowTop(row) + inset, slotLeft(end) - slotLeft(first), rowPitch() - 2 * inset);
  }
  pen.fillStyle = theme.ink;
  pen.fill(path);
}

function drawSlotAxis(pen) {
  pen.font = font(12);
  const room = Math.max(0, ...calendar.ticks.map(([, text]) => pen.measureText(text).width)) + 10;
  const leastStride = (calendar.ticks.length * room) / slotsBox.width;
  const stride = [1, 2, 3, 4, 6, 12].find((stride) => stride >= leastStride) ?? roundUp(leastStride);
  const ticks = calendar.ticks.filter((_, index) => index % stride === 0).map(([slot, text]) => [slotLeft(slot), text]);
  drawTicks(pen, slotsBox, ticks, slotsBox.top, -1);
  drawTicks(pen, slotsBox, ticks, slotsBox.top + slotsBox.height, 1);
}

/** A function that rounds these totals alike, so that they line up: as money, or to three digits of the largest. */
function speller(totals) {
  if (figures.decimals !== null) return totalFigure;
  const largest = Math.max(...totals.map(Math.abs));
  const decimals = totals.some((total) => total.includes(".")) ? 2 - Math.floor(Math.log10(largest || 1)) : 0;
  return largest >= 1e6 || decimals > 8 ? (total) => brief(Number(total)) : withDecimals(Math.max(0, decimals));
}

/** A bar for each total, over one for its baseline, and their figures where there is room. */
function drawTotals(pen, box, periods, lowerIsBetter) {
  const totals = periods.flatMap((period) => [period.total, period.baseline]).filter((total) => total !== null);
  const spell = speller(totals);
  const figureWidth = Math.max(...totals.map((total) => pen.measureText(spell(total)).width)) + 10;
  const hasFigures = rowPitch() >= 13 && box.width > 2 * figureWidth + 80;
  const plot = { ...box, width: box.width - (hasFigures ? 2 * figureWidth : 0) };
  const x = drawTotalsAxis(pen, plot, bounds([0, ...totals.map(Number)]));

  const own = { key: "total", bar: theme.good, text: theme.good, inset: 0.3, column: 1 };
  const baseline = { key: "baseline", bar: theme.baseline, text: theme.quiet, inset: 0.12, column: 2 };
  // Of two bars as thick as each other, the shorter must be in front.
  for (const series of lowerIsBetter || rowsAreParted() ? [baseline, own] : [own, baseline]) {
    const inset = rowsAreParted() ? series.inset * rowPitch() : 0;
    const right = plot.left + plot.width + series.column * figureWidth;
    const path = new Path2D();
    Object.assign(pen, { fillStyle: series.text, textAlign: "right" });
    for (const [row, { [series.key]: total }] of periods.entries()) {
      if (total === null) continue;
      path.rect(x(0), rowTop(row) + inset, x(Number(total)) - x(0), rowPitch() - 2 * inset);
      if (hasFigures) pen.fillText(spell(total), right, rowTop(row + 0.5));
    }
    pen.fillStyle = series.bar;
    pen.fill(path);
  }
}

/** Rules and labels round totals, and gives a function from a total to its position. */
function drawTotalsAxis(pen, box, [least, most]) {
  const range = most - least || 1;
  const x = (total) => box.left + ((total - least) / range) * box.width;
  const stride = roundUp(range / Math.max(2.5, box.width / 50));
  const rules = new Path2D();
  const ticks = [];
  for (let tick = Math.ceil(least / stride); tick * stride <= most; tick++) {
    ticks.push([x(tick * stride), brief(tick * stride)]);
    segment(rules, [x(tick * stride), box.top], [x(tick * stride), box.top + box.height]);
  }
  stroke(pen, rules, theme.rule, 1);
  drawTicks(pen, box, ticks, box.top + box.height, 1);
  return x;
}
