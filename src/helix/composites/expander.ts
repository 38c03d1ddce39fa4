import { DoubleAnimation } from '../../animation/index.js';
import { Matrix3D, type Point3D, Rect3D } from '../../math/index.js';
import { drawnIndices, MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import {
  boolean,
  declareClass,
  instanceOf,
  nullable,
  type Property,
  property,
} from '../../properties/index.js';
import {
  GeometryModel3D,
  MatrixTransform3D,
  type Model3D,
  Model3DGroup,
  ModelVisual3D,
} from '../../scene/index.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { finite, point, REBUILDS } from '../visuals/value-types.js';

/** The lowest corner of the box around a model's triangles. As in Helix, the box also holds the origin. */
function lowestCorner(model: Model3D, matrix: Matrix3D): Point3D | undefined {
  const mesh = model instanceof GeometryModel3D && model.geometry;
  if (!(mesh instanceof MeshGeometry3D)) return undefined;
  const points = Array.from(new Set(drawnIndices(mesh)), (vertex) =>
    matrix.transform(mesh.positions.get(vertex)).toArray(),
  );
  return Rect3D.around([0, 0, 0, ...points.flat()]).location;
}

/**
 * An exploded view, which moves each model of its content away from a point. As in Helix, nothing moves until
 * `expansion` or `expandOrigin` is changed after the content has been set. The content itself does not change.
 */
export class Expander3D extends declareClass(
  'Expander3D',
  ProceduralVisual3D,
  {
    /** Multiplies each model's distance from the origin of the expansion, so 1 leaves the models in place. */
    expansion: property(finite, 2),
    /** The default is the lowest corner of the content's bounds. */
    expandOrigin: property(nullable(point), null),
  },
  REBUILDS,
) {
  declare private isExpanded?: boolean;

  protected override get generatedContent(): null {
    return null;
  }

  /** Animates the expansion to a value, over a time in milliseconds. */
  expandTo(value: number, animationTime: number): void {
    const timing = { duration: animationTime / 1000, accelerationRatio: 0.3, decelerationRatio: 0.5 };
    this.beginAnimation('expansion', new DoubleAnimation({ to: value, ...timing }));
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    if (this.dependsOn(changed)) this.isExpanded = changed.name !== 'content' && this.content !== null;
    super.commitValue(changed, value);
  }

  protected override dependsOn(changed: Property): boolean {
    return changed.name === 'content' || super.dependsOn(changed);
  }

  protected build(): Model3D | null {
    const { content, expansion } = this;
    if (!content || !this.isExpanded) return content;
    this.rebuildOnChange(content);
    const origin = this.expandOrigin ?? content.bounds.location;
    const expand = (model: Model3D, outer: Matrix3D): Model3D[] => {
      const matrix = model.transformMatrix.append(outer);
      if (model instanceof Model3DGroup)
        return model.children.items.flatMap((child) => expand(child, matrix));
      const offset = lowestCorner(model, matrix)
        ?.subtract(origin)
        .multiply(expansion - 1) ?? [0, 0, 0];
      return [
        new Model3DGroup({
          children: [model],
          transform: new MatrixTransform3D(outer.translatePrepend(offset)),
        }),
      ];
    };
    return new Model3DGroup(expand(content, Matrix3D.identity));
  }
}

/** Shows its content and children. `isExploding` has no effect, in Helix either; use `Expander3D`. */
export class Exploder3D extends declareClass('Exploder3D', ModelVisual3D, {
  isExploding: property(boolean, false),
}) {}

/** Shows a copy of another visual's model, without that visual's transform and children. */
export class ClonedVisual3D extends declareClass(
  'ClonedVisual3D',
  ProceduralVisual3D,
  { source: property(nullable(instanceOf(ModelVisual3D)), null, { link: 'none' }) },
  REBUILDS,
) {
  declare private isCopying?: boolean;

  protected build(): Model3D | null {
    // Clones that are each other's sources would otherwise never finish.
    if (this.isCopying) return null;
    this.isCopying = true;
    try {
      return this.source?.visual3DModel?.clone() ?? null;
    } finally {
      this.isCopying = false;
    }
  }
}
