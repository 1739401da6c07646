// The colours of rewards and of regret.

import { figures } from "../shared/figures.js";
import { bounds } from "../shared/numbers.js";
import { diverging, extent, ramp } from "../shared/theme.js";
import { layers, map, plans } from "./plans.js";

/**
 * The choices that matter are made within the windows, which may be a small part of the table. The median regret there
 * sets the scale. The greatest would not do: a place that no edge joins has a vast regret on every step.
 */
function regretExtent({ values }) {
  const isPlayed = (cell) => plans[0].columns[Math.floor(cell / map.rows)].window !== null;
  const played = values.filter((regret, cell) => regret > 0 && isPlayed(cell));
  const sample = (played.length > 0 ? played : values.filter((regret) => regret > 0)).sort();
  const [, most] = bounds(values);
  return { low: 0, high: Math.min(most, 2 * (sample[(sample.length - 1) >> 1] ?? 0)), least: 0, most };
}

export const extents = { rewards: extent(layers.rewards.values), regret: layers.regret && regretExtent(layers.regret) };

/** A function from a figure to `[red, green, blue]`. Blue is what the plan seeks, whether that is high or low. */
export function palette(layer, range = extents[layer]) {
  if (layer === "rewards") return figures.minimize ? diverging(range, "good", "bad") : diverging(range, "bad", "good");
  // The root spreads out the small regrets, which are the ones that matter.
  const shade = ramp("regret");
  return (value) => shade(Math.sqrt(value / range.high));
}
