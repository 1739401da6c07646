// The slider that walks the route through the picture of the places.

import { element } from "../shared/dom.js";
import { columnName } from "../shared/figures.js";
import { clamp } from "../shared/numbers.js";
import { across, change, columnsOf, view, watch } from "../shared/view.js";
import { drawGraph } from "./graph.js";
import { drawGrid } from "./grid.js";
import { activity, onShownStep, placeName } from "./plans.js";
import { picture } from "./trail.js";

function showWhereabouts() {
  const { column } = view;
  const { place } = view.plan.columns[column];
  const where = place === null ? "in transit" : `at ${placeName(place)}`;
  element("whereabouts").textContent = `On ${columnName(column)}: ${where}${onShownStep(column)}, ${activity(column)}`;
  element("slider").value = column;
  element("slider").setAttribute("aria-valuetext", columnName(column));
}

/** The slider spans what the chart shows, since a year has more hours than the slider has pixels. */
function followChart() {
  const [first, end] = across.inSight();
  Object.assign(element("slider"), { min: first, max: end - 1 });
  change({ column: clamp(view.column, first, end - 1) });
  showWhereabouts();
}

if (picture) {
  element("picture-section").hidden = false;
  element("slider").addEventListener("input", (event) => change({ column: event.target.valueAsNumber }));
  watch(["from", "to"], followChart);
  watch(["chosen"], () => view.chosen && change({ column: Math.floor(columnsOf(view.chosen)[0]) }));
  watch(["column", "plan"], showWhereabouts);
  watch(["column", "plan", "chart", "surroundings"], picture.kind === "grid" ? drawGrid : drawGraph);
}
