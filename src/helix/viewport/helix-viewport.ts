import type { Limits } from '../../diagnostics/index.js';
import {
  type Point,
  Point3D,
  type Point3DLike,
  type PointLike,
  type Rect,
  Rect3D,
  type Size,
  type Vector3DLike,
} from '../../math/index.js';
import { optionalBrush } from '../../paint/brushes/brush.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { fillRect } from '../../paint/painter/fill.js';
import { setCurrentValue } from '../../properties/binding/operations.js';
import { Watcher } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import { type Changeable, snapshotVersion } from '../../properties/changeable.js';
import {
  anything,
  boolean,
  clockOf,
  declareClass,
  double,
  instanceOf,
  nullable,
  type Property,
  property,
  raiseEvent,
  type ValueType,
} from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import { ownProperty } from '../../properties/property.js';
import { addHandler } from '../../properties/routed-events.js';
import { attach, dispatcherOf } from '../../properties/scene-clock.js';
import { selfAndAncestors } from '../../properties/tree.js';
import { CameraLight } from '../../scene/extensions.js';
import type { Ray3D } from '../../scene/hit-testing/index.js';
import {
  Camera,
  Model3DGroup,
  ModelVisual3D,
  OrthographicCamera,
  PerspectiveCamera,
  ProjectionCamera,
  Visual3D,
  type Visual3DCollection,
} from '../../scene/index.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import { fontProperties } from '../../ui/core/font-properties.js';
import { type UIElement, Viewport3D } from '../../ui/core/index.js';
import { NO_SIZE, rectOf } from '../../ui/core/layout-values.js';
import type { CameraHost, OrbitController, View } from '../../ui/input/camera/controller.js';
import type { Motion } from '../../ui/input/camera/motion.js';
import { type Generated, GeneratedList, itemsSource } from '../../ui/styles/item-lists.js';
import { exportViewport } from '../files/exporters.js';
import { CameraHelper, fit, type LookAtArguments } from '../helpers/camera-helper.js';
import { type NearestHit, Viewport3DHelper } from '../helpers/viewport-helper.js';
import { Plane3D } from '../geometry/plane-3d.js';
import { point, vector } from '../visuals/value-types.js';
import { CameraController } from './camera-controller.js';
import {
  gestureProperties,
  inputBindingsProperty,
  setting,
  sharedCameraProperties,
} from './camera-properties.js';
import { captionProperties, createCaptions } from './captions.js';
import { CameraCommand, listenForBindings } from './input-bindings.js';
import { indicatorProperties, Indicators } from './indicators.js';

/** The frame rate is measured over this many seconds. */
const FRAME_RATE_PERIOD = 0.5;

// XAML may still set a MatrixCamera or null, but ported code expects Helix's type.
const cameraType = nullable(instanceOf(Camera)) as ValueType<ProjectionCamera, Camera | null>;

const readout = <Value, Input>(type: ValueType<Value, Input>, value: NoInfer<Input>) =>
  property(type, value, { affects: 'nothing', link: 'none', twoWay: true });

// Helix's viewport is an ItemsControl, so XAML may set any member of an ItemsControl.
const ViewportControl = declareClass(
  'ItemsControl',
  Viewport3D,
  {
    ...fontProperties,
    background: property(optionalBrush, null),
    /** A list whose visuals are added to the children. Other items are ignored. */
    itemsSource: setting(itemsSource, null),
  },
  { abstract: true },
);

