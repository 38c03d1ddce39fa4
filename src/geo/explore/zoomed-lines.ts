import { pairs } from 'd3-array';
import { groupsOf } from '../../math/groups.js';
import { type Matrix3D, type Point, Point3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { pairsOf } from '../../mesh/planar/rings.js';
import { LineGeometry3D, UnlitMaterial } from '../../scene/extensions.js';
import { GeometryModel3D, Model3DGroup } from '../../scene/index.js';
import { Ground } from '../map/ground.js';
import type { FeatureSolid, SolidLayer } from '../map/solid-layers.js';

/** Ribbons grow with the map up to this zoom, and are then replaced. */
const LARGEST_RIBBONS = 2;
/** The least and the greatest width of a line, in pixels. */
const [THINNEST, THICKEST] = [2, 6];
/** On uneven ground, an edge is divided into at most this many steps. */
const MAX_STEPS = 32;

/**
 * A layer of lines that keep their width on the screen during a zoom. Ribbons would grow into walls, which bury the small
 * areas beside them.
 */
export class ZoomedLines {
  /** The ribbons, or the lines that stand for them. */
  readonly models: Model3DGroup;
  /** Whether the lines are shown in place of the ribbons. */
  isThin = false;
  private cachedPaths: Point3D[][][] | undefined;

  /** `below` holds the areas that the lines lie on. */
  constructor(
    private readonly solidLayer: SolidLayer,
    private readonly below: readonly FeatureSolid[],
  ) {
    this.models = new Model3DGroup(solidLayer.models);
  }

  /** Whether a layer has only flat lines, whose width is a matter of style and not a real length. */
  static suits({ layer, footprints, count }: SolidLayer): boolean {
    return footprints.paths.length === count && layer.height === undefined && typeof layer.width !== 'string';
  }

  /** The centre lines of each row, on the ground. */
  get paths(): readonly Point3D[][][] {
    if (this.cachedPaths) return this.cachedPaths;
    const { paths, widths } = this.solidLayer.footprints;
    const ground = new Ground(this.below);
    const isLevel = this.below.every(({ top }) => top === ground.lowest);
    return (this.cachedPaths = paths.map((own, row) => {
      const width = widths[row];
      // A border runs between two areas, and lies on the higher of them.
      const place = (x: number, y: number) => {
        const levels = [-width / 4, width / 4].map((offset) => ground.topAt(x + offset, y + offset / 3) ?? 0);
        return new Point3D(x, Math.max(...levels), -y);
      };
      return own.map((path) => [
        place(path[0], path[1]),
        ...pairs(pairsOf(path)).flatMap(([[ax, ay], [bx, by]]) => {
          const steps = isLevel ? 1 : clamp(Math.ceil(Math.hypot(bx - ax, by - ay) / width), 1, MAX_STEPS);
          const along = (from: number, to: number, i: number) => from + ((to - from) * (i + 1)) / steps;
          return Array.from({ length: steps }, (_, i) => place(along(ax, bx, i), along(ay, by, i)));
        }),
      ]);
    }));
  }

  /** Shows whichever suits a zoom. `wholeScale` is the pixels for each unit of the map at a zoom of 1. */
  update(zoom: number, wholeScale: number): void {
    if (zoom > LARGEST_RIBBONS === this.isThin) return;
    this.isThin = !this.isThin;
    this.models.children = this.isThin ? this.lineModels(wholeScale) : this.solidLayer.models;
  }

  /** The line that passes nearest to a point of the viewport, if any is within `reach` pixels of it. */
  near(at: Point, reach: number, toViewport: Matrix3D): FeatureSolid | undefined {
    let [nearest, least] = [-1, reach];
    this.paths.forEach((own, row) => {
      for (const [a, b] of own.flatMap((path) => pairs(path.map((point) => toViewport.transform(point))))) {
        if (Math.min(a.z, b.z) < 0 || Math.max(a.z, b.z) > 1) continue;
        const [dx, dy] = [b.x - a.x, b.y - a.y];
        const share = clamp(((at.x - a.x) * dx + (at.y - a.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
        const distance = Math.hypot(a.x + share * dx - at.x, a.y + share * dy - at.y);
        if (distance < least) [nearest, least] = [row, distance];
      }
    });
    return nearest < 0 ? undefined : this.solidLayer.solidAt(nearest);
  }

  private lineModels(wholeScale: number): GeometryModel3D[] {
    const { appearance, footprints } = this.solidLayer;
    const thickness = clamp(LARGEST_RIBBONS * footprints.widths[0] * wholeScale, THINNEST, THICKEST);
    return groupsOf([...this.paths.keys()], (row) => appearance.colors[row]).map((rows) => {
      const ends = rows.flatMap((row) => this.paths[row].flatMap((path) => pairs(path).flat()));
      const geometry = new LineGeometry3D({ positions: ends.flatMap((end) => end.toArray()) });
      // The bias puts the lines over the outlines of the areas.
      const material = new UnlitMaterial({ brush: appearance.colors[rows[0]], thickness, depthBias: 2 });
      return new GeometryModel3D(geometry, material);
    });
  }
}
