// The box of figures beside the pointer. It keeps within the screen, and goes when what it describes leaves the screen.

import { clamp } from "./numbers.js";

const SCREEN_MARGIN = 4;

/** For each box on show, the point of its canvas that it describes. */
const anchors = new Map();

/** Shows lines of text beside a point of the canvas that the box lies over. Lines that are not text are left out. */
export function showBeside(box, lines, point) {
  box.textContent = lines.filter(Boolean).join("\n");
  anchors.set(box, point);
  placeBox(box, point);
}

export function hideBox(box) {
  box.replaceChildren();
  anchors.delete(box);
}

/** After the point if the box fits there, and else before it, but always between `least` and `most`. */
function beside(point, gap, size, least, most) {
  const start = point + gap + size <= most ? point + gap : point - gap - size;
  return clamp(start, least, most - size);
}

function placeBox(box, [x, y]) {
  // The part of the screen that is in sight, measured from the corner of the canvas.
  const frame = box.parentElement.getBoundingClientRect();
  const left = visualViewport.offsetLeft - frame.left;
  const top = visualViewport.offsetTop - frame.top;
  const right = Math.min(left + visualViewport.width, frame.width);
  const bottom = top + visualViewport.height;

  box.hidden = y < top || y > bottom;
  box.style.left = `${beside(x, 16, box.offsetWidth, Math.max(left, 0), right)}px`;
  box.style.top = `${beside(y, 20, box.offsetHeight, top + SCREEN_MARGIN, bottom - SCREEN_MARGIN)}px`;
}

export function placeBoxes() {
  for (const [box, point] of anchors) placeBox(box, point);
}

addEventListener("scroll", placeBoxes);
