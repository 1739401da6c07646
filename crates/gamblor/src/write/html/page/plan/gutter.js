// The room for labels at the left of the plots.

import { figures } from "../shared/figures.js";
import { bounds } from "../shared/numbers.js";
import { scaleWidth } from "../shared/scale.js";
import { extents } from "./colours.js";
import { plans } from "./plans.js";

const extremes = [
  ...plans.flatMap((plan) => bounds(plan.columns.map((column) => Number(column.running)))),
  Number(figures.baseline?.total ?? 0),
  extents.rewards.least,
  extents.rewards.most,
];

/** It is the same for every plan and at every zoom, so that the plots hold still. */
export const gutterWidth = (pen) => scaleWidth(pen, extremes);
