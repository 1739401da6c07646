// Drawing for paper.
//
// A browser counts the pages just after `beforeprint`, and drops whatever a later drawing pushes past the last. It does
// not say which way the sheet is turned. So each chart is drawn both ways then, and print.css shows the one that fits.

import { make } from "./dom.js";
import { redraw, view } from "./view.js";

/** What A4 and Letter leave for a chart that shares its sheet with the answer. Other paper scales the drawing. */
const PORTRAIT = { width: 690, tallest: 640 };
const LANDSCAPE = { width: 1000, tallest: 430 };

function drawFor(paper) {
  view.paper = paper;
  // This class brings back the light colours.
  document.documentElement.classList.toggle("printing", paper !== null);
  redraw();
}

function landscapeCopy(canvas) {
  const copy = Object.assign(make("canvas", "landscape"), { width: canvas.width, height: canvas.height });
  copy.getContext("2d").drawImage(canvas, 0, 0);
  return copy;
}

function removeCopies() {
  for (const copy of document.querySelectorAll("canvas.landscape")) copy.remove();
}

addEventListener("beforeprint", () => {
  removeCopies();
  drawFor(LANDSCAPE);
  for (const canvas of document.querySelectorAll("canvas.chart")) canvas.after(landscapeCopy(canvas));
  drawFor(PORTRAIT);
});

addEventListener("afterprint", () => {
  removeCopies();
  drawFor(null);
});
