// The dispatch's series, unpacked for drawing. Each has the `texts` and the `values` of its columns, or is null.

import { figures } from "../shared/figures.js";
import { unpack } from "../shared/numbers.js";

const unpacked = (joined) => (joined ? unpack(joined) : null);

export const { battery } = figures.flows;

export const series = {
  buy: unpacked(figures.flows.buy),
  sell: unpacked(figures.flows.sell),
  demand: unpacked(figures.flows.demand),
  solar: unpacked(figures.flows.solar),
  curtailed: unpacked(figures.flows.curtailed),
  grid: unpacked(figures.flows.grid),
  power: unpacked(battery?.power),
  level: unpacked(battery?.level),
  saved: unpacked(battery?.saved),
};

export const modes = battery?.mode.split(",");

export const loads = figures.flows.loads.map(([name, joined]) => ({ name, ...unpack(joined) }));

export const hasOnePrice = figures.flows.buy === figures.flows.sell;

/** What prices are in. */
export const priceUnit = figures.unit ? `${figures.unit}/kWh` : "per kWh";

const valueAt = (name, column) => series[name]?.values[column] ?? 0;

/**
 * What is stacked in the plot of flows, from zero outwards. `supply` is positive where it gives power to the site, and
 * negative where it takes power. `colour` is a name in colours.css.
 */
export const stackedFlows = [
  series.demand && { name: "demand", colour: "demand", supply: (column) => -valueAt("demand", column) },
  loads.length > 0 && {
    name: loads.length === 1 ? loads[0].name : "loads",
    colour: "loads",
    supply: (column) => -loads.reduce((sum, load) => sum + load.values[column], 0),
  },
  series.solar && {
    name: "solar",
    colour: "solar",
    supply: (column) => valueAt("solar", column) - valueAt("curtailed", column),
  },
  battery && { name: "battery", colour: "good", supply: (column) => -valueAt("power", column) },
  { name: "grid", colour: "baseline", supply: (column) => valueAt("grid", column) },
].filter(Boolean);
