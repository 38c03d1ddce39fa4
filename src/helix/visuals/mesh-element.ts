import { Matrix3D, Rect3D } from '../../math/index.js';
import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { Changeable } from '../../properties/changeable.js';
import {
  boolean,
  declareClass,
  type DependencyObject,
  instanceOf,
  nullable,
  type Property,
  property,
} from '../../properties/index.js';
import {
  type Geometry3D,
  type GeometryModel3D,
  MatrixTransform3D,
  MeshGeometry3D,
  type Model3D,
} from '../../scene/index.js';
import { optionalMaterial } from '../../scene/materials.js';
import type { MeshPlan } from '../../scene/visuals.js';
import { fillMaterial } from '../materials/material-helper.js';
import { ShapeLevels, ShapeModel, type Simplifier } from './levels-of-detail.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { ABSTRACT, REBUILDS } from './value-types.js';

const appearance = {
  /** Setting a brush sets both materials to that brush with a white highlight. */
  fill: property(optionalBrush, null),
  material: property(optionalMaterial, fillMaterial('Blue').freeze()),
  backMaterial: property(optionalMaterial, fillMaterial('LightBlue').freeze()),
};

/** Declares the appearance again, for a shape that is filled by default. */
export function filledWith(color: string): typeof appearance {
  const brush = new SolidColorBrush(color).freeze();
  const material = fillMaterial(brush).freeze();
  return {
    fill: property(optionalBrush, brush),
    material: property(optionalMaterial, material),
    backMaterial: property(optionalMaterial, material),
  };
}

/**
 * A visual's shape as a unit shape and a matrix. Ten thousand spheres would fill the memory with copies of one mesh,
 * so all the visuals with the same unit shape draw one frozen mesh.
 */
export interface Instancing {
  /** The class, and the properties with which it makes the unit shape. */
  readonly type: (new (properties: never) => MeshElement3D) & { readonly typeName: string };
  readonly properties: object;
  readonly placement: Matrix3D;
  /** Given for a round shape, which can be drawn with fewer divisions. */
  readonly simplifier?: Simplifier;
  /** True if no other visual is likely to have the same shape, and the properties are too long to compare. */
  readonly isUnique?: boolean;
}

/** Finds equal things by a key, for as long as something else keeps them alive. */
class WeakCache<Value extends object> {
  private readonly values = new Map<string, WeakRef<Value>>();
  private readonly collected = new FinalizationRegistry<string>((key) => {
    if (!this.values.get(key)?.deref()) this.values.delete(key);
  });

  /** Without a key, the value is not shared. */
  get(key: string | undefined, make: () => Value): Value {
    if (key === undefined) return make();
    let value = this.values.get(key)?.deref();
    if (!value) {
      this.values.set(key, new WeakRef((value = make())));
      this.collected.register(value, key);
    }
    return value;
  }
}

const unitMeshes = new WeakCache<MeshGeometry3D>();
const unitLevels = new WeakCache<ShapeLevels>();

function keyOf({ type, properties, isUnique }: Instancing): string | undefined {
  return isUnique ? undefined : type.typeName + JSON.stringify(properties);
}

/**
 * A visual of one mesh. A subclass implements `tessellate`, which is called when the mesh is first needed, and again
 * after any of the subclass's properties has changed.
 *
 * @example
 * class Plate extends declareClass('Plate', MeshElement3D, { side: property(double, 1) }) {
 *   tessellate() {
 *     return new MeshBuilder().addBox([0, 0, 0], this.side, this.side, 0.1).toMesh();
 *   }
 * }
 */
