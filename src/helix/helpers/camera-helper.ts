import { DoubleAnimation, Point3DAnimation, Vector3DAnimation } from '../../animation/animations.js';
import { InputError, quote } from '../../diagnostics/input-error.js';
import {
  type Matrix3D,
  Point,
  Point3D,
  type Point3DLike,
  Rect3D,
  type Rect,
  Vector3D,
  type Vector3DLike,
} from '../../math/index.js';
import { toDegrees, toRadians } from '../../math/scalars.js';
import { setCurrentValue } from '../../properties/binding/operations.js';
import { billboardBoxesOf } from '../../scene/billboard-boxes.js';
import { batch } from '../../properties/binding/watcher.js';
import {
  type Camera,
  lookAlong,
  MatrixCamera,
  OrthographicCamera,
  PerspectiveCamera,
  ProjectionCamera,
} from '../../scene/cameras.js';
import type { Viewport3D } from '../../ui/core/viewport-3d.js';
import { viewportRay } from '../../ui/core/viewport-picking.js';
import { Visual3DHelper } from './visual-helper.js';

const ANIMATIONS = {
  position: Point3DAnimation,
  lookDirection: Vector3DAnimation,
  upDirection: Vector3DAnimation,
  width: DoubleAnimation,
};

/** Sets several properties as one change, and keeps their bindings. */
function setAll(camera: Camera, values: object): void {
  batch(() => {
    for (const [name, value] of Object.entries(values)) setCurrentValue(camera, name, value);
  });
}

/** Sets the values, and then animates to them from the old values, on the scene's clock. */
function move(
  camera: Camera,
  values: Partial<Record<keyof typeof ANIMATIONS, unknown>>,
  milliseconds: number,
): void {
  if (!(milliseconds >= 0 && milliseconds < Infinity))
    throw new InputError(`${quote(milliseconds)} is not an animation time`, {
      wayOut: 'Give milliseconds, 0 or more.',
    });
  const starts = Object.keys(values).map(
    (name) => [name as keyof typeof ANIMATIONS, camera.getValue(name)] as const,
  );
  const timing = {
    duration: milliseconds / 1000,
    accelerationRatio: 0.3,
    decelerationRatio: 0.5,
    fillBehavior: 'Stop',
  } as const;
  batch(() => {
    setAll(camera, values);
    for (const [name, from] of milliseconds > 0 ? starts : [])
      camera.beginAnimation(
        name,
        new (ANIMATIONS[name] as typeof DoubleAnimation)({ ...timing, from: from as never }),
      );
  });
}

/** Moves a camera to a position and direction. Like every animation time in Helix, this one is in milliseconds. */
function animateTo(
  camera: ProjectionCamera,
  position: Point3DLike,
  lookDirection: Vector3DLike,
  upDirection: Vector3DLike,
  animationTime = 0,
): void {
  move(camera, { position, lookDirection, upDirection }, animationTime);
}

/** Removes the last argument if it is an animation time, and returns the time. */
function takeTime(args: unknown[]): number {
  return typeof args.at(-1) === 'number' ? (args.pop() as number) : 0;
}

/** The arguments of `lookAt` after the target. */
export type LookAtArguments =
  | [animationTime?: number]
  | [distance: number, animationTime: number]
  | [lookDirection: Vector3DLike, animationTime: number]
  | [lookDirection: Vector3DLike, upDirection: Vector3DLike, animationTime: number];

/** Moves a camera so that its LookDirection ends at a target. */
function lookAt(camera: ProjectionCamera, target: Point3DLike, ...args: LookAtArguments): void {
  const time = takeTime(args);
  const [way = camera.lookDirection, up = camera.upDirection] = args as [
    (number | Vector3DLike)?,
    Vector3DLike?,
  ];
  const look = typeof way === 'number' ? camera.lookDirection.normalize().multiply(way) : Vector3D.from(way);
  animateTo(camera, Point3D.from(target).subtract(look), look, up, time);
}

