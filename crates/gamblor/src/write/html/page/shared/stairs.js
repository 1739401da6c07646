// Lines and bars on the chart's time axis. They take a function from a column to its value, or to NaN for none.

import { chartBox, xOf } from "./axis.js";
import { timeline } from "./figures.js";
import { bounds } from "./numbers.js";
import { across } from "./view.js";

/** Whether columns are so narrow that a line of the usual weight would blot. */
export const isCrowded = () => across.span() > chartBox.width / 2;

const wholeColumn = () => [0, 1];

/**
 * Calls `each` with the values and the two edges of each column in sight, or of each pixel if those are wider. `partOf`
 * gives the shares of a column between which its value holds.
 */
export function forEachSlice(valueAt, each, partOf = wholeColumn) {
  const [first, end] = across.inSight();
  const stride = Math.ceil((end - first) / chartBox.width);
  for (let column = first - (first % stride); column < end; column += stride) {
    const count = Math.min(stride, timeline.columns - column);
    const values = Array.from({ length: count }, (_, index) => valueAt(column + index));
    const open = values.filter((value) => !Number.isNaN(value));
    const [from, until] = stride === 1 ? partOf(column) : [0, count];
    each(open, xOf(chartBox, column + from), xOf(chartBox, column + until));
  }
}

/** A line that is level across each step, since a value holds for all of it, and that breaks where there is none. */
export function stairs(valueAt, heightOf, partOf) {
  const path = new Path2D();
  let reached = null;
  const extend = (values, left, right) => {
    if (values.length === 0) return;
    if (left !== reached) path.moveTo(left, heightOf(values[0]));
    for (const value of [...bounds(values), values.at(-1)]) path.lineTo(left, heightOf(value));
    path.lineTo(right, heightOf(values.at(-1)));
    reached = right;
  };
  forEachSlice(valueAt, extend, partOf);
  return path;
}

/** A bar from zero to each value. A pixel that holds several columns reaches as far as any of them. */
export function bars(valueAt, heightOf, partOf) {
  const path = new Path2D();
  const addBar = (values, left, right) => {
    const [least, most] = bounds([0, ...values]);
    path.rect(left, heightOf(most), right - left, heightOf(least) - heightOf(most));
  };
  forEachSlice(valueAt, addBar, partOf);
  return path;
}
