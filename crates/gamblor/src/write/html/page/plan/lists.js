// The answer and the lists: windows, stays, alternatives, and the planner's own table.

import { element, make, unbroken } from "../shared/dom.js";
import { figures, inUnit, timeline } from "../shared/figures.js";
import { button, chooseButton, fill, fillList, totalsColumn } from "../shared/tables.js";
import { across, change, down, view, watch } from "../shared/view.js";
import { lookAtRoute } from "./cells.js";
import { map, plans, whose } from "./plans.js";

function showAnswer() {
  element("answer").replaceChildren(unbroken(view.plan.answer));
  element("gain").replaceChildren(unbroken(view.plan.gain));
  for (const note of document.querySelectorAll(".whose")) note.textContent = whose();
}

/** A window or a stay, as the view holds a choice. */
function legChoice(list, index, name, { first, last, start, end }) {
  const span = start === end ? start : `${start} ${timeline.to} ${end}`;
  const steps = timeline.labels ? "" : first === last ? "step " : "steps ";
  return { list, index, first, last, caption: `${name}: ${steps}${span}` };
}

export const windowChoice = (leg) => legChoice("windows", leg.window, `Window ${leg.window + 1}`, leg);

/** The columns that windows and stays share. */
function legColumns(legs, totalHeading) {
  const earned = totalsColumn(inUnit(figures.minimize ? "Paid" : "Earned"), legs, "earned");
  const cost = totalsColumn(inUnit(figures.minimize ? "Extra" : "Cost"), legs, "cost");
  const kind = timeline.labels ? "text when" : "";
  return [
    { heading: "From", kind, cell: (leg) => leg.start },
    { heading: timeline.to === "to" ? "To" : "Until", kind, cell: (leg) => leg.end },
    { heading: "Steps", cell: (leg) => `${leg.last - leg.first + 1}` },
    { ...earned, kind: "earned", cell: (leg) => (leg.window === null ? "not playing" : earned.cell(leg)) },
    { ...cost, cell: (leg) => (Number(leg.cost) === 0 ? "" : cost.cell(leg)) },
    totalsColumn(inUnit(totalHeading), legs, "running"),
  ];
}

/** In a stacked list a name stands alone, but a bare number needs its heading. */
const nameKind = /^\d+$/.test(map.names[0]) ? "text" : "text name";

const numbered = ({ rows, leftOut }) => ({ rows: rows.map((row, index) => ({ ...row, index })), leftOut });

function listWindows() {
  const list = numbered(view.plan.windowList);
  const columns = [
    { heading: "Window", cell: (leg) => chooseButton(`${leg.window + 1}`, windowChoice(leg)) },
    { heading: "Where", kind: nameKind, cell: (leg) => (map.places === 1 ? "" : leg.place) },
    ...legColumns(list.rows, "Total so far"),
  ];
  fillList("windows", columns, list);
}

function listStays() {
  const list = numbered(view.plan.stayList);
  const hasOneWindow = view.plan.windows.length === 1;
  const stayButton = (leg) => chooseButton(leg.place, legChoice("stays", leg.index, leg.place, leg));
  const columns = [
    { heading: "Window", cell: (leg) => (leg.window === null || hasOneWindow ? "" : `${leg.window + 1}`) },
    { heading: "Place", kind: nameKind, cell: stayButton },
    ...legColumns(list.rows, "Total"),
  ];
  fillList("stays", columns, list, (leg) => (leg.window === null ? "idle" : ""));
}

function showPlan(plan) {
  change({ plan, cell: null, chosen: null });
  if (across.isWhole() || plan.windows.length === 0) {
    across.lookAtAll();
    down.lookAtAll();
  } else {
    across.lookAround(plan.windows[0].first, plan.windows.at(-1).end);
    lookAtRoute(plan.windows[0].first, plan.windows.at(-1).end);
  }
  change({ column: plan.windows[0]?.first ?? 0 });
  element("top").scrollIntoView();
}

function listAlternatives() {
  const buttons = plans.map((plan, index) =>
    button(index === 0 ? "Best" : `Alternative ${index}`, () => showPlan(plan)),
  );
  const columns = [
    { heading: "Plan", kind: "text name whole", cell: (_, index) => buttons[index] },
    totalsColumn(inUnit("Total"), plans, "total"),
    { heading: "Against the best", cell: (plan, index) => (index === 0 ? "" : plan.difference) },
    { heading: "Moves", cell: (plan) => (map.places === 1 ? "" : `${plan.moves}`) },
    { heading: "When", kind: "text when times", cell: (plan) => unbroken(plan.when) },
  ];
  element("alternatives-section").hidden = false;
  fill(element("alternatives"), columns, plans);
  if (figures.alternativesLeftOut > 0) {
    element("alternatives-more").textContent = `The plan as JSON has ${figures.alternativesLeftOut} more.`;
  }
  watch(["plan"], () => {
    for (const [index, node] of buttons.entries()) node.setAttribute("aria-pressed", plans[index] === view.plan);
  });
}

function showOwnTable({ places, rows, isWhole }) {
  const cell = ({ reward, total, onRoute, played }) => {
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

watch(["plan"], showAnswer);
watch(["plan"], listWindows);
watch(["plan"], listStays);
if (plans.length > 1) listAlternatives();
if (figures.table) showOwnTable(figures.table);
