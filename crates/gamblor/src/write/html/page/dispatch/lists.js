// The answer, the calendar and the list of the days, the runs of the battery's modes, and the loads' windows.

import { drawCalendar, slotExtent } from "../shared/calendar.js";
import { connectCalendar, periodChoice } from "../shared/calendar-controls.js";
import { element, unbroken } from "../shared/dom.js";
import { amount, calendar, figures, inUnit } from "../shared/figures.js";
import { counted, withDecimals } from "../shared/numbers.js";
import { showColours } from "../shared/scale.js";
import { chooseButton, fillList, sortingColumn, totalsColumn } from "../shared/tables.js";
import { diverging } from "../shared/theme.js";
import { watch } from "../shared/view.js";
import { battery } from "./series.js";

const kilowattHours = withDecimals(1);

const energyColumn = (heading, energyOf) => ({
  heading: `${heading} (kWh)`,
  cell: (item) => kilowattHours(energyOf(item)),
});

const days = figures.days.map((day, index) => ({
  ...calendar.rows[index],
  ...day,
  index,
  saving: day.noBattery === null ? null : day.noBattery - day.bill,
}));

const hasBaseline = days.some((day) => day.noBattery !== null);

function describeDay(row) {
  const day = days[row];
  return [
    day.name,
    `bill ${amount(day.bill)}`,
    hasBaseline && `with no battery ${amount(day.noBattery)}`,
    `buys ${kilowattHours(day.bought)} kWh, sells ${kilowattHours(day.sold)} kWh`,
  ];
}

function drawDays() {
  const colourOf = diverging(slotExtent, "good", "bad");
  const periods = days.map((day) => ({ total: day.bill, baseline: day.noBattery }));
  drawCalendar({ colourOf, marks: [], periods, heading: inUnit("bill"), lowerIsBetter: true });
  showColours("shades", colourOf, slotExtent);
}

function explainDays() {
  const rows = calendar.leftOut > 0 ? `each of the first ${counted(days.length, "day")}` : "each day";
  const colours = battery
    ? "the battery's power in kW: orange where it charges, and blue where it delivers"
    : "the power at the meter in kW: orange where the site buys, and blue where it sells";
  const bars = `The bars are the day's bill${hasBaseline ? ", and that with no battery" : ""}.`;
  element("calendar-meaning").textContent = `A row for ${rows}, with ${colours}. ${bars}`;
  element("calendar-marked").hidden = true;
  element("calendar-baseline").hidden = !hasBaseline;
  element("baseline-name").textContent = "no battery";
}

function listDays() {
  const dayButton = (day) => chooseButton(day.name, periodChoice(day.index));
  const sortingEnergy = (heading, key) => ({ ...energyColumn(heading, (day) => day[key]), sortKey: (day) => day[key] });
  const columns = [
    { heading: "Day", kind: "text name whole", cell: dayButton, sortKey: (day) => day.first },
    sortingEnergy("Bought", "bought"),
    sortingEnergy("Sold", "sold"),
    battery && sortingEnergy("Battery delivers", "discharged"),
    sortingColumn(inUnit("Bill"), days, "bill"),
    sortingColumn(inUnit("No battery"), days, "noBattery"),
    sortingColumn(inUnit("Saves"), days, "saving"),
  ];
  fillList("periods", columns.filter(Boolean), { rows: days, leftOut: calendar.leftOut });
}

/** A button that takes the chart to a row's steps. */
const whenButton = (list, { index, first, last, when }, name) =>
  chooseButton(unbroken(when), { list, index, first, last, caption: `${when}: ${name}` });

function listRuns() {
  const rows = figures.runs.map((run, index) => ({ ...run, index }));
  const columns = [
    { heading: "When", kind: "text name", cell: (run) => whenButton("runs", run, run.mode) },
    { heading: "Mode", kind: "text", cell: (run) => run.mode },
    energyColumn("Battery", (run) => run.charged - run.discharged),
    energyColumn("Level after", (run) => run.level),
    energyColumn("Bought", (run) => run.bought),
    energyColumn("Sold", (run) => run.sold),
    totalsColumn(inUnit("Bill"), rows, "bill"),
  ];
  fillList("runs", columns, { rows, leftOut: 0 });
}

function listLoads() {
  const rows = figures.loadWindows.rows.map((window, index) => ({ ...window, index }));
  const columns = [
    { heading: "Load", kind: "text name", cell: (window) => window.name },
    { heading: "Runs", kind: "text when", cell: (window) => whenButton("loads", window, window.name) },
  ];
  fillList("loads", columns, { rows, leftOut: figures.loadWindows.leftOut });
}

element("answer").replaceChildren(unbroken(element("answer").textContent));
if (calendar) {
  explainDays();
  watch(["surroundings"], drawDays);
  connectCalendar(describeDay, "kW");
  listDays();
}
listRuns();
listLoads();
