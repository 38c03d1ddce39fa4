import { boxFromUnit } from '../paint/brushes/brush.js';
import { optionalVisual } from '../paint/brushes/hosted-visual.js';
import { type Brush, VisualBrush } from '../paint/brushes/index.js';
import { InputError } from '../diagnostics/input-error.js';
import { type Matrix, Point, type PointLike } from '../math/index.js';
import { snapshotVersion } from '../properties/changeable.js';
import { anything, boolean, declareClass, type DependencyObject, property } from '../properties/index.js';
import { type Material, MaterialGroup, MaterialLayer, optionalMaterial } from './materials.js';
import { GeometryModel3D, optionalGeometry } from './models.js';
import { Visual3D } from './visuals.js';

/** A copied layer holds its original in this property, so that changes to the original reach the scene. */
const originalProperty = property(optionalMaterial, null, { link: 'shows' });

/**
 * Makes a layer that reads every property but the brush from `original`. The original may be shared, so it is not
 * changed.
 */
function withBrush(original: MaterialLayer, brush: Brush): MaterialLayer {
  const Kind = original.constructor as typeof DependencyObject;
  const copy = new Kind({ brush }) as MaterialLayer;
  copy.setValue(originalProperty, original);
  for (const [name, declared] of Object.entries(Kind.properties))
    if (name !== 'brush') Object.defineProperty(copy, name, { get: () => original.getValue(declared) });
  return copy;
}

/** Shows a 2D element on a mesh. Texture coordinates from 0 to 1 span all that the element draws. */
export class Viewport2DVisual3D extends declareClass(
  'Viewport2DVisual3D',
  Visual3D,
  {
    visual: property(optionalVisual, null),
    geometry: property(optionalGeometry, null),
    /** The one layer marked with `isVisualHostMaterialProperty` takes the element for its brush. */
    material: property(optionalMaterial, null),
    cacheMode: property(anything, null, { affects: 'nothing' }),
  },
  {
    content: 'visual',
    affects: 'structure',
    attached: { isVisualHostMaterial: property(boolean, false, { affects: 'structure' }) },
  },
) {
  private readonly model = new GeometryModel3D();
  private readonly brush = new VisualBrush({ viewportUnits: 'Absolute' });
  private builtAt = -1;

  override get visual3DModel(): GeometryModel3D {
    if (this.structureVersion > this.builtAt) {
      this.brush.visual = this.visual;
      this.model.geometry = this.geometry;
      this.model.material = this.material && this.hostingMaterial(this.material, new Map());
      this.builtAt = snapshotVersion();
    }
    return this.model;
  }

  /** @internal Checks the materials at load time, so that an error has its line. */
  endInit(): void {
    if (this.material) this.hostingMaterial(this.material, new Map());
  }

  /** The 2D elements at a hit's texture coordinate, topmost first. */
  hitTestVisual(textureCoordinate: PointLike): DependencyObject[] {
    const point = this.textureToVisual()?.transform(Point.from(textureCoordinate));
    return point && this.visual ? this.visual.hitTestHosted(point) : [];
  }

  /**
   * The matrix from texture coordinates to the element's parent space. It is undefined if the element draws nothing.
   */
  textureToVisual(): Matrix | undefined {
    const bounds = this.visual?.hostedBounds(true);
    return bounds && !bounds.isEmpty ? boxFromUnit(bounds) : undefined;
  }

  /**
   * Returns `material` with the element as the brush of its marked layer. `seen` records, for each material visited,
   * whether it contains that layer.
   */
  private hostingMaterial(material: Material, seen: Map<Material, boolean>): Material {
    if (seen.get(material) === false) return material;
    const isHost = material.getValue(Viewport2DVisual3D.isVisualHostMaterialProperty);
    if (isHost && (!(material instanceof MaterialLayer) || [...seen.values()].includes(true))) {
      throw new InputError('only one material of a Viewport2DVisual3D can show its visual, and not a group', {
        location: material.location ?? this.location,
        wayOut: 'Set IsVisualHostMaterial on just one DiffuseMaterial, EmissiveMaterial or SpecularMaterial.',
      });
    }
    let hosting = isHost ? withBrush(material as MaterialLayer, this.brush) : material;
    if (material instanceof MaterialGroup) {
      const children = material.children.items.map((child) => this.hostingMaterial(child, seen));
      if (children.some((child, i) => child !== material.children.get(i)))
        hosting = new MaterialGroup(children);
    }
    seen.set(material, hosting !== material);
    return hosting;
  }
}
