// Scales of values: the axis at the left of a plot, and the strip of colours in a legend.

import { font, penFor, segment, stroke } from "./canvas.js";
import { element } from "./dom.js";
import { brief, roundUp } from "./numbers.js";
import { css, theme } from "./theme.js";

/** The room that the labels of these values need. */
export function scaleWidth(pen, extremes) {
  pen.font = font(12);
  return Math.max(...extremes.map((value) => pen.measureText(brief(value, 3)).width)) + 9;
}

/** Writes a figure beside a plot. One that is too long is squeezed, since a part of it would be another number. */
function labelLevel(pen, box, text, y) {
  Object.assign(pen, { font: font(12), fillStyle: theme.quiet, textAlign: "right" });
  pen.fillText(text, box.left - 7, y, box.left - 8);
}

/**
 * Rules and labels round values from `least` to `most`, about `spacing` pixels apart or more. With `labelsTop`, `most`
 * is labelled too. It gives a function from a value to its height.
 */
export function drawScale(pen, box, [least, most], { spacing = 26, labelsTop = false } = {}) {
  const size = Math.max(Math.abs(least), Math.abs(most));
  const range = Math.max(most - least, size * 1e-9) || 1;
  const stride = roundUp(range / Math.max(1, Math.floor(box.height / spacing)));
  const margin = range * 0.06;
  const y = (value) => box.top + box.height * (0.5 + ((least + most) / 2 - value) / (range + 2 * margin));
  const rules = new Path2D();
  for (let tick = Math.ceil((least - margin) / stride); tick * stride <= most + margin; tick++) {
    const level = y(tick * stride);
    segment(rules, [box.left, level], [box.left + box.width, level]);
    if (!labelsTop || level - y(most) >= 12) labelLevel(pen, box, brief(tick * stride, 12), level);
  }
  if (labelsTop) labelLevel(pen, box, brief(most), y(most));
  stroke(pen, rules, theme.rule, 1);
  return y;
}

/** Writes a plot's name above it. */
export function namePlot(pen, box, name) {
  Object.assign(pen, { font: font(12), fillStyle: theme.quiet, textAlign: "left" });
  pen.fillText(name, box.left, box.top - 9, box.width);
}

/** Fills a legend's entry with a strip of colours, between the figures at its ends. */
export function showColours(id, colourOf, { low, high, least, most }) {
  element(`${id}-low`).textContent = `${least < low ? "≤ " : ""}${brief(low)}`;
  element(`${id}-high`).textContent = `${most > high ? "≥ " : ""}${brief(high)}`;
  const pen = penFor(element(id), 13, 144);
  for (let x = 0; x < pen.width; x++) {
    pen.fillStyle = css(colourOf(low + ((high - low) * x) / (pen.width - 1)));
    pen.fillRect(x, 0, 1.5, 13);
  }
}
