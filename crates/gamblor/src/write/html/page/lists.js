// The answer and the lists: windows, stays, alternatives, the planner's own table, and how the plan was made.

import { element, figures, inUnit, make, map, plans } from "./figures.js";
import { evenly, fill, fillList, showButton, visitButton } from "./tables.js";
import { across, change, down, view, visit, watch } from "./view.js";

/** Keeps a line from breaking at the hyphens of a date, or between a figure and its symbol. */
function unbroken(text) {
  const phrases = text.split(/(\d{4}-\d\d-\d\d(?: \d\d:[\d:+-]+)?|-?[\d.]+ \p{Sc})/u);
  return make("span", "", ...phrases.map((phrase, index) => (index % 2 ? make("span", "whole", phrase) : phrase)));
}

function showAnswer() {
  element("answer").replaceChildren(unbroken(view.plan.answer));
  element("gain").replaceChildren(unbroken(view.plan.gain));
  const index = plans.indexOf(view.plan);
  for (const note of document.querySelectorAll(".whose")) note.textContent = index ? ` of alternative ${index}` : "";
}

/** The columns that windows and stays share. */
function legColumns(legs, totalHeading) {
  const [earned, cost, total] = ["earned", "cost", "running"].map((key) => evenly(legs, key));
  const time = map.labels ? "text when" : "";
  return [
    ["From", time, (leg) => leg.start],
    [figures.to === "to" ? "To" : "Until", time, (leg) => leg.end],
    ["Steps", "", (leg) => `${leg.last - leg.first + 1}`],
    [
      inUnit(figures.minimize ? "Paid" : "Earned"),
      "earned",
      (leg) => (leg.window === null ? "not playing" : earned(leg)),
    ],
    [inUnit(figures.minimize ? "Extra" : "Cost"), "", (leg) => (leg.cost === "0" ? "" : cost(leg))],
    [inUnit(totalHeading), "", total],
  ];
}

/** On a phone a name stands alone, but a bare number needs its heading. */
const nameClass = /^\d+$/.test(map.names[0]) ? "text" : "text name";

function listLegs() {
  const { windowList, stayList, windows } = view.plan;
  const windowColumns = [
    ["Window", "", (leg) => visitButton(`${leg.window + 1}`, leg)],
    ["Where", nameClass, (leg) => (map.places === 1 ? "" : leg.place)],
  ];
  fillList("windows", [...windowColumns, ...legColumns(windowList.rows, "Total so far")], windowList);
  const stayColumns = [
    ["Window", "", (leg) => (leg.window === null || windows.length === 1 ? "" : `${leg.window + 1}`)],
    ["Place", nameClass, (leg) => visitButton(leg.place, leg)],
  ];
  const classOf = (leg) => (leg.window === null ? "idle" : "");
  fillList("stays", [...stayColumns, ...legColumns(stayList.rows, "Total")], stayList, classOf);
}

watch(["plan"], showAnswer);
watch(["plan"], listLegs);

function showPlan(plan) {
  change({ plan });
  if (!across.isWhole() && plan.windows.length > 0) visit(plan.windows[0].first, plan.windows.at(-1).end);
  else for (const way of [across, down]) way.lookAtAll();
  change({ column: plan.windows[0]?.first ?? 0, window: -1 });
}

if (plans.length > 1) {
  const buttons = plans.map((plan, index) =>
    showButton(index === 0 ? "Best" : `Alternative ${index}`, () => showPlan(plan), "top"),
  );
  const columns = [
    ["Plan", "text name", (_, index) => buttons[index]],
    [inUnit("Total"), "", evenly(plans, "total")],
    ["Against the best", "", (plan, index) => (index === 0 ? "" : plan.difference)],
    ["Moves", "", (plan) => (map.places === 1 ? "" : `${plan.moves}`)],
    ["When", "text when", (plan) => unbroken(plan.when)],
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

// The spaces are for whoever copies the options into a command.
for (const [list, tag] of Object.entries({ files: "code", options: "code", notes: "div" })) {
  const items = figures[list].flatMap((text) => [" ", make(tag, "", text)]).slice(1);
  element(list).append(...(items.length > 0 ? items : ["none"]));
}
