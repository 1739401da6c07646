// The figures that the page was given. The Rust files beside `page/` say what each is.
//
// A column of a chart is one step, unless the table was thinned. Figures are shown from the text that they came as,
// and become numbers only for colours and positions.

import { element } from "./dom.js";
import { withDecimals } from "./numbers.js";

// The page's parts are of no use without this script, so they begin hidden.
document.querySelector("main").hidden = false;

export const figures = JSON.parse(element("figures").textContent);
export const { calendar, timeline } = figures;

/** The number of a column's first step. */
export const stepNumber = (column) => column * timeline.stepsEach + timeline.firstStep;

export const lastStepNumber = (column) => Math.min(stepNumber(column + 1), timeline.steps + timeline.firstStep) - 1;

/** A column's label and the number of its step, or the numbers of its steps. */
export function columnName(column) {
  const first = stepNumber(column);
  const last = lastStepNumber(column);
  const steps = first === last ? `step ${first}` : `steps ${first} to ${last}`;
  return timeline.labels ? `${timeline.labels[column]} (${steps})` : steps;
}

/** A total as it is shown: money with its usual decimals, and anything else in full. */
export const totalFigure = figures.decimals === null ? (total) => total : withDecimals(figures.decimals);

/** A total with its unit, if that is known. */
export const amount = (total) => `${totalFigure(total)}${figures.unit ? ` ${figures.unit}` : ""}`;

/** A heading for totals, with their unit if it is known. */
export const inUnit = (heading) => (figures.unit ? `${heading} (${figures.unit})` : heading);
