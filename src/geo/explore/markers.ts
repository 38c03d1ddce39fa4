import { Point3D } from '../../math/index.js';
import type { Ray3D } from '../../scene/hit-testing/index.js';
import { GeometryModel3D, Model3DGroup } from '../../scene/index.js';
import { Cylinders } from '../map/cylinders.js';
import type { SolidHit, SolidLayer } from '../map/solid-layers.js';
import { hasTrueHeights } from '../map/true-lengths.js';

/** How many sizes the markers pass through as they halve. Building the meshes of very many markers takes longer than a frame. */
const [SMOOTH_STEPS, COARSE_STEPS] = [8, 2];
const MAX_SMOOTH = 3000;

/**
 * A layer's points as markers that can shrink. Zooming alone would never separate markers that overlap, because they grow
 * with the distances between them.
 */
export class Markers {
  readonly models = new Model3DGroup();
  radius = 0;
  private cylinders: Cylinders;
  private share = NaN;

  constructor(private readonly solidLayer: SolidLayer) {
    this.cylinders = solidLayer.cylinders;
    this.resize(1, 1);
  }

  /** Gives the markers about these shares of their full height and radius. True heights stay as they are. */
  resize(wantedHeight: number, wantedRadius: number): void {
    const { solidLayer } = this;
    const { cylinders: full, footprints, appearance, layer } = solidLayer;
    const steps = full.count > MAX_SMOOTH ? COARSE_STEPS : SMOOTH_STEPS;
    const share = 2 ** (Math.round(steps * Math.log2(wantedHeight)) / steps);
    const radius = Math.min(1, (share * wantedRadius) / wantedHeight) * footprints.radius;
    // The radius also changes with the size of the page. The tolerance allows for rounding.
    if (share === this.share && Math.abs(radius / this.radius - 1) < 0.01) return;
    [this.share, this.radius] = [share, radius];
    const heightShare = hasTrueHeights(layer) ? 1 : share;
    this.cylinders = new Cylinders(footprints.places, this.radius);
    this.cylinders.bases.set(full.bases);
    this.cylinders.tops.set(full.tops.map((top, i) => full.bases[i] + heightShare * (top - full.bases[i])));
    this.models.children = this.cylinders
      .batches((place) => appearance.colors[footprints.shapes.length + place])
      .map(({ mesh, color }) => new GeometryModel3D(mesh, solidLayer.materialOf(color)));
  }

  /** The middle of the top, or of the base, of a row's first marker. */
  pointOf(row: number, end: 'tops' | 'bases' = 'tops'): Point3D {
    const { places, shapes } = this.solidLayer.footprints;
    const point = places.starts[row - shapes.length];
    return new Point3D(places.xy[2 * point], this.cylinders[end][point], -places.xy[2 * point + 1]);
  }

  /** The first marker that a ray meets. */
  along(ray: Ray3D): SolidHit | undefined {
    const { solidLayer, cylinders } = this;
    const hit = cylinders.cast(ray);
    if (!hit) return undefined;
    const row = solidLayer.footprints.shapes.length + cylinders.owners[hit.point];
    return { solid: solidLayer.solidAt(row), distance: hit.distance };
  }
}
