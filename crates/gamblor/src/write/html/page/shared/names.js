// Names cut to a width, in such a way that those which differ still do.

/** Cuts the end off a text. */
function fitted(pen, text, width) {
  if (pen.measureText(text).width <= width) return text;
  const letters = [...text];
  const cut = (count) => `${letters.slice(0, count).join("").trimEnd()}…`;
  let fits = 1;
  let tooMany = letters.length;
  while (tooMany - fits > 1) {
    const count = (fits + tooMany) >> 1;
    if (pen.measureText(cut(count)).width <= width) fits = count;
    else tooMany = count;
  }
  return cut(fits);
}

/** What all these names begin with, up to the start of a word if there is one near. */
function sharedStart(names) {
  const [first, ...others] = names.map((name) => [...name]);
  const parting = first.findIndex((letter, at) => others.some((other) => other[at] !== letter));
  const shared = first.slice(0, parting < 0 ? undefined : parting).join("");
  return shared.replace(/(?<=.[^\p{L}\p{N}])[\p{L}\p{N}]{1,4}$/u, "");
}

/** Names that would be cut to the same text lose the part that they share instead. */
export function shortened(pen, names, width) {
  const texts = names.map((name) => fitted(pen, name, width));
  const alike = new Map(texts.map((text) => [text, []]));
  for (const [index, text] of texts.entries()) alike.get(text).push(index);
  for (const indices of alike.values()) {
    const group = indices.map((index) => names[index]);
    const shared = new Set(group).size > 1 && sharedStart(group);
    if (!shared) continue;
    const rests = group.map((name) => name.slice(shared.length));
    const longest = Math.max(...rests.map((rest) => pen.measureText(rest).width));
    const head = fitted(pen, shared, Math.max(width * 0.4, width - longest));
    const tails = shortened(pen, rests, width - pen.measureText(head).width);
    for (const [at, index] of indices.entries()) texts[index] = head + tails[at];
  }
  return texts;
}
