// From figures to colours. The colours themselves are in colours.css.

import { bounds, clamp, figures, layers, map, plans } from "./figures.js";
import { watch } from "./view.js";

export const theme = {};

watch(["surroundings"], () => {
  const style = getComputedStyle(document.documentElement);
  const scales = ["good", "bad", "regret"].flatMap((name) => [name, `${name}-half`]);
  const lines = [1, 2, 3].map((line) => `line-${line}`);
  for (const name of ["paper", "ink", "quiet", "rule", "wash", "played", "rival", ...scales, ...lines]) {
    theme[name] = style.getPropertyValue(`--${name}`).trim();
  }
});

const SHADES = 64;

export const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** From the neutral colour to the named one. */
function shades(name) {
  const stops = [theme.wash, theme[`${name}-half`], theme[name]].map(channels);
  return Array.from({ length: SHADES + 1 }, (_, shade) => {
    const [from, to] = shade < SHADES / 2 ? stops : stops.slice(1);
    const share = (shade < SHADES / 2 ? shade : shade - SHADES / 2) / (SHADES / 2);
    return from.map((channel, index) => Math.round(channel + (to[index] - channel) * share));
  });
}

/** Where there are both signs, the lesser side reaches at least this share as far, so that its few cells show. */
const LESSER_SIDE = 1 / 3;

/** The range that colours span. It leaves out the few extremes that would wash out all the rest. */
export function extent(values) {
  const [least, most] = bounds(values);
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const spare = sorted.length < 1000 ? 0 : Math.floor(sorted.length / 100);
  const [low, high] = [sorted[spare], sorted.at(-1 - spare)];
  if (!(low < high)) return { low: least, high: most, least, most };
  return {
    low: least < 0 && high > 0 ? clamp(-high * LESSER_SIDE, least, low) : low,
    high: most > 0 && low < 0 ? clamp(-low * LESSER_SIDE, high, most) : high,
    least,
    most,
  };
}

/**
 * The choices that matter are made within the windows, which may be a sliver of the table. The median there sets the
 * scale, since a place that no edge joins has a vast regret on every step, and so is more than a few extremes.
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
export function palette(layer, { low, high } = extents[layer]) {
  const pick = (colours, share) => colours[Math.round(clamp(share || 0, 0, 1) * SHADES)];
  if (layer === "regret") {
    // The root spreads out the small regrets, which are the ones that matter.
    const colours = shades("regret");
    return (value) => pick(colours, Math.sqrt(value / high));
  }
  const [above, below] = (figures.minimize ? ["bad", "good"] : ["good", "bad"]).map(shades);
  const neutral = low === high ? 0 : clamp(0, low, high);
  const [down, up] = [neutral - low, high - neutral];
  const [downReach, upReach] = [Math.max(down, up * LESSER_SIDE), Math.max(up, down * LESSER_SIDE)];
  return (value) => {
    const offset = clamp(value, low, high) - neutral;
    return offset < 0 ? pick(below, -offset / downReach) : pick(above, offset / upReach);
  };
}

export const css = (colour) => `rgb(${colour.join(" ")})`;

/** Black or white, whichever reads better on this colour. */
export const inkOn = ([red, green, blue]) => (0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "#000" : "#fff");
