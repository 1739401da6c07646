// Small sums, and numbers as text.

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/** Unpacks figures between commas into their `texts` and their `values`. An empty one is NaN. */
export function unpack(joined) {
  const texts = joined.split(",");
  const values = new Float64Array(texts.length);
  for (let cell = 0; cell < texts.length; cell++) values[cell] = texts[cell] === "" ? Number.NaN : Number(texts[cell]);
  return { texts, values };
}

/** The least and the greatest of these values, leaving out NaN, or two zeros if there are none. */
export function bounds(values) {
  const open = values.filter((value) => !Number.isNaN(value));
  return [Math.min, Math.max].map((pick) => open.reduce((a, b) => pick(a, b), open[0] ?? 0));
}

/** The least number that is at least `size`, and is 1, 2 or 5 times a power of ten. */
export function roundUp(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((digit) => digit * power >= size) ?? 10);
}

/** A number in a few characters, for an axis. */
export function brief(value, maximumSignificantDigits = 4) {
  const size = Math.abs(value) || 1;
  const notation = size >= 1e15 || size < 1e-7 ? "scientific" : size >= 1e6 ? "compact" : "standard";
  return (value || 0).toLocaleString("en", { notation, maximumSignificantDigits, useGrouping: false });
}

/** A function that gives a number, or its text, exactly so many decimals. A zero gets no sign. */
export function withDecimals(decimals) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const { format } = new Intl.NumberFormat("en", { ...digits, useGrouping: false });
  return (value) => format(value).replace(/^-(?=[0.]+$)/, "");
}
