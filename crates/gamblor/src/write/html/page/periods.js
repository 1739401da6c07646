// The calendar's caption, legend and pointer, and the list of its periods.

import { drawCalendar, slotExtent, slotRewards, slotsBox } from "./calendar.js";
import { showColours } from "./chart.js";
import { palette } from "./colours.js";
import { amount, calendar, counted, element, figures, inUnit, map, plans } from "./figures.js";
import { showBeside } from "./readout.js";
import { evenly, fillList, visitButton, visitSteps } from "./tables.js";
import { view, watch } from "./view.js";

/** A row of the calendar, with the figures of the plan on show. */
function periodAt(index) {
  const [total, saving, when] = view.plan.marking.rows[index];
  return { ...calendar.rows[index], total, saving, when };
}

const hasAtOnce = calendar?.rows[0].atOnce !== null;

function explainCalendar() {
  const { noun, rows, leftOut } = calendar;
  const [index, value] = [plans.indexOf(view.plan), figures.minimize ? "cost" : "reward"];
  const colours = map.places === 1 ? `${value}s` : `${figures.minimize ? "lowest" : "highest"} ${value} of any place`;
  element("calendar-meaning").textContent =
    `A row for each ${leftOut > 0 ? `of the first ${counted(rows.length, noun)}` : noun}, with the played steps` +
    `${index === 0 ? "" : ` of alternative ${index}`} marked on the ${colours}${map.unit ? ` in ${map.unit}` : ""}. ` +
    `The bars are its total${hasAtOnce ? ", and that of playing at once" : ""}.`;
}

function listPeriods() {
  const rows = calendar.rows.map((_, index) => periodAt(index));
  const columns = [
    ["From", "text name whole", (period) => visitButton(period.start, period)],
    [figures.power?.unit ? "Runs" : "Plays", "text when", (period) => period.when],
    [inUnit("Total"), "", evenly(rows, "total")],
    [inUnit("At once"), "", evenly(rows, "atOnce")],
    [inUnit(figures.minimize ? "Saves" : "Gains"), "", evenly(rows, "saving")],
  ];
  fillList("periods", columns, { rows, leftOut: calendar.leftOut }, (period) => (period.isPlanned ? "" : "idle"));
}

/** Shows the figures under the pointer, and gives their period, if there is one. */
function pointAtCalendar({ offsetX, offsetY }) {
  const slots = calendar.slotNames.length;
  const row = Math.floor(((offsetY - slotsBox.top) / slotsBox.height) * calendar.rows.length);
  const slot = Math.floor(((offsetX - slotsBox.left) / slotsBox.width) * slots);
  if (!calendar.rows[row]) return element("calendar-readout").replaceChildren();
  const [period, reward] = [periodAt(row), calendar.slotNames[slot] && slotRewards.texts[row * slots + slot]];
  const lines = [
    period.name,
    period.when,
    `total ${amount(period.total)}`,
    hasAtOnce && `at once ${amount(period.atOnce)}`,
    reward && `${calendar.slotNames[slot]}: ${reward} ${map.unit ?? ""}`.trim(),
  ];
  showBeside(element("calendar-readout"), lines, [offsetX, offsetY]);
  return period;
}

if (calendar) {
  const sheet = element("calendar");
  element("calendar-section").hidden = false;
  element("calendar-closed").hidden = !slotRewards.values.includes(Number.NaN);
  element("calendar-rival").hidden = !hasAtOnce;
  sheet.addEventListener("pointermove", pointAtCalendar);
  sheet.addEventListener("pointerleave", () => element("calendar-readout").replaceChildren());
  sheet.addEventListener("click", (event) => {
    const period = pointAtCalendar(event);
    if (period) visitSteps(period);
  });
  watch(["surroundings"], () => showColours("shades", palette("rewards", slotExtent), slotExtent));
  watch(["plan", "surroundings"], drawCalendar);
  watch(["plan"], explainCalendar);
  watch(["plan"], listPeriods);
}