/** What to fit: by default the whole scene, or else a box or a sphere. */
type Subject = [] | [bounds: Rect3D] | [center: Point3DLike, radius: number];

/** The sphere around a subject, or undefined if the subject has no size. */
function sphereAround(
  viewport: Viewport3D,
  subject: Subject,
): { center: Point3DLike; radius: number } | undefined {
  if (subject.length === 2) return { center: subject[0], radius: subject[1] };
  const box = Rect3D.from(subject[0] ?? Visual3DHelper.findBounds(viewport.children));
  const radius = box.isEmpty ? 0 : Math.hypot(box.sizeX, box.sizeY, box.sizeZ) / 2;
  return radius > 0 && radius < Infinity ? { center: box.center, radius } : undefined;
}

/** The room between a fitted label and the viewport's edge. */
const LABEL_MARGIN = 4;

/**
 * The least width that the view must have, at the depth of the point that it looks at, to show each label that stays
 * whole. Helix's own labels are not counted, because Helix leaves no room for them.
 * @param spread How much the view widens with each unit of depth.
 */
function widthForLabels(viewport: Viewport3D, fromTarget: Matrix3D, spread: number): number {
  const { width, height } = viewport.viewRect;
  const staysWhole = (visual: object) => 'staysWhole' in visual && visual.staysWhole === true;
  let needed = 0;
  for (const { position, box } of billboardBoxesOf(viewport.children.items, fromTarget, staysWhole)) {
    const sides = [
      [position.x, width / 2 - box.right],
      [-position.x, width / 2 + box.x],
      [position.y, height / 2 + box.y],
      [-position.y, height / 2 - box.bottom],
    ];
    // A label that reaches across most of half the view could be shown only by shrinking the model to a speck.
    for (const [offset, room] of sides)
      if (room - LABEL_MARGIN > width / 50)
        needed = Math.max(needed, (offset * width) / (room - LABEL_MARGIN) + spread * position.z);
  }
  return needed;
}

/**
 * Fits a sphere into the view as Helix does. Helix takes the vertical field of view to be the horizontal angle divided
 * by the aspect ratio, and puts the sphere's radius at the edge of the view at the depth of its centre.
 */
export function fit(
  camera: ProjectionCamera,
  viewport: Viewport3D,
  subject: Subject,
  look: Vector3DLike,
  up: Vector3DLike,
  time: number,
): void {
  const aspectRatio = viewport.viewRect.width / viewport.viewRect.height;
  const sphere = sphereAround(viewport, subject);
  if (!sphere) return;
  const widening = aspectRatio > 1 && aspectRatio < Infinity ? aspectRatio : 1;
  const labelWidth = (spread: number): number =>
    subject.length > 0
      ? 0
      : widthForLabels(
          viewport,
          lookAlong(Point3D.from(sphere.center), Vector3D.from(look), Vector3D.from(up)),
          spread,
        ) || 0;
  if (camera instanceof PerspectiveCamera) {
    const spread = 2 * Math.tan(toRadians(camera.fieldOfView) / 2);
    const distance = Math.max(
      sphere.radius / Math.tan(toRadians(camera.fieldOfView / widening) / 2),
      labelWidth(spread) / spread,
    );
    lookAt(camera, sphere.center, Vector3D.from(look).normalize().multiply(distance), up, time);
  } else {
    lookAt(camera, sphere.center, look, up, time);
    move(camera, { width: Math.max(2 * sphere.radius * widening, labelWidth(0)) }, time);
  }
}

/** Moves a camera, without turning it, until the sphere around the scene, or a given box or sphere, fits. */
function zoomExtents(
  camera: ProjectionCamera,
  viewport: Viewport3D,
  ...args: [...Subject, animationTime?: number]
): void {
  const length = args[0] instanceof Rect3D ? 1 : typeof (args[0] ?? 0) === 'number' ? 0 : 2;
  const subject = args.slice(0, length) as Subject;
  fit(camera, viewport, subject, camera.lookDirection, camera.upDirection, (args[length] ?? 0) as number);
}

