// A manipulator is a handle that the user drags to move or turn something. A drag is measured in the space that the
// manipulator had when the button went down. The handle usually moves with its target, and measuring in a fixed space
// keeps that movement from feeding back into the drag.
import { Color, Matrix3D, type Point, Point3D, Quaternion, Vector3D } from '../../math/index.js';
import { toDegrees } from '../../math/scalars.js';
import { Binding } from '../../properties/binding/binding.js';
import { setCurrentValue } from '../../properties/binding/operations.js';
import {
  declareClass,
  type DependencyObject,
  double,
  instanceOf,
  nullable,
  type Property,
  property,
} from '../../properties/index.js';
import { addHandler } from '../../properties/routed-events.js';
import { SolidColorBrush } from '../../paint/brushes/brush.js';
import {
  GeometryModel3D,
  MatrixTransform3D,
  type MeshGeometry3D,
  Transform3D,
  TranslateTransform3D,
  UIElement3D,
  type Visual3D,
} from '../../scene/index.js';
import { optionalMaterial } from '../../scene/materials.js';
import { viewportRay } from '../../ui/core/viewport-picking.js';
import type { MouseButtonEventArgs } from '../../ui/input/events.js';
import { followDrag } from '../helpers/drag.js';
import { Visual3DHelper } from '../helpers/visual-helper.js';
import { MeshBuilder } from '../builder/mesh-builder.js';
import { fillMaterial } from '../materials/material-helper.js';
import { point, size, vector } from '../visuals/value-types.js';

const TWO_WAY = { twoWay: true, affects: 'nothing', link: 'none' } as const;
const ORIGIN = new Point3D();

export const targetTransformProperty = (
  value: Transform3D | null,
): Property<Transform3D | null, Transform3D | null> =>
  property(nullable(instanceOf(Transform3D)), value, TWO_WAY);

/** Makes a manipulator change a visual's Transform, and move with the visual. */
export function bindTo(manipulator: DependencyObject, source: Visual3D): void {
  for (const name of ['targetTransform', 'transform'])
    manipulator.setBinding(name, new Binding({ path: 'Transform', source }));
}

/** Undoes `bindTo`. */
export function unbind(manipulator: DependencyObject): void {
  for (const name of ['targetTransform', 'transform']) manipulator.clearValue(name);
}

/** A ray from the camera through the pointer, in a manipulator's own space. */
interface ViewRay {
  readonly origin: Vector3D;
  readonly direction: Vector3D;
}

/**
 * Returns where a ray meets the plane through the origin with that normal, or undefined if the plane is parallel to the
 * ray or behind it.
 */
function meetPlane({ origin, direction }: ViewRay, normal: Vector3D): Vector3D | undefined {
  const distance = -Vector3D.dotProduct(origin, normal) / Vector3D.dotProduct(direction, normal);
  return distance >= 0 && distance < Infinity ? origin.add(direction.multiply(distance)) : undefined;
}

/** The base of the handles that the left button or a finger drags. */
export abstract class Manipulator extends declareClass(
  'Manipulator',
  UIElement3D,
  {
    /** Sets both materials. A manipulator with no colour and no material is invisible. */
    color: property(Color, '#00000000'),
    material: property(optionalMaterial, null),
    backMaterial: property(optionalMaterial, null),
    /** Position and Offset together set the Transform. */
    position: property(point, [0, 0, 0], TWO_WAY),
    offset: property(vector, [0, 0, 0], TWO_WAY),
    /** A drag replaces this transform with a moved or turned one. Bind it to the target's Transform. */
    targetTransform: targetTransformProperty(null),
    /** The distance or the degrees that the handle has been dragged. */
    value: property(double, 0, TWO_WAY),
  },
  { abstract: true, affects: 'structure' },
) {
  protected readonly stopListening = addHandler(this, 'MouseLeftButtonDown', (event) =>
    this.startDrag(event),
  );

  /** Makes the manipulator change a visual's Transform, and move with the visual. */
  bind(source: Visual3D): void {
    bindTo(this, source);
  }

  unBind(): void {
    unbind(this);
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    const { position, value: previous } = this;
    super.commitValue(changed, value);
    if (changed.name === 'color')
      this.material = this.backMaterial = fillMaterial(new SolidColorBrush(this.color));
    if (changed.name === 'position' || changed.name === 'offset')
      this.transform = new TranslateTransform3D(...this.position.add(this.offset).toArray());
    if (changed.name === 'position') this.onPositionChanged?.(this.position.subtract(position));
    if (changed.name === 'value' && Number.isFinite(this.value - previous))
      this.onValueChanged?.(this.value - previous);
  }

  /** The handle's mesh, or null if it has no shape. */
  protected abstract tessellate(): MeshGeometry3D | null;

  /** The normal of the plane in which a drag is measured, given the line of sight at its start. */
  protected abstract dragPlane(sight: Vector3D): Vector3D;

  /** Called as the pointer moves from one point of the drag's plane to another. */
  protected abstract onDrag(from: Vector3D, to: Vector3D): void;

  protected onPositionChanged?(change: Vector3D): void;

  protected onValueChanged?(change: number): void;

  /** Applies a movement to the target in the target's own space. Returns false if there is no target. */
  protected moveTarget(movement: Matrix3D): boolean {
    const { targetTransform } = this;
    if (targetTransform)
      setCurrentValue(this, 'targetTransform', new MatrixTransform3D(movement.append(targetTransform.value)));
    return targetTransform !== null;
  }

  protected override onUpdateModel(): void {
    const { material, backMaterial } = this;
    this.visual3DModel = new GeometryModel3D({ geometry: this.tessellate(), material, backMaterial });
  }

  private startDrag(event: MouseButtonEventArgs): void {
    const viewport = Visual3DHelper.getViewport3D(this);
    const toLocal = this.transformToAncestor().value.inverse;
    const sightAt = (at: Point): ViewRay | undefined => {
      const ray = viewport && viewportRay(viewport, at);
      return ray && toLocal
        ? { origin: toLocal.transform(ray.origin).toVector3D(), direction: toLocal.transform(ray.direction) }
        : undefined;
    };
    const first = sightAt(event.getPosition(this));
    if (!first) return;
    const normal = this.dragPlane(first.direction);
    let last = meetPlane(first, normal);
    followDrag(this, event, {
      move: (at) => {
        const sight = sightAt(at);
        const next = sight && meetPlane(sight, normal);
        if (last && next) this.onDrag(last, next);
        last = next ?? last;
      },
    });
  }
}

