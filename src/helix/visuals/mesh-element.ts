import { optionalBrush } from '../../paint/brushes/brush.js';
import {
  boolean,
  declareClass,
  instanceOf,
  nullable,
  type Property,
  property,
} from '../../properties/index.js';
import { GeometryModel3D, type Material, MatrixTransform3D, MeshGeometry3D } from '../../scene/index.js';
import { optionalMaterial } from '../../scene/materials.js';
import type { MeshPlan } from '../../scene/visuals.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { fillMaterial } from './materials.js';
import { NO_SHAPE, type Shape } from './shape.js';
import { ABSTRACT, REBUILDS } from './value-types.js';

const looks = {
  /** Paints both sides with a brush and a white highlight. Of this and a material, the one set last counts. */
  fill: property(optionalBrush, null),
  material: property(optionalMaterial, fillMaterial('Blue').freeze()),
  backMaterial: property(optionalMaterial, fillMaterial('LightBlue').freeze()),
  visible: property(boolean, true),
};

type Side = 'material' | 'backMaterial';

/** A visual of one mesh, which is made when first needed, and again only after its shape has changed. */
export abstract class MeshElement3D extends declareClass(
  'MeshElement3D',
  ProceduralVisual3D,
  looks,
  ABSTRACT,
) {
  declare private planned?: Shape;
  declare private mesh?: MeshGeometry3D | null;
  declare private setAfterFill?: Partial<Record<Side, boolean>>;

  override get meshPlan(): MeshPlan {
    return this.visible ? this.shape : NO_SHAPE;
  }

  private get shape(): Shape {
    return (this.planned ??= this.withErrorLocation(() => this.plan()));
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    const { name } = changed;
    if (name === 'fill') this.setAfterFill = undefined;
    else if (name === 'material' || name === 'backMaterial')
      (this.setAfterFill ??= {})[name] = value !== undefined;
    super.commitValue(changed, value);
  }

  /** Must be quick: the work belongs in the shape's `build`. */
  protected abstract plan(): Shape;

  protected override keepsGeometry({ name }: Property): boolean {
    return name in looks;
  }

  protected override discard(): void {
    this.planned = this.mesh = undefined;
    super.discard();
  }

  protected build(): GeometryModel3D | null {
    if (!this.visible) return null;
    const { shape, fill } = this;
    const geometry = (this.mesh ??= shape.build());
    if (!geometry) return null;
    const filled = fill && fillMaterial(fill);
    const materialOf = (side: Side): Material | null =>
      filled && !this.setAfterFill?.[side] ? filled : this[side];
    return new GeometryModel3D({
      geometry,
      material: materialOf('material'),
      backMaterial: materialOf('backMaterial'),
      transform: shape.placement && new MatrixTransform3D(shape.placement),
    });
  }
}

export const optionalMesh = nullable(instanceOf(MeshGeometry3D));

/** Shows a mesh of your own, with a shape's Fill and materials. */
export class MeshGeometryVisual3D extends declareClass(
  'MeshGeometryVisual3D',
  MeshElement3D,
  { meshGeometry: property(optionalMesh, null) },
  REBUILDS,
) {
  protected plan(): Shape {
    return { triangles: 0, build: () => this.meshGeometry };
  }
}