export abstract class MeshElement3D extends declareClass(
  'MeshElement3D',
  ProceduralVisual3D,
  { ...appearance, visible: property(boolean, true) },
  ABSTRACT,
) {
  // These fields have no initialisers, which would run after the base constructor has set the properties.
  declare private geometryModel?: ShapeModel;
  declare private cachedPlan?: MeshPlan & { readonly instancing?: Instancing };
  /** Undefined while the mesh is out of date. */
  declare private cachedMesh?: MeshGeometry3D | ShapeLevels | null;
  /** Set once code has asked for the model, and so may read its vertices. */
  declare private needsOwnMesh?: boolean;

  /**
   * Marks the mesh as out of date. Ported code calls this from a property's `changed` callback; declared properties do
   * so automatically.
   */
  protected static readonly geometryChanged = (element: DependencyObject): void =>
    (element as MeshElement3D).onGeometryChanged();

  /** The visual's model, which is always the same object. Its mesh has the vertices in the visual's own space. */
  get model(): GeometryModel3D {
    if (!this.needsOwnMesh) {
      this.needsOwnMesh = true;
      if (this.cachedPlan?.instancing) this.invalidate();
      this.geometryModel?.clearValue('transform');
    }
    return (this.visual3DModel ?? this.geometryModel) as GeometryModel3D;
  }

  /** The box around the vertices. For a rotated instance it is tighter than the model's bounds. */
  override get contentBounds(): Rect3D {
    const placement = this.visual3DModel && this.cachedPlan?.instancing?.placement;
    const mesh = this.geometryModel?.geometry;
    return placement && mesh ? boundsUnder(placement, mesh) : super.contentBounds;
  }

  /** @internal */
  override get meshPlan(): MeshPlan | undefined {
    return this.visible ? this.currentPlan : undefined;
  }

  protected override get generatedContent(): Model3D {
    return this.model;
  }

  private get currentPlan(): NonNullable<MeshElement3D['cachedPlan']> {
    return (this.cachedPlan ??= this.withErrorLocation(() => {
      const triangles = this.estimateTriangles?.() ?? 0;
      const instancing = this.needsOwnMesh ? undefined : this.instancing?.();
      // A subclass that overrides `tessellate` does not have its base class's shape.
      if (!instancing || (instancing.type.prototype as this).tessellate !== this.tessellate)
        return { triangles };
      return { triangles, instancing, key: keyOf(instancing) };
    }));
  }

  /** Rebuilds the mesh, after a change to something that is not a declared property. */
  updateModel(): void {
    this.onGeometryChanged();
  }

  /** Has no effect. A mesh is made only when it is needed, so any number of changes cost one tessellation. */
  beginEdit(): void {
    return;
  }

  /** Has no effect; see `beginEdit`. */
  endEdit(): void {
    return;
  }

  /** Has no effect; see `beginEdit`. */
  cancelEdit(): void {
    return;
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    const { name } = changed;
    if (name === 'fill') {
      const material = this.fill ? fillMaterial(this.fill) : undefined;
      for (const side of ['material', 'backMaterial']) this.assign(this.propertyNamed(side), material);
    } else if (this.geometryModel && (name === 'material' || name === 'backMaterial'))
      this.geometryModel[name] = this[name];
  }

  /** Makes the mesh, or returns null for no mesh. */
  protected abstract tessellate(): MeshGeometry3D | null;

  /** @internal About how many triangles `tessellate` will make, so that too many can be refused beforehand. */
  protected estimateTriangles?(): number;

  /** @internal Undefined if the visual cannot share a mesh as it is. */
  protected instancing?(): Instancing | undefined;

  protected onGeometryChanged(): void {
    this.invalidate();
  }

  protected override dependsOn(changed: Property): boolean {
    return !(changed.name in appearance) && super.dependsOn(changed);
  }

  protected override keepsGeometry({ name }: Property): boolean {
    return name === 'visible';
  }

  protected override discard(): void {
    this.cachedPlan = this.cachedMesh = undefined;
    super.discard();
  }

  protected build(): GeometryModel3D | null {
    if (this.visible && this.cachedMesh === undefined) this.cachedMesh = this.findOrTessellate();
    const geometry = (this.visible && this.cachedMesh) || null;
    const model = (this.geometryModel ??= new ShapeModel({
      material: this.material,
      backMaterial: this.backMaterial,
    }));
    if (geometry instanceof ShapeLevels) model.showLevels(geometry);
    else model.geometry = geometry;
    if (!this.needsOwnMesh) {
      const placement = this.cachedPlan?.instancing?.placement;
      if (placement && placement !== Matrix3D.identity) model.transform = new MatrixTransform3D(placement);
      else model.clearValue('transform');
    }
    return geometry && model;
  }

  private static unitMesh(instancing: Instancing, key = keyOf(instancing)): MeshGeometry3D {
    const make = () =>
      new instancing.type(instancing.properties as never).tessellate() ?? new MeshGeometry3D();
    return unitMeshes.get(key, () => make().freeze());
  }

  private static unitShape(
    instancing: Instancing,
    key: string | undefined,
    triangles: number,
  ): MeshGeometry3D | ShapeLevels {
    const { simplifier, properties } = instancing;
    if (!simplifier) return MeshElement3D.unitMesh(instancing, key);
    const meshWith = (changes?: object) =>
      MeshElement3D.unitMesh({ ...instancing, properties: { ...properties, ...changes } });
    return unitLevels.get(key, () => new ShapeLevels(triangles, simplifier, meshWith)).use();
  }

  private findOrTessellate(): MeshGeometry3D | ShapeLevels | null {
    const { instancing, key, triangles } = this.currentPlan;
    const mesh = instancing ? MeshElement3D.unitShape(instancing, key, triangles) : this.tessellate();
    if (key) return mesh;
    for (const each of this.setProperties()) {
      const value = this.getValue(each);
      if (value instanceof Changeable && value !== mesh && this.dependsOn(each)) this.rebuildOnChange(value);
    }
    return mesh;
  }
}

/** The box around a mesh's vertices after an affine transform. */
function boundsUnder(matrix: Matrix3D, mesh: Geometry3D): Rect3D {
  const m = matrix.elements;
  if ([1, 2, 4, 6, 8, 9].every((i) => m[i] === 0)) return matrix.transformBounds(mesh.bounds);
  const { numbers } = mesh.positions;
  return Rect3D.around(
    numbers.map((_, i) => {
      const [axis, at] = [i % 3, i - (i % 3)];
      return (
        numbers[at] * m[axis] + numbers[at + 1] * m[4 + axis] + numbers[at + 2] * m[8 + axis] + m[12 + axis]
      );
    }),
  );
}

export const optionalMesh = nullable(instanceOf(MeshGeometry3D));

/** Shows a mesh of your own, with a shape's Fill and materials. */
export class MeshGeometryVisual3D extends declareClass(
  'MeshGeometryVisual3D',
  MeshElement3D,
  { meshGeometry: property(optionalMesh, null) },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    return this.meshGeometry;
  }
}
