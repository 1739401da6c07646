// From figures to colours. The colours themselves are in the style sheet.

import { clamp, figures, layers } from "./figures.js";
import { watch } from "./view.js";

export const theme = {};

watch(["surroundings"], () => {
  const style = getComputedStyle(document.documentElement);
  const scales = ["good", "bad", "regret"].flatMap((name) => [name, `${name}-half`]);
  for (const name of ["paper", "ink", "quiet", "rule", "wash", ...scales]) {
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

/** The range that colours span. It leaves out the few extremes that would wash out all the rest. */
export function extent(values) {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const [least, most] = [sorted[0] ?? 0, sorted.at(-1) ?? 0];
  const spare = Math.floor(sorted.length / 200);
  const [low, high] = [sorted[spare] ?? 0, sorted.at(-1 - spare) ?? 0];
  return low < high ? { low, high, least, most } : { low: least, high: most, least, most };
}

export const extents = {
  rewards: extent(layers.rewards.values),
  regret: layers.regret && { ...extent(layers.regret.values.filter((value) => value > 0)), low: 0, least: 0 },
};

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
  const reach = Math.max(high - neutral, neutral - low);
  return (value) => pick(value < neutral ? below : above, Math.abs(value - neutral) / reach);
}

export const css = (colour) => `rgb(${colour.join(" ")})`;

/** Black or white, whichever reads better on this colour. */
export const inkOn = ([red, green, blue]) => (0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "#000" : "#fff");