/** Like `zoomExtents`, but can also turn the camera. */
function fitView(
  camera: ProjectionCamera,
  viewport: Viewport3D,
  ...args:
    | [animationTime?: number]
    | [...Subject, lookDirection: Vector3DLike, upDirection: Vector3DLike, animationTime?: number]
): void {
  const time = takeTime(args);
  const [look = camera.lookDirection, up = camera.upDirection] = args.splice(-2) as Vector3DLike[];
  fit(camera, viewport, args as Subject, look, up, time);
}

/** Copies a camera to another of either kind, which then shows the same at the end of its LookDirection. */
function copyTo(source: ProjectionCamera, dest: ProjectionCamera, copyNearFarPlaneDistances = true): void {
  const setting = new CameraSetting(source);
  if (!copyNearFarPlaneDistances) {
    setting.nearPlaneDistance = dest.nearPlaneDistance;
    setting.farPlaneDistance = dest.farPlaneDistance;
  }
  setting.updateCamera(dest);
}

/** Puts a camera where a HelixViewport3D's starts, and returns the camera. */
function reset<Kind extends Camera>(camera: Kind): Kind {
  if (!(camera instanceof ProjectionCamera)) return camera;
  setAll(camera, {
    position: [2, 16, 20],
    lookDirection: [-2, -16, -20],
    upDirection: [0, 0, 1],
    nearPlaneDistance: 0.1,
    farPlaneDistance: Infinity,
    ...(camera instanceof PerspectiveCamera ? { fieldOfView: 45 } : { width: 40 }),
  });
  return camera;
}

/** The text that ShowCameraInfo shows. */
function getInfo(camera: Camera): string {
  const fixed = (value: Point3D | Vector3D) =>
    value
      .toArray()
      .map((part) => part.toFixed(3))
      .join(',');
  const lines = [camera.typeName];
  if (camera instanceof MatrixCamera)
    lines.push(
      'ProjectionMatrix:',
      String(camera.projectionMatrix),
      'ViewMatrix:',
      String(camera.viewMatrix),
    );
  if (camera instanceof ProjectionCamera)
    lines.push(
      `LookDirection:\t${fixed(camera.lookDirection)}`,
      `UpDirection:\t${fixed(camera.upDirection)}`,
      `Position:\t\t${fixed(camera.position)}`,
      `Target:\t\t${fixed(camera.position.add(camera.lookDirection))}`,
      `NearPlaneDist:\t${camera.nearPlaneDistance}`,
      `FarPlaneDist:\t${camera.farPlaneDistance}`,
    );
  if (camera instanceof PerspectiveCamera)
    lines.push(`FieldOfView:\t${Number(camera.fieldOfView.toFixed(1))}°`);
  if (camera instanceof OrthographicCamera) lines.push(`Width:\t\t${Number(camera.width.toFixed(3))}`);
  return lines.join('\n');
}

/** The matrix from view space to clip space. An orthographic camera with no far plane is given a finite one. */
function getProjectionMatrix(camera: Camera, aspectRatio: number): Matrix3D {
  if (!(camera instanceof OrthographicCamera && camera.farPlaneDistance === Infinity))
    return camera.getProjectionMatrix(aspectRatio);
  const near = camera.nearPlaneDistance;
  return camera.projectionBetween(aspectRatio, near, near > 0 ? near * 1e5 : 1e5);
}

/** The matrix from world space to clip space, with the camera's Transform. */
function getTotalTransform(camera: Camera, aspectRatio: number): Matrix3D {
  const view = camera.getViewMatrix();
  if (!view) throw new InputError("the camera's Transform has no inverse");
  return view.append(getProjectionMatrix(camera, aspectRatio));
}

