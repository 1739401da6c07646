// The calendar: a row a period, with its played steps on the rewards, and its total beside that of playing at once.

import { AXIS_HEIGHT, drawTicks, roundUp } from "./axis.js";
import { font, penFor, segment, stroke, tiles, widthOf } from "./canvas.js";
import { extent, palette, theme } from "./colours.js";
import { bounds, brief, calendar, clamp, element, figures, inUnit, unpack } from "./figures.js";
import { shortened } from "./names.js";
import { view } from "./view.js";

/** A year takes two pixels a day, which fits a laptop's screen and, with the answer, a sheet of paper. */
const [TALLEST, TALLEST_PRINTED] = [740, 660];

export const slotRewards = calendar && unpack(calendar.rewards);
export const slotExtent = calendar && extent(slotRewards.values);

/** Where the slots are on the canvas. */
export const slotsBox = { left: 0, top: 22, width: 0, height: 0 };

const rowPitch = () => slotsBox.height / calendar.rows.length;
const rowTop = (row) => slotsBox.top + row * rowPitch();

export function drawCalendar() {
  const [count, tallest] = [calendar.rows.length, view.isPrinting ? TALLEST_PRINTED : TALLEST];
  const isNarrow = widthOf(element("calendar")) < 560;
  const pitch = Math.min(clamp(Math.floor(300 / count), 14, 26), Math.max(1, Math.floor(TALLEST / count)));
  slotsBox.height = Math.min(count * pitch, tallest);
  const pen = penFor(element("calendar"), slotsBox.top + slotsBox.height + AXIS_HEIGHT);
  slotsBox.left = nameRows(pen, isNarrow ? 11 : 12);
  slotsBox.width = Math.round((pen.width - slotsBox.left) * 0.64);
  drawSlots(pen);
  const left = slotsBox.left + slotsBox.width + (isNarrow ? 12 : 28);
  drawTotals(pen, { ...slotsBox, left, width: pen.width - left - 4 });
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

function drawSlots(pen) {
  const [slots, rows] = [calendar.slotNames.length, calendar.rows.length];
  const x = (slot) => slotsBox.left + (slot * slotsBox.width) / slots;
  const rewardOf = (slot, row) => slotRewards.values[row * slots + slot];
  tiles(pen, slotsBox, [slots, rows], rewardOf, palette("rewards", slotExtent));

  // Where rows have room, a mark leaves its cells' colours showing above and below it.
  const [marks, inset] = [new Path2D(), rowPitch() >= 7 ? rowPitch() * 0.3 : 0];
  for (const [row, first, end] of view.plan.marking.played) {
    marks.rect(x(first), rowTop(row) + inset, x(end) - x(first), rowPitch() - 2 * inset);
  }
  pen.fillStyle = theme.paper;
  for (let row = 1; inset > 0 && row < rows; row++) pen.fillRect(slotsBox.left, rowTop(row) - 0.5, slotsBox.width, 1);
  pen.fillStyle = theme.ink;
  pen.fill(marks);

  pen.font = font(12);
  const room = Math.max(0, ...calendar.ticks.map(([, text]) => pen.measureText(text).width)) + 10;
  const least = (calendar.ticks.length * room) / slotsBox.width;
  const stride = [1, 2, 3, 4, 6, 12].find((stride) => stride >= least) ?? roundUp(least);
  const ticks = calendar.ticks.filter((_, index) => index % stride === 0).map(([slot, text]) => [x(slot), text]);
  drawTicks(pen, slotsBox, ticks, slotsBox.top, -1);
  drawTicks(pen, slotsBox, ticks, slotsBox.top + slotsBox.height, 1);
}

/** A function that rounds totals alike, to three digits of the largest, so that they line up. */
function speller(largest, totals) {
  const decimals = totals.some((total) => total?.includes(".")) ? 2 - Math.floor(Math.log10(largest || 1)) : 0;
  return largest >= 1e6 || decimals > 8 ? brief : (total) => total.toFixed(Math.max(0, decimals));
}

/** A bar for each total, over one for playing at once, and their figures where there is room. */
function drawTotals(pen, box) {
  const pairs = calendar.rows.map((row, index) => [view.plan.marking.rows[index][0], row.atOnce]);
  const [least, most] = bounds([0, ...pairs.flat().map(Number)]);
  const spell = speller(Math.max(-least, most), pairs.flat());
  const texts = pairs.map((pair) => pair.map((total) => (total === null ? "" : spell(Number(total)))));
  const column = Math.max(...texts.flat().map((text) => pen.measureText(text).width)) + 10;
  const hasFigures = rowPitch() >= 13 && box.width > 2 * column + 80;
  const width = box.width - (hasFigures ? 2 * column : 0);
  const x = (total) => box.left + ((total - least) / (most - least || 1)) * width;

  const stride = roundUp((most - least || 1) / Math.max(2.5, width / 50));
  const [rules, ticks] = [new Path2D(), []];
  for (let tick = Math.ceil(least / stride); tick * stride <= most; tick++) {
    ticks.push([x(tick * stride), brief(tick * stride || 0)]);
    segment(rules, [x(tick * stride), box.top], [x(tick * stride), box.top + box.height]);
  }
  stroke(pen, rules, theme.rule, 1);
  drawTicks(pen, box, ticks, box.top + box.height, 1);
  Object.assign(pen, { fillStyle: theme.quiet, textAlign: "left" });
  pen.fillText(inUnit(figures.minimize ? "cost" : "total"), box.left, box.top - 13, box.width);

  const insets = rowPitch() >= 7 ? [0.3, 0.12] : [0, 0];
  // Of two bars as high as each other, the shorter must be in front.
  for (const side of figures.minimize || insets[0] > 0 ? [1, 0] : [0, 1]) {
    const [bars, inset] = [new Path2D(), insets[side] * rowPitch()];
    for (const [row, pair] of pairs.entries()) {
      bars.rect(x(0), rowTop(row) + inset, x(Number(pair[side])) - x(0), rowPitch() - 2 * inset);
    }
    pen.fillStyle = [theme.good, theme.rival][side];
    pen.fill(bars);
    Object.assign(pen, { fillStyle: [theme.good, theme.quiet][side], textAlign: "right" });
    const right = box.left + width + (side + 1) * column;
    if (hasFigures) for (const [row, pair] of texts.entries()) pen.fillText(pair[side], right, rowTop(row + 0.5));
  }
}
