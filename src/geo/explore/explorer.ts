// What the HTML page does to a map, apart from the DOM: zooming, picking, and moving the view to a feature.
import { Point, Point3D, type Rect, type Size, Vector3D } from '../../math/index.js';
import { clamp, toRadians } from '../../math/scalars.js';
import { PointGeometry3D, UnlitMaterial } from '../../scene/extensions.js';
import type { Ray3D } from '../../scene/hit-testing/index.js';
import { GeometryModel3D, type Model3D, OrthographicCamera } from '../../scene/index.js';
import { viewRectMatrix } from '../../scene/viewport-matrix.js';
import { ReferenceVisual3D } from '../../studio/reference-visual.js';
import { viewportRay } from '../../ui/core/viewport-picking.js';
import type { Pose } from '../../ui/input/camera/pose.js';
import { CameraRig, type MovableCamera } from '../../ui/input/camera/rig.js';
import { byImportance, type MapView, topOf } from '../map/labels.js';
import type { MapViewport } from '../map/map-viewport.js';
import type { FeatureSolid, SolidHit, SolidLayer } from '../map/solid-layers.js';
import type { SolidMap } from '../map/solid-map.js';
import { hasTrueHeights } from '../map/true-lengths.js';
import { Markers } from './markers.js';
import { ZoomedLines } from './zoomed-lines.js';

/** Markers grow with the map up to this zoom, and then keep their size on the screen. */
const LARGEST_MARKERS = 1.5;
/** Thin markers go on growing until they have this radius in pixels. */
const LEAST_RADIUS = 4;
/** The zoom at which a point is shown, unless its nearest neighbour asks for more. */
const [POINT_ZOOM, MAX_POINT_ZOOM] = [8, 200];
/** The view closes in until a point's nearest neighbour is this many pixels away, which leaves room for both labels. */
const NEIGHBOUR_PIXELS = 110;
/** An area that is shown takes this share of the view's shorter side. */
const AREA_SHARE = 0.4;

/** Takes over a map's markers, labels and camera. */
export class MapExplorer implements MapView {
  zoom = 1;
  covered: readonly Rect[] = [];
  readonly rig: CameraRig;
  private readonly viewport: MapViewport;
  private readonly solidLayers: readonly SolidLayer[];
  private readonly markers = new Map<SolidLayer, Markers>();
  private readonly lines = new Map<SolidLayer, ZoomedLines>();
  /** The height at which the zoom is measured. */
  private readonly groundLevel: number;
  /** The camera that shows the whole map at the viewport's present size. */
  private readonly wholeCamera: MovableCamera;
  private size: Size | undefined;
  /** The pixels for each unit of the map at a zoom of 1. */
  private wholeScale = NaN;

  constructor({ viewport, solids, parts }: SolidMap) {
    this.viewport = viewport;
    this.rig = new CameraRig(viewport);
    this.wholeCamera = this.rig.camera.clone();
    this.solidLayers = byImportance(parts.solidLayers);
    const levels = parts.solidLayers.map(
      ({ areas, cylinders }) => cylinders.bases.at(0) ?? areas.at(0)?.base ?? 0,
    );
    this.groundLevel = Math.max(...levels);
    // Beside buildings of true height, roads keep their size on the map too.
    const isTrueScale = parts.layers.some(hasTrueHeights);
    solids.children = parts.solidLayers.flatMap((solidLayer, i): readonly Model3D[] => {
      if (isTrueScale || !ZoomedLines.suits(solidLayer)) return this.withoutMarkers(solidLayer);
      const lines = new ZoomedLines(
        solidLayer,
        parts.solidLayers.slice(0, i).flatMap(({ areas }) => areas),
      );
      this.lines.set(solidLayer, lines);
      return [lines.models];
    });
    viewport.view = this;
    viewport.onResize = (size) => this.resize(size);
  }

  /** Brings the zoom and the markers up to date with the camera. */
  update(): void {
    if (!this.size) return;
    this.zoom = Math.max(1, this.scaleOf(this.rig.camera, this.size) / this.wholeScale);
    for (const lines of this.lines.values()) lines.update(this.zoom, this.wholeScale);
    const share = Math.min(1, LARGEST_MARKERS / this.zoom);
    for (const [{ footprints }, markers] of this.markers)
      markers.resize(
        share,
        Math.max(share, LEAST_RADIUS / (footprints.radius * this.wholeScale * this.zoom)),
      );
  }

