import { optionalBrush } from '../../paint/brushes/brush.js';
import type { Limits } from '../../diagnostics/index.js';
import type { Point, Rect, Size } from '../../math/index.js';
import { toRadians } from '../../math/scalars.js';
import { snapshotVersion } from '../../properties/changeable.js';
import {
  boolean,
  clockOf,
  declareClass,
  instanceOf,
  nullable,
  type Property,
  property,
} from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import { ownProperty } from '../../properties/property.js';
import { selfAndAncestors } from '../../properties/tree.js';
import { CameraLight, fitCamera } from '../../scene/extensions.js';
import {
  Camera,
  ModelVisual3D,
  OrthographicCamera,
  PerspectiveCamera,
  ProjectionCamera,
} from '../../scene/index.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import { fillRect } from '../../paint/painter/fill.js';
import { fontProperties } from '../../ui/core/font-properties.js';
import { type UIElement, Viewport3D } from '../../ui/core/index.js';
import { NO_SIZE, rectOf } from '../../ui/core/layout-values.js';
import type { View } from '../../ui/input/camera/controller.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { gestureProperties, readoutProperties } from './gestures.js';
import { Overlay, overlayProperties } from './overlay.js';

const MARGIN = 0.1;

/** The cameras that viewports made for themselves, which DefaultCamera may replace. */
const builtIn = new WeakSet<Camera>();

/** A camera of either kind that shows the same at the end of its LookDirection. */
function cameraOfKind(source: ProjectionCamera, isOrthographic: boolean): ProjectionCamera {
  const { position, lookDirection, upDirection, nearPlaneDistance, farPlaneDistance } = source;
  const pose = { position, lookDirection, upDirection, nearPlaneDistance, farPlaneDistance };
  const fieldOfView = source instanceof PerspectiveCamera ? source.fieldOfView : 45;
  const width =
    source instanceof OrthographicCamera
      ? source.width
      : 2 * lookDirection.length * Math.tan(toRadians(fieldOfView) / 2);
  const camera = isOrthographic
    ? new OrthographicCamera({ ...pose, width })
    : new PerspectiveCamera({ ...pose, fieldOfView });
  builtIn.add(camera);
  return camera;
}

const HOME = new PerspectiveCamera({
  position: [2, 16, 20],
  lookDirection: [-2, -16, -20],
  upDirection: [0, 0, 1],
  nearPlaneDistance: 0.1,
});

// Helix's is an ItemsControl, so XAML may set any member of one.
const ViewportControl = declareClass(
  'ItemsControl',
  Viewport3D,
  { ...fontProperties, background: property(optionalBrush, null) },
  { abstract: true },
);

/** A viewport with Z up, a camera to start from, a background, captions, a coordinate system and a view cube. */
export class HelixViewport3D extends declareClass(
  'HelixViewport3D',
  ViewportControl,
  {
    ...gestureProperties,
    ...readoutProperties,
    ...overlayProperties,
    camera: ownProperty(nullable(instanceOf(Camera)), () => cameraOfKind(HOME, false), { affects: 'values' }),
    /** Where its own camera starts. */
    defaultCamera: property(nullable(instanceOf(ProjectionCamera)), null),
    /** Changing it replaces the camera with one of the other kind. */
    orthographic: property(boolean, false),
    /** Fits the camera to the scene as it is at time 0. */
    zoomExtentsWhenLoaded: property(boolean, false),
    /** Adds a visual with a white CameraLight to the children. */
    isHeadLightEnabled: property(boolean, false),
  },
  { affects: 'layout' },
) {
  // Declared only, because the base constructor sets properties before a field would be initialised.
  declare private overlay?: Overlay;
  private headLight: ModelVisual3D | undefined = undefined;
  private isLoaded = false;
  private fitted:
    { readonly camera: Camera | null; readonly at: number; readonly aspectRatio: number } | undefined =
    undefined;
  private limits: Limits | undefined = undefined;

  override get viewRect(): Rect {
    return rectOf(this.renderSize, this.borderThickness);
  }

  override get visualChildren(): readonly UIElement[] {
    return [(this.overlay ??= new Overlay(this))];
  }

  endInit(context: MarkupContext): void {
    this.limits = context.limits;
  }

  /** Moves the camera, without turning it, until the scene just fits. By default it takes its shape from the last layout. */
  zoomExtents(aspectRatio = this.viewRect.width / this.viewRect.height): void {
    if (this.camera?.isFrozen) this.camera = this.camera.clone();
    const { camera, children, limits } = this;
    if (limits) checkSceneSize(children.items, limits);
    if (camera instanceof PerspectiveCamera || camera instanceof OrthographicCamera)
      fitCamera(camera, children, { aspectRatio, margin: MARGIN });
  }

  /** For camera controls: the view that a click there, on the view cube or the axes, asks for. */
  viewAt(point: Point): View | undefined {
    const view = this.camera?.getViewMatrix();
    return view && this.overlay?.viewAt(point, view);
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    if (changed.name in overlayProperties) this.overlay = undefined;
    if (changed.name !== 'orthographic') return;
    const { camera, orthographic } = this;
    if (camera instanceof ProjectionCamera && camera instanceof OrthographicCamera !== orthographic)
      this.camera = cameraOfKind(camera, orthographic);
  }

  override onRender(context: DrawingContext): void {
    const view = this.camera?.getViewMatrix();
    if (view) this.overlay?.turn(view);
    this.placeHeadLight();
    fillRect(context, this.background, this.viewRect);
    super.onRender(context);
  }

  protected override measureOverride(available: Size): Size {
    super.measureOverride(available);
    return NO_SIZE;
  }

  protected override arrangeOverride(size: Size): Size {
    const { width, height } = rectOf(size, this.borderThickness);
    if (width > 0 && height > 0) this.load(width / height);
    this.placeHeadLight();
    return super.arrangeOverride(size);
  }

  private load(aspectRatio: number): void {
    const { camera, defaultCamera, fitted } = this;
    if (!this.isLoaded && defaultCamera && camera && builtIn.has(camera))
      this.camera = cameraOfKind(defaultCamera, this.orthographic);
    this.isLoaded = true;
    // A picture of another shape is fitted afresh, unless the camera has been moved since.
    const isDue =
      !fitted ||
      (fitted.aspectRatio !== aspectRatio && fitted.camera === camera && (camera?.version ?? 0) <= fitted.at);
    if (!this.zoomExtentsWhenLoaded || !isDue) return;
    const root = [...selfAndAncestors(this)].at(-1) ?? this;
    if (root.holdsTimed) clockOf(root).at(0, () => this.zoomExtents(aspectRatio));
    else this.zoomExtents(aspectRatio);
    this.fitted = { camera: this.camera, at: snapshotVersion(), aspectRatio };
  }

  private placeHeadLight(): void {
    const { children, headLight } = this;
    if (this.isHeadLightEnabled === (headLight?.holder === children)) return;
    if (this.isHeadLightEnabled) children.add((this.headLight = new ModelVisual3D(new CameraLight())));
    else if (headLight) children.remove(headLight);
  }
}
