// A grid as a picture of tiles.

import { fitHeight, penFor, tiles, widthOf } from "../shared/canvas.js";
import { element } from "../shared/dom.js";
import { timeline } from "../shared/figures.js";
import { brief, counted, unpack } from "../shared/numbers.js";
import { extent } from "../shared/theme.js";
import { view } from "../shared/view.js";
import { palette } from "./colours.js";
import { cellAt, layerShown, layers } from "./plans.js";
import { drawTrail, drawTraveller, picture } from "./trail.js";

const gridFrames = picture?.frames?.rewards.map(([when, joined]) => ({ when, values: unpack(joined).values }));
const framesExtent = gridFrames && extent(Float64Array.from(gridFrames.flatMap((frame) => [...frame.values])));

export function drawGrid() {
  const { rows, columns } = picture;
  const room = widthOf(element("picture")) - 20;
  const side = Math.min(room / columns, fitHeight(500) / rows, 48);
  const width = Math.max(side * columns, 24);
  const box = { left: 10 + (room - width) / 2, top: 10, width, height: Math.max(side * rows, 24) };
  const pen = penFor(element("picture"), box.height + 20);
  const colours = gridFrames ? drawSampledTiles(pen, box) : drawEveryPlace(pen, box);
  const pointOf = (place) => [
    box.left + (((place % columns) + 0.5) * box.width) / columns,
    box.top + ((Math.floor(place / columns) + 0.5) * box.height) / rows,
  ];
  drawTraveller(pen, drawTrail(pen, pointOf, 1.5), Math.max(7, side / 2));
  element("picture-meaning").textContent =
    `The grid of ${rows} × ${columns} places. ${colours} The ring is the traveller, and the line its latest moves.`;
}

/** It gives a sentence on what the colours mean. */
function drawEveryPlace(pen, box) {
  const { rows, columns } = picture;
  const figureAt = (x, y) => layers[layerShown()].values[cellAt(view.column, y * columns + x)];
  tiles(pen, box, [columns, rows], figureAt, palette(layerShown()));
  return "They are coloured as on the map, for this step.";
}

/** Draws the frame that is nearest to the slider's step, and gives a sentence on what the colours mean. */
function drawSampledTiles(pen, box) {
  const { stepsApart, tileRows, tileColumns } = picture.frames;
  const nearest = Math.round((view.column * timeline.stepsEach) / stepsApart);
  const { when, values } = gridFrames[Math.min(nearest, gridFrames.length - 1)];
  const wide = Math.ceil(picture.columns / tileColumns);
  const high = Math.ceil(picture.rows / tileRows);
  tiles(pen, box, [wide, high], (x, y) => values[y * wide + x], palette("rewards", framesExtent));
  return (
    `Colours run from ${brief(framesExtent.low)} to ${brief(framesExtent.high)}, and are the mean rewards of tiles ` +
    `of ${tileRows} × ${tileColumns} on ${timeline.labels ? "" : "step "}${when}. ` +
    `They are sampled every ${counted(stepsApart, "step")}.`
  );
}
