// From figures to colours. The colours themselves are in colours.css.

import { bounds, clamp } from "./numbers.js";
import { watch } from "./view.js";

/** Each colour as `#rrggbb`, by its name in colours.css. */
export const theme = {};

watch(["surroundings"], () => {
  const style = getComputedStyle(document.documentElement);
  const scales = ["good", "bad", "regret"].flatMap((name) => [name, `${name}-half`]);
  const lines = [1, 2, 3].map((line) => `line-${line}`);
  const flows = ["solar", "demand", "loads"];
  for (const name of ["paper", "ink", "quiet", "rule", "wash", "played", "baseline", ...scales, ...lines, ...flows]) {
    theme[name] = style.getPropertyValue(`--${name}`).trim();
  }
});

const SHADES = 64;

const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** A function from a share to `[red, green, blue]`: the neutral colour at 0, and the named one at 1. */
export function ramp(name) {
  const stops = [theme.wash, theme[`${name}-half`], theme[name]].map(channels);
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) => {
    const [from, to] = shade < SHADES / 2 ? stops : stops.slice(1);
    const share = (shade < SHADES / 2 ? shade : shade - SHADES / 2) / (SHADES / 2);
    return from.map((channel, index) => Math.round(channel + (to[index] - channel) * share));
  });
  return (share) => shades[Math.round(clamp(share || 0, 0, 1) * SHADES)];
}

/** Where there are both signs, the lesser side reaches at least this share as far, so that its few cells show. */
const LESSER_SIDE = 1 / 3;

/** The range from `low` to `high` that colours span. It leaves out the few extremes that would wash out the rest. */
export function extent(values) {
  const [least, most] = bounds(values);
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const outliers = sorted.length < 1000 ? 0 : Math.floor(sorted.length / 100);
  const low = sorted[outliers];
  const high = sorted.at(-1 - outliers);
  if (!(low < high)) return { low: least, high: most, least, most };
  return {
    low: least < 0 && high > 0 ? clamp(-high * LESSER_SIDE, least, low) : low,
    high: most > 0 && low < 0 ? clamp(-low * LESSER_SIDE, high, most) : high,
    least,
    most,
  };
}

/** A function from a figure to `[red, green, blue]`, with one named colour below zero and another above it. */
export function diverging({ low, high }, colourBelow, colourAbove) {
  const below = ramp(colourBelow);
  const above = ramp(colourAbove);
  const neutral = low === high ? 0 : clamp(0, low, high);
  const reachBelow = Math.max(neutral - low, (high - neutral) * LESSER_SIDE);
  const reachAbove = Math.max(high - neutral, (neutral - low) * LESSER_SIDE);
  return (value) => {
    const offset = clamp(value, low, high) - neutral;
    return offset < 0 ? below(-offset / reachBelow) : above(offset / reachAbove);
  };
}

export const css = (colour) => `rgb(${colour.join(" ")})`;

/** Black or white, whichever reads better on this colour. */
export const inkOn = ([red, green, blue]) => (0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "#000" : "#fff");
