// A plan's periods: their calendar, and their list.

import { drawCalendar, slotExtent } from "../shared/calendar.js";
import { connectCalendar, periodChoice } from "../shared/calendar-controls.js";
import { element, unbroken } from "../shared/dom.js";
import { amount, calendar, figures, inUnit } from "../shared/figures.js";
import { counted } from "../shared/numbers.js";
import { showColours } from "../shared/scale.js";
import { chooseButton, fillList, sortingColumn } from "../shared/tables.js";
import { view, watch } from "../shared/view.js";
import { palette } from "./colours.js";
import { map, whose } from "./plans.js";

/** A row of the calendar, with the figures of the plan on show. */
const periodAt = (index) => ({ ...calendar.rows[index], ...view.plan.marking.rows[index], index });

const hasAtOnce = () => periodAt(0).atOnce !== null;

function describePeriod(row) {
  const { name, when, total, atOnce, short } = periodAt(row);
  return [name, when, `total ${amount(total)}`, hasAtOnce() && `at once ${amount(atOnce)}`, short && `${short} short`];
}

function drawPeriods() {
  const { played, rows } = view.plan.marking;
  const colourOf = palette("rewards", slotExtent);
  drawCalendar({
    colourOf,
    marks: played,
    periods: rows.map(({ total, atOnce }) => ({ total, baseline: atOnce })),
    heading: inUnit(figures.minimize ? "cost" : "total"),
    lowerIsBetter: figures.minimize,
  });
  showColours("shades", colourOf, slotExtent);
}

function explainCalendar() {
  const { noun, rows, leftOut } = calendar;
  const value = figures.minimize ? "cost" : "reward";
  const colours = map.places === 1 ? `${value}s` : `${figures.minimize ? "lowest" : "highest"} ${value} of any place`;
  element("calendar-baseline").hidden = !hasAtOnce();
  element("calendar-meaning").textContent =
    `A row for each ${leftOut > 0 ? `of the first ${counted(rows.length, noun)}` : noun}, with the played steps` +
    `${whose()} marked on the ${colours}${figures.surcharges}${map.unit ? ` in ${map.unit}` : ""}. ` +
    `The bars are its total${hasAtOnce() ? ", and that of playing at once" : ""}.`;
}

function listPeriods() {
  const rows = calendar.rows.map((_, index) => periodAt(index));
  const periodButton = (period) => chooseButton(period.start, periodChoice(period.index));
  const columns = [
    { heading: "From", kind: "text name whole", cell: periodButton, sortKey: (period) => period.first },
    { heading: figures.power?.unit ? "Runs" : "Plays", kind: "text when times", cell: ({ when }) => unbroken(when) },
    sortingColumn(inUnit("Total"), rows, "total"),
    sortingColumn(inUnit("At once"), rows, "atOnce"),
    sortingColumn(inUnit(figures.minimize ? "Saves" : "Gains"), rows, "saving"),
    { heading: "Short", cell: ({ short }) => short ?? "", sortKey: ({ short }) => Number.parseFloat(short ?? 0) },
  ];
  fillList("periods", columns, { rows, leftOut: calendar.leftOut }, (period) => (period.isPlanned ? "" : "idle"));
}

if (calendar) {
  element("baseline-name").textContent = "at once";
  watch(["plan", "surroundings"], drawPeriods);
  connectCalendar(describePeriod, map.unit ?? "");
  watch(["plan"], explainCalendar);
  watch(["plan"], listPeriods);
}
