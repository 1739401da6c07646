// Finding and making elements. Users' text only ever goes in as text nodes.

export const element = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** Puts an element over a box of the canvas that shares its frame. */
export function placeOver(node, box) {
  for (const side of ["left", "top", "width", "height"]) node.style[side] = `${box[side]}px`;
}

const PHRASE = /(\d{4}-\d\d-\d\d(?: \d\d:[\d:+-]+)?|(?:\w{3} \d+ )?\d\d:[\d:+-]+–[\d:+-]+|-?[\d.]+ \p{Sc})/u;

/** Text whose lines do not break within a date or a span of hours, or between a figure and its currency. */
export function unbroken(text) {
  // Splitting leaves the phrases at the odd positions.
  const parts = text.split(PHRASE).map((part, index) => (index % 2 ? make("span", "whole", part) : part));
  return make("span", "", ...parts);
}
