// A grid as a picture of tiles.

import { penFor, tiles, widthOf } from "./canvas.js";
import { extent, palette } from "./colours.js";
import { brief, cellAt, counted, element, layers, map, unpack } from "./figures.js";
import { drawTrail, drawTraveller, picture } from "./trail.js";
import { layerShown, view } from "./view.js";

const gridFrames = picture?.frames?.rewards.map(([when, joined]) => ({ when, values: unpack(joined).values }));
const framesExtent = gridFrames && extent(Float64Array.from(gridFrames.flatMap((frame) => [...frame.values])));

export function drawGrid() {
  const { rows, columns, frames } = picture;
  const room = widthOf(element("picture")) - 20;
  const side = Math.min(room / columns, 500 / rows, 48);
  const [width, height] = [columns, rows].map((count) => Math.max(side * count, 24));
  const box = { left: 10 + (room - width) / 2, top: 10, width, height };
  const pen = penFor(element("picture"), box.height + 20);
  let meaning = `The grid of ${rows} × ${columns} places, coloured as the map is on this step.`;
  if (frames) {
    const nearest = Math.round((view.column * map.stepsEach) / frames.stepsApart);
    const { when, values } = gridFrames[Math.min(nearest, gridFrames.length - 1)];
    const [across, down] = [Math.ceil(columns / frames.tile[1]), Math.ceil(rows / frames.tile[0])];
    tiles(pen, box, [across, down], (x, y) => values[y * across + x], palette("rewards", framesExtent));
    meaning =
      `The grid of ${rows} × ${columns} places. Colours run from ${brief(framesExtent.low)} to ` +
      `${brief(framesExtent.high)}, and are the mean rewards of tiles of ${frames.tile.join(" × ")} on ` +
      `${map.labels ? "" : "step "}${when}. They are sampled every ${counted(frames.stepsApart, "step")}.`;
  } else {
    const figureAt = (x, y) => layers[layerShown()].values[cellAt(view.column, y * columns + x)];
    tiles(pen, box, [columns, rows], figureAt, palette(layerShown()));
  }
  const pointOf = (place) => [
    box.left + (((place % columns) + 0.5) * box.width) / columns,
    box.top + ((Math.floor(place / columns) + 0.5) * box.height) / rows,
  ];
  drawTraveller(pen, drawTrail(pen, pointOf, 1.5), Math.max(7, side / 2));
  element("picture-meaning").textContent = `${meaning} The ring is the traveller, and the line its latest moves.`;
}
