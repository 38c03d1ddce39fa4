// The outline of the highlighted feature. It is an SVG path over the picture, so hovering never redraws the map.
import type { MapExplorer } from '../../geo/explore/explorer.js';
import type { FeatureSolid } from '../../geo/map/solid-layers.js';
import { type Matrix3D, Point3D } from '../../math/index.js';

/** The ring around a marker is at least this wide, in pixels. */
const LEAST_RADIUS = 6;

/** A closed path through points of the map, without the part that is behind the camera. */
function closedPath(points: readonly Point3D[], toPage: Matrix3D): string {
  const m = toPage.elements;
  // The depth before the perspective division is linear, and is 0 on the near plane.
  const depths = points.map(({ x, y, z }) => x * m[2] + y * m[6] + z * m[10] + m[14]);
  const shown = points.flatMap((point, i) => {
    const next = (i + 1) % points.length;
    const kept = depths[i] >= 0 ? [point] : [];
    if (depths[i] >= 0 === depths[next] >= 0) return kept;
    return [
      ...kept,
      point.add(points[next].subtract(point).multiply(depths[i] / (depths[i] - depths[next]))),
    ];
  });
  const pairs = shown
    .map((point) => toPage.transform(point))
    .map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  return pairs.length > 0 ? `M${pairs.join(' ')}Z` : '';
}

/** The path data of the outline of a solid's top, or of a ring around a marker's top with a line down to its base. */
export function outlineOf(solid: FeatureSolid, explorer: MapExplorer, toPage: Matrix3D): string {
  const paths = explorer.pathsOf(solid);
  // A line is traced there and back, so that its closed path encloses nothing.
  if (paths) return paths.map((path) => closedPath([...path, ...path.toReversed()], toPage)).join('');
  const markers = explorer.markersOf(solid);
  if (!markers) {
    const rings = solid.prisms.flatMap(({ polygons, top }) =>
      polygons
        .flat()
        .map((ring) =>
          Array.from({ length: ring.length / 2 }, (_, i) => new Point3D(ring[2 * i], top, -ring[2 * i + 1])),
        ),
    );
    return rings.map((ring) => closedPath(ring, toPage)).join('');
  }
  const top = markers.pointOf(solid.row);
  const [middle, ...rim] = [top, top.add([markers.radius, 0, 0]), top.add([0, 0, markers.radius])].map(
    (point) => toPage.transform(point),
  );
  const base = toPage.transform(markers.pointOf(solid.row, 'bases'));
  if (!(middle.z >= 0 && middle.z <= 1)) return '';
  const radius = Math.max(LEAST_RADIUS, ...rim.map(({ x, y }) => 2 + Math.hypot(x - middle.x, y - middle.y)));
  const arc = (way: number) => `a${radius} ${radius} 0 0 0 ${2 * way * radius} 0`;
  const stem = base.y > middle.y + radius ? `M${middle.x} ${middle.y + radius}L${base.x} ${base.y}` : '';
  return `M${middle.x - radius} ${middle.y}${arc(1)}${arc(-1)}${stem}`;
}
