// The page's tables and lists. Users' text only ever goes in as text nodes.

import { counted, element, figures, map, plans } from "./figures.js";
import { change, look, lookAround, view, watch } from "./view.js";

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function button(text, press) {
  const node = make("button", "", text);
  node.addEventListener("click", () => {
    press();
    element("map-section").scrollIntoView();
  });
  return node;
}

/** Fills a table. Each column is `[heading, class, cell]`, and one whose cells are all empty is left out. */
function fill(table, columns, items, classOf = () => "") {
  const used = columns.filter(([, , cell]) => items.some((item, index) => cell(item, index) !== ""));
  const row = (item, index) =>
    make("tr", classOf(item), ...used.map(([, kind, cell]) => make("td", kind, cell(item, index))));
  const headings = make("tr", "", ...used.map(([heading, kind]) => make("th", kind, heading)));
  table.replaceChildren(make("thead", "", headings), make("tbody", "", ...items.map(row)));
}

/** A function that gives a figure as many decimals as the longest of these has. */
function evenly(texts) {
  const decimals = (text) => /\.(\d+)$/.exec(text)?.[1].length ?? 0;
  const most = Math.max(...texts.map(decimals));
  const pad = (text) => `${text}${decimals(text) === 0 ? "." : ""}${"0".repeat(most - decimals(text))}`;
  return (text) => (most === 0 || text.includes("e") ? text : pad(text));
}

let staysListed = 30;

function listStays() {
  const { stays, staysLeftOut, windows, to } = view.plan;
  const shown = stays.slice(0, staysListed);
  const [earned, cost, total] = ["earned", "cost", "running"].map((key) => evenly(shown.map((stay) => stay[key])));
  const zoomTo = (stay) => () => lookAround(stay.first / map.stepsEach, (stay.last + 1) / map.stepsEach);
  const time = map.labels ? "text" : "";
  const columns = [
    ["Window", "", (stay) => (stay.window === null || windows.length === 1 ? "" : `${stay.window + 1}`)],
    ["Place", "text", (stay) => button(stay.place ?? "(in transit)", zoomTo(stay))],
    ["From", time, (stay) => stay.start],
    [to === "to" ? "To" : "Until", time, (stay) => stay.end],
    ["Steps", "", (stay) => `${stay.last - stay.first + 1}`],
    [figures.minimize ? "Paid" : "Earned", "", (stay) => (stay.window === null ? "not playing" : earned(stay.earned))],
    [figures.minimize ? "Extra" : "Cost", "", (stay) => (stay.cost === "0" ? "" : cost(stay.cost))],
    ["Total", "", (stay) => total(stay.running)],
  ];
  fill(element("stays"), columns, shown, (stay) => (stay.window === null ? "idle" : ""));

  const [index, all] = [plans.indexOf(view.plan), stays.length + staysLeftOut];
  const rest = shown.length === stays.length ? " The plan as JSON or CSV has the rest." : "";
  element("stays-heading").textContent = index === 0 ? "Stays" : `Stays of alternative ${index}`;
  element("stays-more").textContent =
    shown.length < all ? `The first ${shown.length} of ${counted(all, "row")}.${rest}` : "";
  element("stays-all").hidden = shown.length === stays.length;
}

element("stays-all").addEventListener("click", () => {
  staysListed = Number.POSITIVE_INFINITY;
  listStays();
});
watch(["plan"], listStays);

function showPlan(plan) {
  change({ plan, column: plan.windows[0]?.first ?? 0 });
  const isZoomed = view.to - view.from < map.columns;
  if (isZoomed && plan.windows.length > 0) lookAround(plan.windows[0].first, plan.windows.at(-1).end);
  else look(0, map.columns);
}

if (plans.length > 1) {
  const total = evenly(plans.map((plan) => plan.total));
  const buttons = plans.map((plan, index) =>
    button(index === 0 ? "Best" : `Alternative ${index}`, () => showPlan(plan)),
  );
  const columns = [
    ["Plan", "text", (_, index) => buttons[index]],
    ["Total", "", (plan) => total(plan.total)],
    ["Against the best", "", (plan, index) => (index === 0 ? "" : plan.difference)],
    ["Moves", "", (plan) => `${plan.moves}`],
    ["When", "text", (plan) => plan.when],
  ];
  fill(element("alternatives"), columns, plans);
  element("alternatives-section").hidden = false;
  if (figures.alternativesLeftOut > 0) {
    element("alternatives-more").textContent = `The plan as JSON has ${figures.alternativesLeftOut} more.`;
  }
  watch(["plan"], () => {
    for (const [index, node] of buttons.entries()) node.setAttribute("aria-pressed", plans[index] === view.plan);
  });
}

if (figures.table) {
  const { places, rows, isWhole } = figures.table;
  const cell = ([reward, total, onRoute, played]) => {
    const kind = played ? "on-route played" : onRoute ? "on-route" : "";
    return make("td", kind, make("small", "", reward ?? "closed"), make("span", "", total ?? "–"));
  };
  element("table").append(
    make("thead", "", make("tr", "", ...["Step", ...places].map((heading) => make("th", "", heading)))),
    make("tbody", "", ...rows.map(([step, cells]) => make("tr", "", make("th", "", step), ...cells.map(cell)))),
  );
  element("table-section").hidden = false;
  element("table-part").hidden = isWhole;
}

// A line may break at any hyphen, which makes a date hard to read.
const phrases = element("answer").textContent.split(/(\d{4}-\d\d-\d\d(?: \d\d:[\d:+-]+)?)/);
element("answer").replaceChildren(...phrases.map((phrase, index) => (index % 2 ? make("time", "", phrase) : phrase)));

for (const [list, tag] of Object.entries({ files: "code", options: "code", notes: "div" })) {
  element(list).append(...(figures[list].length > 0 ? figures[list].map((text) => make(tag, "", text)) : ["none"]));
}