/** An arrow that is dragged along its length. It moves the target, or with no target its own Position. */
export class TranslateManipulator extends declareClass(
  'TranslateManipulator',
  Manipulator,
  { direction: property(vector, [0, 0, 0]), diameter: property(size, 0.2), length: property(size, 2) },
  { affects: 'structure' },
) {
  protected tessellate(): MeshGeometry3D | null {
    if (this.direction.length * this.length === 0) return null;
    return new MeshBuilder(false, false)
      .addArrow(ORIGIN, ORIGIN.add(this.direction.normalize().multiply(this.length)), this.diameter)
      .toMesh();
  }

  /** Returns the normal of the plane that contains the arrow and faces the camera most directly. */
  protected dragPlane(sight: Vector3D): Vector3D {
    return Vector3D.crossProduct(Vector3D.crossProduct(sight, this.direction), this.direction);
  }

  protected onDrag(from: Vector3D, to: Vector3D): void {
    const axis = this.direction.normalize();
    this.slide(Vector3D.dotProduct(to.subtract(from), axis));
  }

  protected slide(distance: number): void {
    const step = this.direction.normalize().multiply(distance);
    setCurrentValue(this, 'value', this.value + distance * this.direction.length);
    if (!this.moveTarget(Matrix3D.identity.translate(step)))
      setCurrentValue(this, 'position', this.position.add(step));
  }
}

/** An arrow that follows its Value, so that a binding can move the arrow and the target as a drag does. */
export class BindableTranslateManipulator extends declareClass(
  'BindableTranslateManipulator',
  TranslateManipulator,
  { direction: property(vector, [0, 0, 1]) },
  { affects: 'structure' },
) {
  protected override slide(distance: number): void {
    setCurrentValue(this, 'value', this.value + distance);
  }

  protected override onValueChanged(change: number): void {
    if (this.direction.length > 0)
      setCurrentValue(this, 'position', this.position.add(this.direction.normalize().multiply(change)));
  }

  protected override onPositionChanged(change: Vector3D): void {
    this.moveTarget(Matrix3D.identity.translate(change));
  }
}

/** A ring that is dragged around its axis. It turns the target about Pivot, which is in the target's own space. */
export class RotateManipulator extends declareClass(
  'RotateManipulator',
  Manipulator,
  {
    axis: property(vector, [0, 0, 1]),
    diameter: property(size, 3),
    innerDiameter: property(size, 2.5),
    /** The ring's thickness along its axis. */
    length: property(size, 0.1),
    pivot: property(point, [0, 0, 0], { affects: 'nothing' }),
  },
  { affects: 'structure' },
) {
  protected tessellate(): MeshGeometry3D | null {
    if (this.axis.length * this.length === 0) return null;
    const half = this.axis.normalize().multiply(this.length / 2);
    return new MeshBuilder(false, false)
      .addPipe(ORIGIN.subtract(half), ORIGIN.add(half), this.innerDiameter, this.diameter, 60)
      .toMesh();
  }

  protected dragPlane(): Vector3D {
    return this.axis;
  }

  protected onDrag(from: Vector3D, to: Vector3D): void {
    const sine = Vector3D.dotProduct(Vector3D.crossProduct(from, to), this.axis.normalize());
    this.turn(toDegrees(Math.atan2(sine, Vector3D.dotProduct(from, to))));
  }

  protected turn(degrees: number): void {
    setCurrentValue(this, 'value', this.value + degrees);
    this.moveTarget(this.rotation(degrees, this.pivot));
  }

  protected rotation(degrees: number, center: Point3D): Matrix3D {
    return this.axis.length > 0
      ? Matrix3D.identity.rotateAt(new Quaternion(this.axis, degrees), center)
      : Matrix3D.identity;
  }
}

/** A ring that follows its Value, so that a binding can turn the ring and the target as a drag does. */
export class BindableRotateManipulator extends declareClass(
  'BindableRotateManipulator',
  RotateManipulator,
  {},
) {
  protected override turn(degrees: number): void {
    setCurrentValue(this, 'value', this.value + degrees);
  }

  protected override onValueChanged(change: number): void {
    setCurrentValue(
      this,
      'transform',
      new MatrixTransform3D(this.rotation(change, ORIGIN).append(this.transformMatrix)),
    );
    this.moveTarget(this.rotation(change, this.pivot));
  }

  protected override onPositionChanged(change: Vector3D): void {
    this.pivot = this.pivot.add(change);
  }
}