/** A viewport with Z up, a camera that the user can move, a background, captions, a coordinate system and a view cube. */
export class HelixViewport3D
  extends declareClass(
    'HelixViewport3D',
    ViewportControl,
    {
      ...sharedCameraProperties(),
      ...gestureProperties,
      ...captionProperties,
      ...indicatorProperties,
      inputBindings: inputBindingsProperty(),
      cameraInertiaFactor: setting(double, 0.93),
      maximumFieldOfView: setting(double, 140),
      modelUpDirection: property(vector, [0, 0, 1]),
      camera: ownProperty(cameraType, CameraHelper.createDefaultCamera, { affects: 'values' }),
      /** Where the viewport's own camera starts, and what `resetCamera` goes back to. */
      defaultCamera: property(nullable(instanceOf(ProjectionCamera)), null),
      /** Changing this replaces the camera with one of the other kind, which shows the same. */
      orthographic: property(boolean, false),
      /** Fits the camera to the scene as it is at time 0. */
      zoomExtentsWhenLoaded: property(boolean, false),
      /** Adds a visual with a white CameraLight to the children. */
      isHeadLightEnabled: property(boolean, false),
      /** Keeps the next five properties up to date as the mouse moves. */
      calculateCursorPosition: setting(boolean, false),
      /** The point under the mouse, in the plane through the camera's target. */
      cursorPosition: readout(nullable(point), null),
      cursorOnElementPosition: readout(nullable(point), null),
      cursorOnConstructionPlanePosition: readout(nullable(point), null),
      cursorRay: readout(anything as ValueType<Ray3D | null, Ray3D | null>, null),
      /** The surface under the mouse, or else `cursorPosition`. */
      currentPosition: setting(point, [0, 0, 0]),
      /** An older name for `calculateCursorPosition`. */
      enableCurrentPosition: setting(boolean, false),
      constructionPlane: ownProperty(instanceOf(Plane3D), () => new Plane3D(new Point3D(), [0, 0, 1]), {
        affects: 'nothing',
        link: 'none',
      }),
    },
    { affects: 'layout' },
  )
  implements CameraHost
{
  static readonly orthographicToggleCommand = new CameraCommand('toggleOrthographic');

  // These fields have no initialisers, which would run after the base constructor has set the properties.
  declare private captions?: UIElement;
  declare private indicators?: Indicators;
  declare private stopTrackingCursor?: () => void;
  /** The camera that a change of `orthographic` last made. */
  declare private convertedCamera?: Camera;

  private controller: CameraController | undefined = undefined;
  private headLight: ModelVisual3D | undefined = undefined;
  private lightGroup: Model3DGroup | undefined = undefined;
  private limits: Limits | undefined = undefined;
  private stage: 'new' | 'laidOut' | 'drawn' = 'new';
  /** The latest automatic fit, with the version at which it was made. */
  private fitted: { readonly camera: Camera; readonly at: number; readonly aspectRatio: number } | undefined =
    undefined;
  /** A fit that code asked for before the viewport had a size. */
  private waitingFit: (() => void) | undefined = undefined;
  /** The pictures that have been drawn since a time of the scene's clock. */
  private frames = { since: 0, count: 0 };
  private watchedCamera: Camera | null = null;
  private readonly sourceItems = new GeneratedList();
  /** How many times ItemsSource has each visual. A list has a visual twice while code swaps two items. */
  private readonly sourceCounts = new Map<Visual3D, number>();
  protected readonly watchers = [
    listenForBindings(this),
    new Watcher((watcher) => this.followCamera(watcher)).start(),
    new Watcher((watcher) => this.followItemsSource(watcher)).start(),
  ];

  /** Helix keeps a Viewport3D inside its control. Here the control is that viewport. */
  get viewport(): Viewport3D {
    return this;
  }

  /** The same as `children`. */
  get items(): Visual3DCollection {
    return this.children;
  }

  get cameraController(): CameraController {
    return (this.controller ??= CameraController.of(this));
  }

  /** A group for lights that code adds. The first read adds a visual with the group to the children. */
  get lights(): Model3DGroup {
    if (!this.lightGroup) this.children.add(new ModelVisual3D((this.lightGroup = new Model3DGroup())));
    return this.lightGroup;
  }

  override get viewRect(): Rect {
    return rectOf(this.renderSize, this.borderThickness);
  }

  override get visualChildren(): readonly UIElement[] {
    return [(this.captions ??= createCaptions(this)), (this.indicators ??= new Indicators(this))];
  }

  endInit(context: MarkupContext): void {
    this.limits = context.limits;
  }

  /** Moves the camera, without turning it, until the sphere around the scene or around a box fits. */
  zoomExtents(...args: [animationTime?: number] | [bounds: Rect3D, animationTime?: number]): void {
    const [bounds, time] = args[0] instanceof Rect3D ? [args[0], args[1]] : [undefined, args[0]];
    if (bounds ?? this.isZoomEnabled) this.fitCamera(bounds, undefined, this.shownTime(time));
  }

  /** Turns the camera, and fits the scene. */
  fitView(lookDirection: Vector3DLike, upDirection: Vector3DLike, animationTime = 0): void {
    this.fitCamera(undefined, [lookDirection, upDirection], this.shownTime(animationTime));
  }

  /** Moves the camera so that it looks at a target, optionally from a distance or in a direction. */
  lookAt(target: Point3DLike, ...args: LookAtArguments): void {
    const timed = args.map((arg, i) =>
      i === args.length - 1 && typeof arg === 'number' ? this.shownTime(arg) : arg,
    );
    CameraHelper.lookAt(this.cameraController.actualCamera, target, ...(timed as LookAtArguments));
  }

  setView(
    position: Point3DLike,
    lookDirection: Vector3DLike,
    upDirection: Vector3DLike,
    animationTime = 0,
  ): void {
    CameraHelper.animateTo(
      this.cameraController.actualCamera,
      position,
      lookDirection,
      upDirection,
      this.shownTime(animationTime),
    );
  }

  /** Turns the camera about its target. */
  changeCameraDirection(lookDirection: Vector3DLike, animationTime = 0): void {
    this.cameraController.changeDirection(lookDirection, this.shownTime(animationTime));
  }

  /** Goes to DefaultCamera, or without one to the starting direction with the scene fitted. */
  resetCamera(): void {
    this.cameraController.resetCamera();
  }

  /** The nearest surface under a point of the viewport, or null. */
  findNearest(position: PointLike): NearestHit | null {
    return Viewport3DHelper.findNearest(this, position);
  }

  findNearestPoint(position: PointLike): Point3D | null {
    return Viewport3DHelper.findNearestPoint(this, position);
  }

  findNearestVisual(position: PointLike): Visual3D | null {
    return Viewport3DHelper.findNearestVisual(this, position);
  }

  /** In Node, writes a picture or a model file, as the name's extension says. */
  export(fileName: string): Promise<void> {
    return exportViewport(this, fileName, this.background);
  }

  /** @internal The view that a click on the view cube or the axes asks for. */
  viewAt(position: Point): View | undefined {
    const view = this.viewport.camera?.getViewMatrix();
    return view && this.indicators?.viewAt(position, view);
  }

  /** @internal */
  createCameraHandler(motion: Motion, orbits: boolean): OrbitController | undefined {
    return this.cameraController.createCameraHandler(motion, orbits);
  }

  /** @internal */
  runCameraAction(action: string): void {
    this.cameraController.runCameraAction(action);
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    const { name } = changed;
    if (name in captionProperties) this.captions = undefined;
    if (name in indicatorProperties || name === 'modelUpDirection' || name === 'borderThickness')
      this.indicators = undefined;
    if (name === 'showCameraInfo' || name === 'showFieldOfView') this.describeCamera();
    if (name === 'orthographic') this.convertCamera();
    if (name === 'calculateCursorPosition' || name === 'enableCurrentPosition') {
      this.stopTrackingCursor?.();
      if (this.calculateCursorPosition || this.enableCurrentPosition)
        this.stopTrackingCursor = addHandler(this, 'MouseMove', (event) =>
          this.trackCursor(event.getPosition(this)),
        );
    }
  }

  override onRender(context: DrawingContext): void {
    this.stage = 'drawn';
    const view = this.viewport.camera?.getViewMatrix();
    if (view) this.indicators?.turn(view);
    this.placeHeadLight();
    // A change to the 3D scene causes no layout, so these captions are brought up to date and arranged here.
    this.countTriangles();
    if (this.showFrameRate) this.countFrame();
    if (!this.captions) this.visualChildren[0].arrange(rectOf(this.renderSize));
    fillRect(context, this.background, this.viewRect);
    super.onRender(context);
  }

  protected override measureOverride(available: Size): Size {
    super.measureOverride(available);
    return NO_SIZE;
  }

  protected override arrangeOverride(size: Size): Size {
    const { width, height } = rectOf(size, this.borderThickness);
    // Fitting reads the size, which layout would set only after this method.
    this.setRenderSize(size);
    if (width > 0 && height > 0) this.load(width / height);
    this.placeHeadLight();
    return super.arrangeOverride(size);
  }

  /** A move before the first picture has no view to start from, so it is not animated. */
  private shownTime(animationTime = 0): number {
    return this.stage === 'drawn' ? animationTime : 0;
  }

  private fitCamera(bounds: Rect3D | undefined, directions: Vector3DLike[] | undefined, time: number): void {
    if (this.stage === 'new') this.waitingFit = () => this.fitCamera(bounds, directions, 0);
    if (!(this.viewport.camera instanceof ProjectionCamera)) return;
    if (this.camera.isFrozen) setCurrentValue(this, 'camera', this.camera.clone());
    const { camera, limits } = this;
    if (limits) checkSceneSize(this.children.items, limits);
    const [look, up] = directions ?? [camera.lookDirection, camera.upDirection];
    fit(camera, this, bounds ? [bounds] : [], look, up, time);
  }

  private load(aspectRatio: number): void {
    if (this.stage === 'new') {
      this.stage = 'laidOut';
      const { camera, defaultCamera } = this;
      const isOwn =
        camera === this.convertedCamera ||
        camera === this.findCell(HelixViewport3D.cameraProperty)?.get(ValueLayer.defaultStyle);
      if (defaultCamera && isOwn) CameraHelper.copyTo(defaultCamera, camera);
      this.waitingFit?.();
    }
    // A picture of another shape is fitted afresh, unless the camera has been moved since.
    if (!this.fitted || (this.fitted.aspectRatio !== aspectRatio && this.isAsFitted))
      this.fitWhenLoaded(aspectRatio);
  }

  private get root(): Changeable {
    return [...selfAndAncestors(this)].at(-1) ?? this;
  }

  private get isAsFitted(): boolean {
    return this.fitted?.camera === this.camera && this.camera.version <= this.fitted.at;
  }

  private fitWhenLoaded(aspectRatio: number): void {
    if (!this.zoomExtentsWhenLoaded || !this.viewport.camera) return;
    const { root } = this;
    const fitNow = (): void => {
      this.zoomExtents();
      this.fitted = { camera: this.camera, at: snapshotVersion(), aspectRatio };
    };
    // A scene with code is laid out before its Loaded handlers run. As in WPF, what they add is fitted too.
    const isLoadingCode = !this.fitted && dispatcherOf(this)?.time === 0;
    if (isLoadingCode) attach(this, fitNow);
    if (root.holdsTimed && !isLoadingCode) clockOf(root).at(0, fitNow);
    else fitNow();
  }

  private convertCamera(): void {
    const { camera, orthographic } = this;
    if (!(camera instanceof ProjectionCamera) || camera instanceof OrthographicCamera === orthographic)
      return;
    const converted = CameraHelper.reset(orthographic ? new OrthographicCamera() : new PerspectiveCamera());
    CameraHelper.copyTo(camera, converted, false);
    setCurrentValue(this, 'camera', (this.convertedCamera = converted));
  }

  /** Raises CameraChanged, and writes the captions about the camera. */
  private followCamera(watcher: Watcher): void {
    const camera = watcher.value(this, HelixViewport3D.cameraProperty) as Camera | null;
    if (!camera) return;
    for (const own of Object.values((camera.constructor as typeof Camera).properties))
      watcher.value(camera, own as Property);
    this.describeCamera();
    const hasMoved = camera === this.watchedCamera;
    this.watchedCamera = camera;
    if (hasMoved) raiseEvent(this, 'CameraChanged');
  }

  private describeCamera(): void {
    const { camera } = this.viewport;
    if (this.showCameraInfo) this.report('cameraInfo', camera && CameraHelper.getInfo(camera));
    if (this.showFieldOfView)
      this.report(
        'fieldOfViewText',
        camera instanceof PerspectiveCamera ? `FoV ∠${camera.fieldOfView.toFixed(0)}°` : null,
      );
  }

  private followItemsSource(watcher: Watcher): void {
    const source = watcher.value(this, HelixViewport3D.itemsSourceProperty);
    this.sourceItems.update(source, watcher, (item): Generated => {
      this.countSourceItem(item, 1);
      return { item, dispose: () => this.countSourceItem(item, -1) };
    });
  }

  /** A visual is one of the children for as long as ItemsSource has it. */
  private countSourceItem(item: unknown, change: 1 | -1): void {
    if (!(item instanceof Visual3D)) return;
    const before = this.sourceCounts.get(item) ?? 0;
    if (before === 0) this.children.add(item);
    this.sourceCounts.set(item, before + change);
    if (before + change > 0) return;
    this.sourceCounts.delete(item);
    this.children.remove(item);
  }

  private countTriangles(): void {
    if (this.showTriangleCountInfo)
      this.report('triangleCountInfo', `Triangles: ${Viewport3DHelper.getTotalNumberOfTriangles(this)}`);
  }

  private countFrame(): void {
    const { time } = clockOf(this.root);
    const { since, count } = this.frames;
    if (time < since || count === 0) this.frames = { since: time, count: 1 };
    else if (time - since < FRAME_RATE_PERIOD) this.frames.count++;
    else {
      this.frames = { since: time, count: 1 };
      this.report('frameRate', Math.round(count / (time - since)));
      this.report('frameRateText', `${this.frameRate} FPS`);
    }
  }

  /** Sets a property that only the viewport writes. */
  private report(name: string, value: unknown): void {
    this.cell(this.propertyNamed(name)).set(ValueLayer.defaultStyle, value);
  }

  private trackCursor(at: Point): void {
    const { position, normal } = this.constructionPlane;
    const [onElement, inPlane] = [this.findNearestPoint(at), Viewport3DHelper.unProject(this, at)];
    const values = {
      cursorOnElementPosition: onElement,
      cursorPosition: inPlane,
      cursorRay: Viewport3DHelper.getRay(this, at),
      cursorOnConstructionPlanePosition: Viewport3DHelper.unProject(this, at, position, normal),
      currentPosition: onElement ?? inPlane ?? this.currentPosition,
    };
    for (const [name, value] of Object.entries(values)) setCurrentValue(this, name, value);
  }

  private placeHeadLight(): void {
    const { children, headLight } = this;
    if (this.isHeadLightEnabled === (headLight?.holder === children)) return;
    if (this.isHeadLightEnabled) children.add((this.headLight = new ModelVisual3D(new CameraLight())));
    else if (headLight) children.remove(headLight);
  }
}
