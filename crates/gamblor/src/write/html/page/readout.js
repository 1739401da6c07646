// The figures of the chosen cell, in a box beside it.

import { activity, cellAt, clamp, columnName, element, figures, isThinned, layers, rowName, rowOf } from "./figures.js";
import { centreOf } from "./map.js";
import { view, watch } from "./view.js";

function showReadout() {
  const [readout, surface] = [element("readout"), element("map")];
  if (!view.cell) return readout.replaceChildren();
  const { column, row } = view.cell;
  const { place } = view.plan.columns[column];
  const [reward, regret] = [layers.rewards, layers.regret].map((layer) => layer?.texts[cellAt(column, row)]);
  const lines = [
    rowName(row),
    columnName(column),
    reward === "" ? "closed" : `${isThinned ? "mean " : ""}${figures.minimize ? "cost" : "reward"} ${reward}`,
    regret === "" ? "no legal route passes here" : regret && `${isThinned ? "least " : ""}regret ${regret}`,
    place !== null && rowOf(place) === row && `on the route, ${activity(view.plan, column)}`,
  ];
  readout.textContent = lines.filter(Boolean).join("\n");

  const [x, y] = centreOf(view.cell);
  const [width, height] = [readout.offsetWidth, readout.offsetHeight];
  const left = x + 16 + width < surface.clientWidth ? x + 16 : x - 16 - width;
  readout.style.left = `${clamp(left, 0, surface.clientWidth - width)}px`;
  readout.style.top = `${y + 20 + height < surface.clientHeight ? y + 20 : y - 20 - height}px`;
}

watch(["cell", "plan", "from", "to", "surroundings"], showReadout);
