// Where to draw the places of a small graph, which come with no positions.

/** A point for each place, at any scale. `edges` are `[source, target]`, or null for a complete graph. */
export function layOut(count, edges) {
  return edges ? (lattice(count, edges) ?? relaxed(hopsBetween(count, edges))) : ring(count);
}

function ring(count) {
  const angle = (place) => (2 * Math.PI * place) / count;
  return Array.from({ length: count }, (_, place) => [-1.6 * Math.cos(angle(place)), -Math.sin(angle(place))]);
}

/** Rows and columns, if the edges are those of a grid or a short line, as a puzzle's are. */
function lattice(count, edges) {
  for (let columns = Math.min(count, 12); columns > 0; columns--) {
    const points = Array.from({ length: count }, (_, place) => [place % columns, Math.floor(place / columns)]);
    const adjoin = ([a, b]) => points[a].every((coordinate, axis) => Math.abs(coordinate - points[b][axis]) <= 1);
    if (count % columns === 0 && count / columns <= 12 && edges.every(adjoin)) return points;
  }
  return null;
}

/** The fewest edges between each two places, by Floyd and Warshall. Parts that no edge joins lie a little apart. */
function hopsBetween(count, edges) {
  const hops = Array.from({ length: count }, (_, a) => new Float64Array(count).map((_, b) => (a === b ? 0 : count)));
  for (const [a, b] of edges) hops[a][b] = hops[b][a] = 1;
  for (let via = 0; via < count; via++) {
    for (const row of hops) for (let b = 0; b < count; b++) row[b] = Math.min(row[b], row[via] + hops[via][b]);
  }
  const longest = Math.max(...hops.map((row) => Math.max(...row.filter((distance) => distance < count))));
  return hops.map((row) => row.map((distance) => (distance < count ? distance : longest * 0.7 + 1)));
}

/** Stress majorisation: each place moves in turn to where its distances on the page best match its hops. */
function relaxed(hops) {
  const farthest = (distance) => hops.reduce((best, _, place) => (distance(place) > distance(best) ? place : best), 0);
  const west = farthest((place) => hops[0][place]);
  const east = farthest((place) => hops[west][place]);
  const north = farthest((place) => Math.min(hops[west][place], hops[east][place]));
  const south = farthest((place) => Math.min(hops[west][place], hops[east][place], hops[north][place]));
  // The small turn parts places that the four landmarks can't tell apart.
  const points = hops.map((row, place) => [
    (row[west] - row[east]) / 2 + Math.cos(place) / 5,
    (row[north] - row[south]) / 2 + Math.sin(place) / 5,
  ]);
  for (let round = 0; round < 120; round++) {
    points.forEach((point, place) => {
      let x = 0;
      let y = 0;
      let weights = 0;
      points.forEach((other, index) => {
        if (index === place) return;
        const dx = point[0] - other[0];
        const dy = point[1] - other[1];
        const wanted = hops[place][index];
        const stretch = wanted / (Math.sqrt(dx * dx + dy * dy) || 1);
        const weight = 1 / (wanted * wanted);
        x += weight * (other[0] + dx * stretch);
        y += weight * (other[1] + dy * stretch);
        weights += weight;
      });
      point[0] = x / weights;
      point[1] = y / weights;
    });
  }
  return points;
}
