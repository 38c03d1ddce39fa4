// A round shape that is small on screen is drawn with fewer divisions. Its full mesh is made only when something
// reads it, or when the shape is large enough to need it.
import type { Rect3D } from '../../math/index.js';
import type { Property } from '../../properties/index.js';
import { type Geometry3D, GeometryModel3D, type MeshGeometry3D } from '../../scene/index.js';
import type { LevelsOfDetail } from '../../scene/models.js';

/** The most pixels that a unit of a shape's own space spans: across its Z axis, and along it. */
export interface Scale {
  readonly across: number;
  readonly along: number;
}

/** How a unit shape is simplified. Both parts must follow from the shape's properties alone. */
export interface Simplifier {
  readonly bounds: () => Rect3D;
  /** The properties to replace at a scale, or undefined if the full mesh is needed. */
  readonly at: (scale: Scale) => object | undefined;
}

/** How far a simplified surface may lie from the full mesh, in pixels. */
export const TOLERANCE = 0.25;
/**
 * The longest that a side of a simplified circle may be, in pixels. WPF lights vertices only, so longer sides would
 * smear or lose highlights and the edges of spot lights, even where the outline is right.
 */
const LONGEST_SIDE = 2;
const FEWEST_SIDES = 6;
/** A circle with no more sides than this is meant to look faceted, and is left as it is. */
const FACETED_SIDES = 12;

/** The polygon that stands for a circle. */
export interface Polygon {
  readonly sides: number;
  /** Multiplies the radius, so that the corners lie as far outside the circle as the sides lie inside it. */
  readonly growth: number;
}

/**
 * The polygon that is within `tolerance` of the circle's own polygon of `full` sides. Both lengths are in pixels.
 * The number of sides is a multiple of `multiple`.
 */
export function polygonFor(full: number, radius: number, tolerance: number, multiple = 2): Polygon {
  const error = tolerance / radius - (1 - Math.cos(Math.PI / full));
  const forOutline = error > 0 ? Math.PI / Math.acos((1 - error) / (1 + error)) : Infinity;
  const sides =
    multiple *
    Math.ceil(Math.max(forOutline || 0, (2 * Math.PI * radius) / LONGEST_SIDE, FEWEST_SIDES) / multiple);
  return sides < full && full > FACETED_SIDES
    ? { sides, growth: 2 / (1 + Math.cos(Math.PI / sides)) }
    : { sides: full, growth: 1 };
}

/**
 * Moves a length by less than `tolerance` pixels, down or up to a round value, so that shapes of nearly the same
 * proportions share a mesh.
 */
export function rounded(length: number, scale: number, tolerance: number, round = Math.floor): number {
  const step = 2 ** Math.min(Math.floor(Math.log2(tolerance / scale)), -3);
  return step * round(length / step);
}

/** Scales are rounded up to this many steps for each doubling. */
const STEPS_PER_OCTAVE = 4;
const MAX_STEP = 500;

const stepOf = (scale: number): number =>
  Math.max(Math.min(Math.ceil(STEPS_PER_OCTAVE * Math.log2(scale)), MAX_STEP), -MAX_STEP);

/** The meshes of one unit shape. Each is made when it is first needed. */
export class ShapeLevels implements LevelsOfDetail {
  private readonly meshes = new Map<number, MeshGeometry3D>();
  private fullMesh: MeshGeometry3D | undefined;
  private users = 0;
  readonly bounds: Rect3D;

  /** `meshWith` makes or finds the unit shape with some properties replaced. */
  constructor(
    readonly triangles: number,
    private readonly simplifier: Simplifier,
    private readonly meshWith: (changes?: object) => MeshGeometry3D,
  ) {
    this.bounds = simplifier.bounds();
  }

  get full(): MeshGeometry3D {
    return (this.fullMesh ??= this.meshWith());
  }

  /** Counts another model that shows the shape, and that may need a level of its own. */
  use(): this {
    this.users++;
    return this;
  }

  at(across: number, along: number): MeshGeometry3D {
    if (!(across + along < Infinity)) return this.full;
    const [acrossStep, alongStep] = [stepOf(across), stepOf(along)];
    const key = acrossStep * 4 * MAX_STEP + alongStep;
    let mesh = this.meshes.get(key);
    if (!mesh) {
      const changes = this.simplifier.at({
        across: 2 ** (acrossStep / STEPS_PER_OCTAVE),
        along: 2 ** (alongStep / STEPS_PER_OCTAVE),
      });
      // A zoom passes through many levels, which thousands of different shapes must not all keep.
      if (this.meshes.size > this.users) this.meshes.clear();
      this.meshes.set(key, (mesh = changes ? this.meshWith(changes) : this.full));
    }
    return mesh;
  }
}

/** The model of a shape visual. While it has `levels`, its geometry is their full mesh. */
export class ShapeModel extends GeometryModel3D {
  declare levels?: ShapeLevels;

  override get geometry(): Geometry3D | null {
    return this.levels?.full ?? super.getValue(GeometryModel3D.geometryProperty);
  }

  override set geometry(geometry: Geometry3D | null) {
    this.showLevels(undefined);
    this.setValue(GeometryModel3D.geometryProperty, geometry);
  }

  showLevels(levels: ShapeLevels | undefined): void {
    if (levels === this.levels) return;
    this.levels = levels;
    this.touch('structure');
  }

  override getValue<Value>(property: Property<Value> | string): Value {
    const isGeometry = this.propertyFor(property) === (GeometryModel3D.geometryProperty as Property);
    return isGeometry ? (this.geometry as Value) : super.getValue(property);
  }

  override clone(): this {
    const copy = super.clone();
    if (this.levels) copy.geometry = this.levels.full.clone();
    return copy;
  }
}
