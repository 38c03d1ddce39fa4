// Small boundaries, and ways to measure what is made of them.
export const square = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
  [x, y],
];

export const polygon = (rings, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'Polygon', coordinates: rings },
});
export const place = (coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'Point', coordinates },
});
export const layerOf = (...features) => ({ type: 'FeatureCollection', features });

/** Positive for a counter-clockwise ring of pairs. */
export function shoelace(ring) {
  const [x0, y0] = ring[0];
  return (
    ring.reduce(
      (sum, [x, y], i) => sum + (ring.at(i - 1)[0] - x0) * (y - y0) - (x - x0) * (ring.at(i - 1)[1] - y0),
      0,
    ) / 2
  );
}

export const pairsOf = (flat) =>
  Array.from({ length: flat.length / 2 }, (_, i) => flat.slice(2 * i, 2 * i + 2));

/**
 * Its volume; the edges that do not have exactly one triangle on each side; and the area of level triangles that
 * face against their normals. Straight from the flat numbers, as it runs on thousands of solids.
 */
export function survey(mesh) {
  const [p, normals, indices] = [mesh.positions, mesh.normals, mesh.triangleIndices].map(
    (list) => list.numbers,
  );
  const places = new Map();
  const welded = Array.from({ length: p.length / 3 }, (_, i) => {
    const key = `${p[3 * i]},${p[3 * i + 1]},${p[3 * i + 2]}`;
    return places.get(key) ?? places.set(key, i).get(key);
  });
  const edges = new Map();
  let [volume, flipped] = [0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => welded[indices[at + corner]]);
    for (const edge of [a * p.length + b, b * p.length + c, c * p.length + a])
      edges.set(edge, (edges.get(edge) ?? 0) + 1);
    const shadow =
      ((p[3 * b + 2] - p[3 * a + 2]) * (p[3 * c] - p[3 * a]) -
        (p[3 * b] - p[3 * a]) * (p[3 * c + 2] - p[3 * a + 2])) /
      2;
    volume += (shadow * (p[3 * a + 1] + p[3 * b + 1] + p[3 * c + 1])) / 3;
    flipped += Math.max(0, -shadow * normals[3 * indices[at] + 1]);
  }
  const isBad = ([edge, uses]) =>
    uses !== 1 || edges.get((edge % p.length) * p.length + Math.floor(edge / p.length)) !== 1;
  return { volume, flipped, badEdges: [...edges].filter(isBad).length };
}

export const meshesOf = (map) => map.solids.children.items.map((model) => model.geometry);
export const reasonsOf = (map) => map.warnings.map(({ reason }) => reason).join('\n');

/** What must be equal for two maps to be the same solids: each one's volume and box, to nine digits or so. */
export function fingerprint(map) {
  const round = (number) => Math.round(number * 1e5) / 1e5 + 0;
  return meshesOf(map).map((mesh) => [survey(mesh).volume / 1000, ...mesh.bounds.toArray()].map(round));
}
