// How the page's lists are made into tables. Users' text only ever goes in as text nodes.

import { counted, element, make, map } from "./figures.js";
import { visit } from "./view.js";

/** A button that shows something on the chart, or in another part, and brings that into sight. */
export function showButton(text, press, part = "map-section") {
  const node = make("button", "", text);
  node.addEventListener("click", () => {
    press();
    element(part).scrollIntoView();
  });
  return node;
}

export const visitSteps = ({ first, last }) => visit(first / map.stepsEach, (last + 1) / map.stepsEach);
export const visitButton = (text, steps) => showButton(text, () => visitSteps(steps));

/**
 * Fills a table. Each column is `[heading, class, cell]`, and one whose cells are all empty is left out. Cells know
 * their headings, for a screen so narrow that a row takes several lines.
 */
export function fill(table, columns, items, classOf = () => "") {
  const used = columns.filter(([, , cell]) => items.some((item, index) => cell(item, index) !== ""));
  const cells = (item, index) =>
    used.map(([heading, kind, cell]) => {
      const node = make("td", kind, cell(item, index));
      node.dataset.heading = heading;
      return node;
    });
  const rows = items.map((item, index) => make("tr", classOf(item), ...cells(item, index)));
  const headings = make("tr", "", ...used.map(([heading, kind]) => make("th", kind, heading)));
  table.replaceChildren(make("thead", "", headings), make("tbody", "", ...rows));
}

/** A function that gives one of these items' figures with as many decimals as the longest has. */
export function evenly(items, key) {
  const decimals = (text) => /\.(\d+)$/.exec(text)?.[1].length ?? 0;
  const most = Math.max(...items.map((item) => decimals(item[key])));
  const pad = (text) => `${text}${decimals(text) === 0 ? "." : ""}${"0".repeat(most - decimals(text))}`;
  return ({ [key]: text }) => (most === 0 || !/^-?[\d.]+$/.test(text) ? (text ?? "") : pad(text));
}

/** A screen shows this many rows until the reader asks for more. Paper has them all. lists.css hides the rest. */
const FOLDED_ROWS = 30;

/** Fills the list of this name, of which the page may hold only the first `rows`, and says what is not shown. */
export function fillList(name, columns, { rows, leftOut }, classOf) {
  const [section, all] = [element(`${name}-section`), counted(rows.length + leftOut, "row")];
  fill(element(name), columns, rows, classOf);
  section.hidden = rows.length === 0;
  section.classList.toggle("folded", rows.length > FOLDED_ROWS);
  const unfold = make("button", "", "Show more");
  unfold.id = `${name}-all`;
  unfold.addEventListener("click", () => {
    section.classList.remove("folded");
    element(name).rows[FOLDED_ROWS + 1].querySelector("button").focus();
  });
  const limit = `The first ${rows.length} of ${all}, which is all that a report holds. The plan as JSON has the rest.`;
  element(`${name}-fold`).replaceChildren(`The first ${FOLDED_ROWS} of ${all}. `, unfold);
  element(`${name}-more`).textContent = leftOut > 0 ? limit : "";
}
