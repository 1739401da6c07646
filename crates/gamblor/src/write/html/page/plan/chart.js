// The main chart, as lines or as a map, with its legend and captions.

import { element, make } from "../shared/dom.js";
import { figures, timeline } from "../shared/figures.js";
import { counted } from "../shared/numbers.js";
import { showColours } from "../shared/scale.js";
import { view, watch } from "../shared/view.js";
import { extents, palette } from "./colours.js";
import { lineChart, lineColour } from "./lines.js";
import { heatMap } from "./map.js";
import { CHART_PARTS, hasFewPlaces, isThinned, layerShown, layers, map, whose } from "./plans.js";

/** The chart on show. It can `draw` itself, and say where its cells are. */
export const chart = () => (view.chart === "lines" ? lineChart : heatMap);

const lineKeys = hasFewPlaces && map.places > 1 ? map.names.map(() => make("span", "key played")) : [];
element("legend-lines").prepend(...lineKeys.map((key, place) => make("li", "", key, map.names[place])));

function drawLegend() {
  const layer = layerShown();
  element("legend-map").hidden = view.chart === "lines";
  element("legend-lines").hidden = view.chart !== "lines";
  element("legend-transit").hidden = !view.plan.hasTransit;
  for (const id of ["legend-closed", "lines-closed"]) element(id).hidden = !layers[layer].values.includes(Number.NaN);
  element("closed-meaning").textContent = layer === "regret" ? "no legal route" : "closed";
  showColours("scale", palette(layer), extents[layer]);
  for (const [place, key] of lineKeys.entries()) key.style.borderColor = lineColour(place);
}

function explainChart() {
  const what = `What ${map.places === 1 ? "each step" : "each place"} ${figures.minimize ? "costs" : "pays"}`;
  const unit = map.unit ? `, in ${map.unit}` : "";
  const values = `${what}${map.places === 1 ? "" : " on each step"}${figures.surcharges}${unit}`;
  const weighed = figures.alsoWeighed ? ` Regret counts ${figures.alsoWeighed} too.` : "";
  element("meaning").textContent = {
    lines: `${values}. The played steps${whose()} are shaded, and the line is thick where they are played.`,
    rewards: `${values}, with the route${whose()}.`,
    regret:
      "How much worse the best total gets if the route must be at a place on a step, whether or not it plays there: " +
      "the best such plan may play at another time. Where all around the best route is purple, that route is " +
      `forced.${weighed}${whose() && ` The route drawn is that${whose()}.`}`,
  }[view.chart];
}

function explainThinning() {
  const cells = counted(timeline.steps * map.places, "cell");
  const block = `${counted(timeline.stepsEach, "step")} at ${counted(map.placesEach, "place")}`;
  const sentences = [
    `Thinned: the table has ${cells}, so each cell of the chart stands for ${block}.`,
    "It shows their mean reward, or their least regret.",
    timeline.stepsEach > 1 && "The route is drawn at one step of each column, a played one if there is one.",
    "The totals and the lists are exact.",
  ];
  return sentences.filter(Boolean).join(" ");
}

if (isThinned) element("thinned").append(explainThinning());
if (!layers.regret && map.places > 1) {
  element("thinned").append(" Regret is left out, because finding it needs too much memory.");
}

watch(CHART_PARTS, () => chart().draw());
watch(["chart", "plan", "surroundings"], drawLegend);
watch(["chart", "plan"], explainChart);
