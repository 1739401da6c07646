// The figures that the page was given, unpacked for drawing. The Rust files one folder up say what each is.
//
// A column is a step and a row is a place, unless the table was thinned. Figures are shown as the text that they came
// as, and are numbers only for colours and positions.

export const element = (id) => document.getElementById(id);

export const figures = JSON.parse(element("figures").textContent);
export const { map } = figures;
export const isThinned = map.stepsEach > 1 || map.placesEach > 1;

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

/** Each plan, with its place, window and running total on every column, and its runs of like columns. */
export const plans = figures.plans.map((plan) => {
  const columns = [];
  const runs = [];
  plan.marks.forEach(([first, place, window, running], index) => {
    const end = plan.marks[index + 1]?.[0] ?? map.columns;
    const mark = { place, window, running };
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
  return { ...plan, columns, runs, windows };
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

/** What a plan is doing on a column. */
export function activity(plan, column) {
  const { window, running } = plan.columns[column];
  const which = plan.windows.length > 1 ? ` in window ${window + 1}` : "";
  return `${window === null ? "not playing" : `playing${which}`}; total so far ${running}`;
}

/** A number in a few characters, for an axis. */
export function brief(value) {
  const notation = Math.abs(value) >= 1e15 ? "scientific" : Math.abs(value) >= 1e6 ? "compact" : "standard";
  return value.toLocaleString("en", { notation, maximumSignificantDigits: 4, useGrouping: false });
}