  anchorOf(solidLayer: SolidLayer, row: number): Point3D {
    const anchor = this.markers.get(solidLayer)?.pointOf(row) ?? topOf(solidLayer.solidAt(row));
    return this.lines.get(solidLayer)?.isThin
      ? anchor.add([0, -solidLayer.appearance.heights[row], 0])
      : anchor;
  }

  /** The centre lines of a solid, if they are drawn in place of its ribbon. */
  pathsOf({ owner, row }: FeatureSolid): readonly Point3D[][] | undefined {
    const lines = this.lines.get(owner);
    return lines?.isThin ? lines.paths[row] : undefined;
  }

  /** The markers of a solid's layer, if the solid is drawn as a marker. */
  markersOf({ owner }: FeatureSolid): Markers | undefined {
    return this.markers.get(owner);
  }

  solidAlong(ray: Ray3D, filter: (layer: SolidLayer) => boolean): SolidHit | undefined {
    const hits = [...this.markers].flatMap(([layer, markers]) => (filter(layer) && markers.along(ray)) || []);
    const isSolid = (layer: SolidLayer) => !this.markers.has(layer) && !this.lines.get(layer)?.isThin;
    const other = this.viewport.solidAlong(ray, (layer) => isSolid(layer) && filter(layer));
    return [...hits, ...(other ? [other] : [])].sort((a, b) => a.distance - b.distance).at(0);
  }

  /**
   * The solid that a pointer at a point of the viewport means: a label's, a marker under the pointer, a marker whose
   * top is within `reach` pixels, or else whatever is there. Where markers overlap, the more important layer wins.
   */
  pick(at: Point, reach: number): FeatureSolid | undefined {
    const labelWithin = (margin: number) =>
      this.viewport.drawnLabels.find(
        ({ box, solid }) => solid.footprint.kind !== 'area' && box.inflate(margin).contains(at),
      );
    const label = labelWithin(0);
    if (label) return label.solid;
    const ray = viewportRay(this.viewport, at);
    if (!ray) return undefined;
    const ground = this.solidAlong(ray, (layer) => !this.markers.has(layer));
    for (const solidLayer of this.solidLayers) {
      const hit = this.markers.get(solidLayer)?.along(ray);
      if (hit && hit.distance <= (ground?.distance ?? Infinity)) return hit.solid;
    }
    return (
      labelWithin(reach)?.solid ?? this.markerNear(at, reach) ?? this.lineNear(at, reach) ?? ground?.solid
    );
  }

  /** The pose that shows the whole map. */
  get wholePose(): Pose {
    const { position, lookDirection: look, upDirection: up } = this.wholeCamera;
    const pose = this.rig.poseAfter((camera) =>
      Object.assign(camera, { position, lookDirection: look, upDirection: up }),
    );
    return this.wholeCamera instanceof OrthographicCamera ? { ...pose, width: this.wholeCamera.width } : pose;
  }

  /** The pose that shows a solid from the present direction, in the middle of the view. */
  poseFor(solid: FeatureSolid): Pose {
    const { pose, isOrthographic } = this.rig;
    const view = this.viewport.viewRect;
    const { footprint, base, top } = solid;
    let [target, scale] = [topOf(solid), 0];
    if (footprint.point) {
      const wanted = NEIGHBOUR_PIXELS / this.gapAround(solid) / this.wholeScale;
      const zoom = clamp(wanted, POINT_ZOOM, MAX_POINT_ZOOM);
      scale = zoom * this.wholeScale;
      if (this.markersOf(solid))
        target = new Point3D(target.x, base + ((top - base) * LARGEST_MARKERS) / zoom / 2, target.z);
    } else {
      const extent = Math.max(
        footprint.span[1] - footprint.span[0],
        footprint.box[3] - footprint.box[1],
        top - base,
      );
      scale = Math.max(this.wholeScale, (AREA_SHARE * Math.min(view.width, view.height)) / extent);
    }
    const width = view.width / scale;
    const look = isOrthographic ? pose.look : pose.look.multiply(width / pose.width);
    return { position: target.subtract(look), look, up: pose.up, width };
  }

