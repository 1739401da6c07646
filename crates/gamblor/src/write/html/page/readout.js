// The chosen cell: a frame around it, and its figures in a box beside it.

import { chartBox, xOf } from "./axis.js";
import { chart } from "./chart.js";
import { activity, cellAt, clamp, columnName, element, figures, isThinned, layers, rowName, rowOf } from "./figures.js";
import { view, watch } from "./view.js";

/** Shows lines of text beside a point of the canvas that the box lies over. */
export function showBeside(box, lines, [x, y]) {
  box.textContent = lines.filter(Boolean).join("\n");
  const [width, height, frame] = [box.offsetWidth, box.offsetHeight, box.parentElement];
  const left = x + 16 + width < frame.clientWidth ? x + 16 : x - 16 - width;
  box.style.left = `${clamp(left, 0, frame.clientWidth - width)}px`;
  box.style.top = `${y + 20 + height < frame.clientHeight ? y + 20 : y - 20 - height}px`;
}

function describeCell({ column, row }) {
  const { place, power, window } = view.plan.columns[column];
  const isOnRoute = place !== null && rowOf(place) === row;
  const [reward, regret] = [layers.rewards, layers.regret].map((layer) => layer?.texts[cellAt(column, row)]);
  return [
    rowName(row),
    columnName(column),
    reward === "" ? "closed" : `${isThinned ? "mean " : ""}${figures.minimize ? "cost" : "reward"} ${reward}`,
    regret === "" ? "no legal route passes here" : regret && `${isThinned ? "least " : ""}regret ${regret}`,
    Number(regret) > 0 && "for being here then, playing or not",
    isOnRoute && `${figures.map.places > 1 ? "on the route, " : ""}${activity(view.plan, column)}`,
    isOnRoute &&
      window !== null &&
      figures.power &&
      `${figures.power.name} ${power} ${figures.power.unit ?? ""}`.trim(),
  ];
}

function showReadout() {
  const { cell } = view;
  const isInSight = (index, from, to) => index + 1 > from && index < to;
  const isShown = cell && isInSight(cell.column, view.from, view.to) && isInSight(cell.row, view.top, view.bottom);
  element("cursor").hidden = !isShown;
  if (!isShown) return element("readout").replaceChildren();

  const { y, height } = chart().extentOf(cell);
  const [left, right] = [cell.column, cell.column + 1].map((edge) => xOf(chartBox, clamp(edge, view.from, view.to)));
  const [x, wide, high] = [(left + right) / 2, Math.max(right - left, 8), Math.max(height, 8)];
  const frame = { left: x - wide / 2, top: y - high / 2, width: wide, height: high };
  for (const [side, size] of Object.entries(frame)) element("cursor").style[side] = `${size}px`;
  showBeside(element("readout"), describeCell(cell), [x, y]);
}

watch(["cell", "chart", "plan", "from", "to", "top", "bottom", "surroundings"], showReadout);
