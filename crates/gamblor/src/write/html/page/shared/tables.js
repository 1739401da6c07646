// How the page's lists are made into tables.
//
// A column is `{ heading, kind, cell, sortKey }`. `cell` gives an item's text or node, and `kind` is the class of the
// cells. A column with a `sortKey` can sort the list, by the number that this gives for each item.

import { choose } from "./choice.js";
import { onKey } from "./controls.js";
import { element, make } from "./dom.js";
import { totalFigure } from "./figures.js";
import { clamp, counted } from "./numbers.js";
import { view, watch } from "./view.js";

/** A screen shows this many rows until the reader asks for more. Paper has them all. lists.css hides the rest. */
const FOLDED_ROWS = 30;

/** A name of more letters than this may be broken anywhere. */
const LONG_NAME = 16;

/** The item that each row of a table shows. */
const itemOf = new WeakMap();

export function button(text, press) {
  const node = make("button", "", text);
  node.addEventListener("click", () => press(node));
  return node;
}

/** A button that takes the chart to the steps of a row. */
export const chooseButton = (text, chosen) => button(text, (node) => choose(chosen, node));

/** A column of the totals that the items hold under this key. All are shown with as many decimals. */
export function totalsColumn(heading, items, key) {
  const decimals = (text) => /\.(\d+)$/.exec(text)?.[1].length ?? 0;
  const textOf = (item) => (item[key] === null ? "" : totalFigure(item[key]));
  const most = Math.max(0, ...items.map((item) => decimals(textOf(item))));
  const padded = (text) => `${text}${decimals(text) === 0 ? "." : ""}${"0".repeat(most - decimals(text))}`;
  const cell = (item) => (most > 0 && /^-?[\d.]+$/.test(textOf(item)) ? padded(textOf(item)) : textOf(item));
  return { heading, cell };
}

/** The same, which sorts the list. */
export const sortingColumn = (heading, items, key) => ({
  ...totalsColumn(heading, items, key),
  sortKey: (item) => Number(item[key]),
});

function makeRow(item, index, columns, className) {
  const cells = columns.map(({ heading, kind = "", cell }) => {
    const node = make("td", kind, cell(item, index));
    // A stacked list shows the heading in each cell.
    node.dataset.heading = heading;
    if (kind.includes("name")) node.classList.toggle("long", node.textContent.length > LONG_NAME);
    return node;
  });
  const row = make("tr", className, ...cells);
  itemOf.set(row, item);
  return row;
}

function makeHeading(table, { heading, kind = "", sortKey }, isFirst) {
  if (!sortKey) return make("th", kind, heading);
  const node = make("th", kind);
  // The first column holds the order of time. In any other, the reader looks for the greatest.
  const usual = isFirst ? "ascending" : "descending";
  const reversed = isFirst ? "descending" : "ascending";
  node.append(button(heading, () => sortBy(table, node, sortKey, node.ariaSort === usual ? reversed : usual)));
  if (isFirst) node.ariaSort = usual;
  return node;
}

function sortBy(table, heading, sortKey, order) {
  for (const other of table.tHead.rows[0].cells) other.ariaSort = other === heading ? order : null;
  const sign = order === "ascending" ? 1 : -1;
  const compare = (a, b) => sign * (sortKey(a) - sortKey(b)) || a.first - b.first;
  const [body] = table.tBodies;
  body.append(...[...body.rows].sort((a, b) => compare(itemOf.get(a), itemOf.get(b))));
  setTabStop(table, body.rows[0]);
}

/** Fills a table. A column whose cells are all empty is left out. */
export function fill(table, columns, items, classOf = () => "") {
  const used = columns.filter(({ cell }) => items.some((item, index) => cell(item, index) !== ""));
  const headings = used.map((column, index) => makeHeading(table, column, index === 0));
  const rows = items.map((item, index) => makeRow(item, index, used, classOf(item)));
  table.replaceChildren(make("thead", "", make("tr", "", ...headings)), make("tbody", "", ...rows));
  fitToScreen(table);
}

/** Stacks a list that would otherwise hide its last columns. */
function fitToScreen(table) {
  if (view.paper) return;
  table.classList.remove("stacked");
  const isPhone = matchMedia("(max-width: 44rem)").matches;
  table.classList.toggle("stacked", isPhone || table.offsetWidth > table.parentElement.clientWidth);
}

/** A list of any length is one stop for Tab, and the arrow keys move within it. */
function setTabStop(table, row) {
  for (const node of table.querySelectorAll("tbody button")) node.tabIndex = row.contains(node) ? 0 : -1;
}

function focusRow(table, anyIndex) {
  const { rows } = table.tBodies[0];
  const index = clamp(anyIndex, 0, rows.length - 1);
  if (index >= FOLDED_ROWS) {
    table.closest("section").classList.remove("folded");
    fitToScreen(table);
  }
  setTabStop(table, rows[index]);
  rows[index].querySelector("button").focus();
}

function onRowKey(table, event) {
  const index = event.target.closest("tr").sectionRowIndex;
  onKey(event, {
    ArrowUp: () => focusRow(table, index - 1),
    ArrowDown: () => focusRow(table, index + 1),
    PageUp: () => focusRow(table, index - FOLDED_ROWS),
    PageDown: () => focusRow(table, index + FOLDED_ROWS),
    Home: () => focusRow(table, 0),
    End: () => focusRow(table, Number.POSITIVE_INFINITY),
  });
}

/**
 * Fills the list of this name, and says what is not shown. The page may hold only its first `rows`. Each of them has its
 * `first` step, its `index` in the list, and one button.
 */
export function fillList(name, columns, { rows, leftOut }, classOf) {
  const table = element(name);
  const section = element(`${name}-section`);
  section.hidden = rows.length === 0;
  section.classList.toggle("folded", rows.length > FOLDED_ROWS);
  section.classList.toggle("two-columns", rows.length > FOLDED_ROWS);
  fill(table, columns, rows, classOf);
  setTabStop(table, table.tBodies[0].rows[0]);
  table.tBodies[0].addEventListener("keydown", (event) => onRowKey(table, event));

  const all = counted(rows.length + leftOut, "row");
  const unfold = button("Show more", () => focusRow(table, FOLDED_ROWS));
  unfold.id = `${name}-all`;
  const limit = `The first ${rows.length} of ${all}, which is all that a report holds. The plan as JSON has the rest.`;
  element(`${name}-fold`).replaceChildren(`The first ${FOLDED_ROWS} of ${all}. `, unfold);
  element(`${name}-more`).textContent = leftOut > 0 ? limit : "";
}

function markChosenRow() {
  for (const row of document.querySelectorAll("tr[aria-current]")) row.ariaCurrent = null;
  const { list, index } = view.chosen ?? {};
  const rows = element(list)?.tBodies[0].rows ?? [];
  const row = [...rows].find((row) => itemOf.get(row).index === index);
  if (row) row.ariaCurrent = "true";
}

watch(["chosen"], markChosenRow);
watch(["surroundings"], () => document.querySelectorAll("table.list").forEach(fitToScreen));
