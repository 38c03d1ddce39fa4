// The 3DTools library's elements, which only XAML uses.
import { optionalVisual } from '../../paint/brushes/hosted-visual.js';
import { VisualBrush } from '../../paint/brushes/index.js';
import {
  Color,
  Matrix3D,
  type Point3D,
  Quaternion,
  type Rect3D,
  Vector3D,
  type Vector3DLike,
} from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { ValueConverter } from '../../properties/binding/converters.js';
import {
  attached,
  boolean,
  declareClass,
  DependencyObject,
  PointCollection,
  property,
} from '../../properties/index.js';
import {
  DiffuseMaterial,
  GeometryModel3D,
  type Material,
  MaterialGroup,
  MeshGeometry3D,
} from '../../scene/index.js';
import { MaterialLayer, optionalMaterial } from '../../scene/materials.js';
import { optionalGeometry } from '../../scene/models.js';
import { ContentControl } from '../../ui/core/content-control.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { LinesVisual3D } from '../visuals/lines.js';
import { ABSTRACT, REBUILDS } from '../visuals/value-types.js';

/** Makes the mouse rotate and zoom the camera of the viewport inside it. */
export class TrackballDecorator extends declareClass('TrackballDecorator', ContentControl, {}) {}

/** Shows its content, and has no other effect. */
export class Interactive3DDecorator extends declareClass('Interactive3DDecorator', ContentControl, {
  debug: property(boolean, false),
  containsInk: property(boolean, false),
}) {}

/** Lines of a constant width in pixels, which are white by default. */
export class ScreenSpaceLines3D extends declareClass(
  'ScreenSpaceLines3D',
  LinesVisual3D,
  { color: property(Color, 'White') },
  REBUILDS,
) {}

/** A 2D element on a mesh. */
export class InteractiveVisual3D extends declareClass(
  'InteractiveVisual3D',
  ProceduralVisual3D,
  {
    geometry: property(optionalGeometry, null),
    visual: property(optionalVisual, null),
    /** The layers that have IsInteractiveMaterial show the element. The default is a single diffuse layer. */
    material: property(optionalMaterial, null),
    isBackVisible: property(boolean, false),
  },
  REBUILDS,
) {
  static readonly isInteractiveMaterialProperty = attached(
    'InteractiveVisual3D',
    'isInteractiveMaterial',
    property(boolean, false),
  );

  protected build(): GeometryModel3D {
    const brush = new VisualBrush(this.visual);
    const withVisualBrush = (given: Material): Material => {
      if (given instanceof MaterialGroup) return new MaterialGroup(given.children.items.map(withVisualBrush));
      const isHost =
        given instanceof MaterialLayer && given.getValue(InteractiveVisual3D.isInteractiveMaterialProperty);
      return isHost ? Object.assign(given.clone(), { brush }) : given;
    };
    const material = this.material
      ? withVisualBrush(this.rebuildOnChange(this.material))
      : new DiffuseMaterial(brush);
    return new GeometryModel3D({
      geometry: this.geometry,
      material,
      backMaterial: this.isBackVisible ? material : null,
    });
  }
}

const Y = new Vector3D(0, 1, 0);

/** A converter from a mesh to texture coordinates. Its parameter is the axis, by default Y. */
abstract class TextureCoordinateGenerator
  extends declareClass('TextureCoordinateGenerator', DependencyObject, {}, ABSTRACT)
  implements ValueConverter
{
  convert(mesh: unknown, _type: string, parameter: unknown): PointCollection | undefined {
    if (!(mesh instanceof MeshGeometry3D)) return undefined;
    const axis = Vector3D.from((parameter ?? Y) as Vector3DLike);
    const rotationAxis = Vector3D.crossProduct(axis, Y);
    // 3DTools centres the mesh only when the axis is not Y.
    const alignToY = axis.equals(Y)
      ? Matrix3D.identity
      : Matrix3D.identity
          .translate(mesh.bounds.center.toVector3D().negate())
          .rotate(
            new Quaternion(
              rotationAxis.length > 0 ? rotationAxis : [1, 0, 0],
              Vector3D.angleBetween(axis, Y),
            ),
          );
    const box = alignToY.transformBounds(mesh.bounds);
    const numbers = [...mesh.positions].flatMap((position) =>
      this.coordinatesOf(alignToY.transform(position), box),
    );
    return new PointCollection(numbers.map((number) => (Number.isFinite(number) ? number : 0)));
  }

  protected abstract coordinatesOf(position: Point3D, box: Rect3D): number[];
}

const turnsAroundY = ({ x, z }: Point3D): number => 0.5 + Math.atan2(-z, x) / (2 * Math.PI);

export class PlanarTextureCoordinateGenerator extends declareClass(
  'PlanarTextureCoordinateGenerator',
  TextureCoordinateGenerator,
  {},
) {
  protected coordinatesOf({ x, z }: Point3D, box: Rect3D): number[] {
    return [(x - box.x) / box.sizeX, (z - box.z) / box.sizeZ];
  }
}

export class CylindricalTextureCoordinateGenerator extends declareClass(
  'CylindricalTextureCoordinateGenerator',
  TextureCoordinateGenerator,
  {},
) {
  protected coordinatesOf(position: Point3D, box: Rect3D): number[] {
    return [turnsAroundY(position), 1 - (position.y - box.y) / box.sizeY];
  }
}

export class SphericalTextureCoordinateGenerator extends declareClass(
  'SphericalTextureCoordinateGenerator',
  TextureCoordinateGenerator,
  {},
) {
  protected coordinatesOf(position: Point3D): number[] {
    return [turnsAroundY(position), Math.acos(clamp(position.toVector3D().normalize().y, -1, 1)) / Math.PI];
  }
}
