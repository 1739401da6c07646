// The figures that the page was given, unpacked for drawing. The Rust files one folder up say what each is.
//
// A column is a step and a row is a place, unless the table was thinned. Figures are shown as the text that they came
// as, and are numbers only for colours and positions.

export const element = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// The page's parts are of no use without this script, so they begin hidden.
document.querySelector("main").hidden = false;

export const figures = JSON.parse(element("figures").textContent);
export const { calendar, map } = figures;
export const isThinned = map.stepsEach > 1 || map.placesEach > 1;

/** So few that each can have a line and a colour of its own. */
export const hasFewPlaces = map.places <= 3;

/** Unpacks figures between commas. An empty one is NaN. */
export function unpack(joined) {
  const texts = joined.split(",");
  const values = new Float64Array(texts.length);
  for (let cell = 0; cell < texts.length; cell++) values[cell] = texts[cell] === "" ? Number.NaN : Number(texts[cell]);
  return { texts, values };
}

export const layers = { rewards: unpack(map.rewards), regret: map.regret === null ? null : unpack(map.regret) };

export const cellAt = (column, row) => column * map.rows + row;
export const rowOf = (place) => Math.floor(place / map.placesEach);
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/** The least and the greatest of these values, leaving out NaN, or two zeros if there are none. */
export function bounds(values) {
  const open = values.filter((value) => !Number.isNaN(value));
  return [Math.min, Math.max].map((pick) => open.reduce((a, b) => pick(a, b), open[0] ?? 0));
}

/** Each plan, with its place, window, power and running total on every column, and its runs of like columns. */
export const plans = figures.plans.map((plan) => {
  const columns = [];
  const runs = [];
  plan.marks.forEach(([first, place, window, running, power], index) => {
    const end = plan.marks[index + 1]?.[0] ?? map.columns;
    const mark = { place, window, running, power };
    while (columns.length < end) columns.push(mark);
    const last = runs.at(-1);
    if (last && last.place === place && last.window === window) last.end = end;
    else runs.push({ first, end, place, window });
  });
  const windows = [];
  for (const { first, end, window } of runs.filter((run) => run.window !== null)) {
    if (windows.at(-1)?.window === window) windows.at(-1).end = end;
    else windows.push({ first, end, window });
  }
  return { ...plan, columns, runs, windows, hasTransit: runs.some((run) => run.place === null) };
});

/** A place's name as a sentence needs it, where a bare number would read as a time. */
export const placeName = (plan, place) => (plan.names[place] ?? map.names[place]).replace(/^\d+$/, "place $&");

export const rowName = (row) => (map.placesEach > 1 ? `${map.names[row]} to ${map.lastNames[row]}` : map.names[row]);

export const stepNumber = (column) => column * map.stepsEach + map.firstStep;

/** A column's label and the number of its step, or the numbers of its steps. */
export function columnName(column) {
  const [first, last] = [stepNumber(column), Math.min(stepNumber(column + 1), map.steps + map.firstStep) - 1];
  const steps = first === last ? `step ${first}` : `steps ${first} to ${last}`;
  return map.labels ? `${map.labels[column]} (${steps})` : steps;
}

/** A heading for totals, with their unit if it is known. */
export const inUnit = (heading) => (figures.unit ? `${heading} (${figures.unit})` : heading);

/** A total with its unit, if that is known. */
export const amount = (total) => (figures.unit ? `${total} ${figures.unit}` : total);

/** What a plan is doing on a column. */
export function activity(plan, column) {
  const { window, running } = plan.columns[column];
  const which = plan.windows.length > 1 ? ` in window ${window + 1}` : "";
  return `${window === null ? "not playing" : `playing${which}`}; total so far ${amount(running)}`;
}

/** A number in a few characters, for an axis. */
export function brief(value, maximumSignificantDigits = 4) {
  const size = Math.abs(value) || 1;
  const notation = size >= 1e15 || size < 1e-7 ? "scientific" : size >= 1e6 ? "compact" : "standard";
  return value.toLocaleString("en", { notation, maximumSignificantDigits, useGrouping: false });
}
