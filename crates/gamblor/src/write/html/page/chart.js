// The main chart, as lines or as a map, with its legend and captions.

import { penFor } from "./canvas.js";
import { css, extents, palette } from "./colours.js";
import { brief, counted, element, figures, isThinned, layers, make, map, plans } from "./figures.js";
import { lineChart, lineColour } from "./lines.js";
import { heatMap } from "./map.js";
import { layerShown, view, watch } from "./view.js";

/**
 * The chart on show. It can `draw` itself, give the `rowAt` a column and a height, and give the middle and the height
 * of a cell, as its `extentOf`.
 */
export const chart = () => (view.chart === "lines" ? lineChart : heatMap);

/** Fills a legend's entry with a scale of colours, between the figures at its ends. */
export function showColours(name, colourOf, { low, high, least, most }) {
  element(`${name}-low`).textContent = `${least < low ? "≤ " : ""}${brief(low)}`;
  element(`${name}-high`).textContent = `${most > high ? "≥ " : ""}${brief(high)}`;
  const pen = penFor(element(name), 13, 144);
  for (let x = 0; x < pen.width; x++) {
    pen.fillStyle = css(colourOf(low + ((high - low) * x) / (pen.width - 1)));
    pen.fillRect(x, 0, 1.5, 13);
  }
}

function drawLegend() {
  const [asLines, layer] = [view.chart === "lines", layerShown()];
  element("legend-map").hidden = asLines;
  element("legend-lines").hidden = !asLines;
  element("legend-transit").hidden = !view.plan.hasTransit;
  for (const id of ["legend-closed", "lines-closed"]) element(id).hidden = !layers[layer].values.includes(Number.NaN);
  element("closed-meaning").textContent = layer === "regret" ? "no legal route" : "closed";
  showColours("scale", palette(layer), extents[layer]);
  for (const [place, key] of lineKeys.entries()) key.style.borderColor = lineColour(place);
}

const lineKeys = view.chart === "lines" && map.places > 1 ? map.names.map(() => make("span", "key played")) : [];
element("legend-lines").prepend(...lineKeys.map((key, place) => make("li", "", key, map.names[place])));

function explainChart() {
  const index = plans.indexOf(view.plan);
  const whose = index === 0 ? "" : ` of alternative ${index}`;
  const what = `What ${map.places === 1 ? "each step" : "each place"} ${figures.minimize ? "costs" : "pays"}`;
  const values = `${what}${map.places === 1 ? "" : " on each step"}${map.unit ? `, in ${map.unit}` : ""}`;
  element("meaning").textContent = {
    lines: `${values}. The played steps${whose} are shaded, and the line is thick where they are played.`,
    rewards: `${values}, with the route${whose}.`,
    regret:
      "How much worse the best total gets if the route must be at a place on a step, whether or not it plays there: " +
      "the best such plan may play at another time. Where all around the best route is purple, that route is " +
      `forced.${index === 0 ? "" : ` The route drawn is that${whose}.`}`,
  }[view.chart];
}

if (isThinned) {
  element("thinned").textContent =
    `Thinned: the table has ${counted(map.steps * map.places, "cell")}, so each cell of the chart stands for ` +
    `${counted(map.stepsEach, "step")} at ${counted(map.placesEach, "place")}. It shows their mean reward, or their ` +
    `least regret. ${map.stepsEach > 1 ? "The route is drawn at one step of each column, a played one if there is one. " : ""}` +
    "The totals and the lists are exact.";
}
if (!layers.regret && map.places > 1) {
  element("thinned").append(" Regret is left out, because finding it needs too much memory.");
}

watch(["chart", "plan", "from", "to", "top", "bottom", "surroundings"], () => chart().draw());
watch(["chart", "plan", "surroundings"], drawLegend);
watch(["chart", "plan"], explainChart);