/** Zooms in until a rectangle of the viewport spans the viewport's width. */
function zoomToRectangle(
  camera: ProjectionCamera,
  viewport: Viewport3D,
  rectangle: Rect,
  animationTime = 200,
): void {
  const ray = viewportRay(
    viewport,
    new Point(rectangle.x + rectangle.width / 2, rectangle.y + rectangle.height / 2),
  );
  const factor = rectangle.width / viewport.viewRect.width;
  if (!ray || !(factor > 0)) return;
  const { position, lookDirection: look } = camera;
  if (camera instanceof OrthographicCamera) {
    const depth = Vector3D.dotProduct(position.add(look).subtract(ray.origin), ray.direction);
    lookAt(camera, ray.pointAt(depth), animationTime);
    move(camera, { width: camera.width * factor }, animationTime);
  } else {
    const toTarget = ray.direction.multiply(look.length);
    lookAt(camera, position.add(toTarget), toTarget.multiply(factor), animationTime);
  }
}

/** Helix's functions for cameras. An animation time is in milliseconds of the scene's clock. */
export const CameraHelper = {
  animateTo,
  copyTo,
  fitView,
  getInfo,
  getProjectionMatrix,
  getTotalTransform,
  lookAt,
  reset,
  zoomExtents,
  zoomToRectangle,
  animateWidth: (camera: OrthographicCamera, width: number, animationTime = 0): void =>
    move(camera, { width }, animationTime),
  /** Turns a camera about its target. */
  changeDirection(
    camera: ProjectionCamera,
    lookDirection: Vector3DLike,
    upDirection: Vector3DLike,
    animationTime = 0,
  ): void {
    const look = Vector3D.from(lookDirection).normalize().multiply(camera.lookDirection.length);
    lookAt(camera, camera.position.add(camera.lookDirection), look, upDirection, animationTime);
  },
  /** Makes `dest` look at the origin from a distance, in the direction of `source`. */
  copyDirectionOnly: (source: ProjectionCamera, dest: ProjectionCamera, distance: number): void =>
    lookAt(dest, new Point3D(), source.lookDirection.normalize().multiply(distance), source.upDirection, 0),
  createDefaultCamera: (): PerspectiveCamera => reset(new PerspectiveCamera()),
  getInverseTransform: (camera: Camera, aspectRatio: number): Matrix3D =>
    getTotalTransform(camera, aspectRatio).invert(),
  /** The matrix from world space to view space, without the camera's Transform. */
  getViewMatrix: (camera: Camera): Matrix3D =>
    camera instanceof ProjectionCamera
      ? lookAlong(camera.position, camera.lookDirection, camera.upDirection)
      : (camera as MatrixCamera).viewMatrix,
} as const;

/** A copy of a camera's values, to go back to later. */
export class CameraSetting {
  position: Point3D;
  lookDirection: Vector3D;
  upDirection: Vector3D;
  nearPlaneDistance: number;
  farPlaneDistance: number;
  fieldOfView: number;
  width: number;

  constructor(camera: ProjectionCamera) {
    this.position = camera.position;
    this.lookDirection = camera.lookDirection;
    this.upDirection = camera.upDirection;
    this.nearPlaneDistance = camera.nearPlaneDistance;
    this.farPlaneDistance = camera.farPlaneDistance;
    this.fieldOfView = fieldOfViewOf(camera);
    this.width = widthOf(camera);
  }

  /** Gives the values to a camera of either kind. */
  updateCamera(camera: ProjectionCamera): void {
    setAll(camera, Object.fromEntries(Object.entries(this).filter(([name]) => camera.findProperty(name))));
  }
}

/** How wide a camera's view is at the end of its LookDirection. */
function widthOf(camera: ProjectionCamera): number {
  if (camera instanceof OrthographicCamera) return camera.width;
  return 2 * camera.lookDirection.length * Math.tan(toRadians(fieldOfViewOf(camera)) / 2);
}

function fieldOfViewOf(camera: ProjectionCamera): number {
  if (camera instanceof PerspectiveCamera) return camera.fieldOfView;
  return 2 * toDegrees(Math.atan((camera as OrthographicCamera).width / 2 / camera.lookDirection.length));
}