  /** Returns the models that stay as they are. A layer of plain points gets markers instead. */
  private withoutMarkers(solidLayer: SolidLayer): readonly GeometryModel3D[] {
    const { layer, footprints, cylinders, models } = solidLayer;
    if (footprints.shapes.length > 0 || layer.bevel || layer.image) return models;
    const markers = new Markers(solidLayer);
    this.markers.set(solidLayer, markers);
    // As scenery, the markers are not hit by the camera controls, which then zoom towards the ground.
    this.viewport.children.add(new ReferenceVisual3D(markers.models, true));
    // Points that are not drawn keep the markers in the extent that the camera is fitted to.
    const { xy } = footprints.places;
    const positions = [cylinders.bases, cylinders.tops].flatMap((levels) =>
      Array.from(levels, (level, i) => [xy[2 * i], level, -xy[2 * i + 1]]).flat(),
    );
    return [new GeometryModel3D(new PointGeometry3D({ positions }), new UnlitMaterial())];
  }

  /** The pixels for each unit of the map on the ground, in the middle of a camera's view. */
  private scaleOf(camera: MovableCamera, { width }: Size): number {
    if (camera instanceof OrthographicCamera) return width / camera.width;
    const { position, lookDirection: look, fieldOfView } = camera;
    const descent = -Vector3D.dotProduct(look.normalize(), [0, 1, 0]);
    // A view along the ground never meets it, and is measured at the camera's target.
    const distance = descent > 0.2 ? Math.abs(position.y - this.groundLevel) / descent : look.length;
    return width / (2 * distance * Math.tan(toRadians(fieldOfView) / 2));
  }

  /** Fits the whole map to a new size. A view that the user has moved keeps its middle, its direction and its scale. */
  private resize(size: Size): void {
    const [before, { camera }, whole] = [this.size, this.rig, this.wholeCamera];
    if (before?.equals(size)) return;
    const isWhole =
      !before ||
      (this.zoom < 1.001 &&
        camera.position.subtract(whole.position).length < 1e-6 * whole.lookDirection.length);
    const ratio = size.width / (before?.width ?? size.width);
    this.size = size;
    this.viewport.fit(whole, size.width / size.height);
    this.wholeScale = this.scaleOf(whole, size);
    if (isWhole) this.viewport.fit(camera, size.width / size.height);
    else if (camera instanceof OrthographicCamera) camera.width *= ratio;
    else {
      // The lens suits the new shape, and the camera moves so that the scale at its target stays.
      const { position, lookDirection: look, fieldOfView } = camera;
      camera.fieldOfView = (whole as typeof camera).fieldOfView;
      const factor =
        (ratio * Math.tan(toRadians(fieldOfView) / 2)) / Math.tan(toRadians(camera.fieldOfView) / 2);
      camera.lookDirection = look.multiply(factor);
      camera.position = position.add(look.multiply(1 - factor));
    }
    this.update();
  }

  private markerNear(at: Point, reach: number): FeatureSolid | undefined {
    const toViewport = viewRectMatrix(this.viewport.camera, this.viewport.viewRect);
    let [nearest, least]: [FeatureSolid | undefined, number] = [undefined, reach];
    for (const [solidLayer, markers] of this.markers) {
      for (let row = 0; toViewport && row < solidLayer.count; row++) {
        const { x, y, z } = toViewport.transform(markers.pointOf(row));
        if (Math.abs(x - at.x) > least || z < 0 || z > 1) continue;
        const distance = new Point(x, y).subtract(at).length;
        if (distance < least) [nearest, least] = [solidLayer.solidAt(row), distance];
      }
    }
    return nearest;
  }

  private lineNear(at: Point, reach: number): FeatureSolid | undefined {
    const toViewport = viewRectMatrix(this.viewport.camera, this.viewport.viewRect);
    return [...this.lines.values()]
      .flatMap((lines) => (lines.isThin && toViewport && lines.near(at, reach, toViewport)) || [])
      .at(-1);
  }

  /** The distance from a point to the nearest other point of its layer. */
  private gapAround({ owner, footprint: { middle } }: FeatureSolid): number {
    const { xy } = owner.footprints.places;
    let least = Infinity;
    for (let at = 0; at < xy.length; at += 2)
      least = Math.min(least, Math.hypot(xy[at] - middle[0], xy[at + 1] - middle[1]) || Infinity);
    return least;
  }
}
