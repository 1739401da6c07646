// The slider that walks the route through the picture of the places.

import { activity, clamp, columnName, element, placeName } from "./figures.js";
import { drawGraph } from "./graph.js";
import { drawGrid } from "./grid.js";
import { picture } from "./trail.js";
import { across, change, view, watch } from "./view.js";

function showWhereabouts() {
  const { place } = view.plan.columns[view.column];
  const where = place === null ? "in transit" : `at ${placeName(view.plan, place)}`;
  element("whereabouts").textContent = `On ${columnName(view.column)}: ${where}, ${activity(view.plan, view.column)}`;
  element("slider").value = view.column;
  element("slider").setAttribute("aria-valuetext", columnName(view.column));
}

/** The slider spans what the map shows, since a year has more hours than the slider has pixels. */
function followMap() {
  const [first, end] = across.inSight();
  Object.assign(element("slider"), { min: first, max: end - 1 });
  change({ column: clamp(view.column, first, end - 1) });
  showWhereabouts();
}

if (picture) {
  element("picture-section").hidden = false;
  element("slider").addEventListener("input", (event) => change({ column: event.target.valueAsNumber }));
  watch(["from", "to"], followMap);
  watch(["column", "plan"], showWhereabouts);
  watch(["column", "plan", "chart", "surroundings"], picture.kind === "grid" ? drawGrid : drawGraph);
}
