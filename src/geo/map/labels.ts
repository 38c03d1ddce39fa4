// Chooses which features to label, and places the labels so that none overlaps another.
import { type Color, type Matrix3D, Point, Point3D, Rect } from '../../math/index.js';
import { abridged, LabelSpace } from '../../scales/label-space.js';
import type { Ray3D } from '../../scene/hit-testing/index.js';
import { viewRectMatrix } from '../../scene/viewport-matrix.js';
import type { Viewport3D } from '../../ui/core/viewport-3d.js';
import { viewportRay } from '../../ui/core/viewport-picking.js';
import { type Typeface, typefaceOf } from '../../paint/text/fonts.js';
import { widthOf } from '../../paint/text/measure.js';
import { cellOf, featureName, textOf } from '../layers/columns.js';
import { coveredArea } from '../../mesh/planar/rings.js';
import { isDark } from '../../scales/palettes.js';
import type { FeatureSolid, SolidHit, SolidLayer } from './solid-layers.js';

/** The font of every label. */
export const LABEL_FONT = { fontFamily: 'Segoe UI', fontWeight: 600 } as const;
const LINE_HEIGHT = 1.33;
const LONGEST_TEXT = 40;
const [AREA_SIZE, POINT_SIZE] = [11, 13];
/** Unless labels are asked for, a layer with more areas than this has no labels in the whole view. */
const MAX_AREAS = 400;
/** Unless labels are asked for, only this many points are labelled in the whole view. */
const MAX_POINTS = 16;
/** No picture has room for more labels than this, so the rest are not tried. */
const MAX_TRIED = 3000;
/** From this zoom on, every layer may have labels. */
const DETAIL_ZOOM = 1.5;
/** Points that no value ranks are labelled once no more than this many are in view. */
const MAX_UNRANKED = 200;
/** From this zoom on, points are labelled even behind their neighbours, and points at one spot get a stack of labels. */
const CLOSE_ZOOM = 6;
/** The side of the square that the labels of later layers leave clear around a labelled marker's top. */
const MARKER_SIDE = 8;

/** A feature's label, with its place in one picture. */
export interface PlacedLabel {
  readonly text: string;
  readonly solid: FeatureSolid;
  /** The colours of the letters and of the halo around them. */
  readonly colors: readonly [letters: string, halo: string];
  /** The label's rectangle in the viewport. */
  readonly box: Rect;
  readonly fontSize: number;
}

/** A map as it is shown. In the HTML page, markers change their size with the zoom. */
export interface MapView {
  /** How many times larger the map is than when the whole of it fits. */
  readonly zoom: number;
  /** The parts of the viewport that something else covers. */
  readonly covered: readonly Rect[];
  /** The point on a row's top where its label goes. */
  anchorOf(solidLayer: SolidLayer, row: number): Point3D;
  solidAlong(ray: Ray3D, filter: (layer: SolidLayer) => boolean): SolidHit | undefined;
}

/** The typeface that labels are measured and drawn with. */
export const labelTypeface = (): Typeface => typefaceOf(LABEL_FONT.fontFamily, LABEL_FONT.fontWeight, false);

/** The label of a point or a line floats over the map, and an area's lies on its top. */
function labelColorsOf(
  { footprint, color }: FeatureSolid,
  isDraped: boolean,
  background: Color,
): PlacedLabel['colors'] {
  if (footprint.kind !== 'area' || isDraped)
    return isDark(background) ? ['#FFFFFF', '#101820'] : ['#1B2430', '#FFFFFF'];
  return [isDark(color) ? '#FFFFFF' : '#26323F', `#${String(color).slice(3)}`];
}

/** The middle of a solid's top. */
export function topOf({ footprint: { middle }, top }: FeatureSolid): Point3D {
  return new Point3D(middle[0], top, -middle[1]);
}

/** What a row is called: the text in the layer's column of labels, or else the feature's name. */
export function nameAt({ layer: { labels }, features }: SolidLayer, row: number): string {
  const name =
    typeof labels === 'string' ? textOf(cellOf(features[row], labels)) : featureName(features[row]);
  return name.replace(/\s+/g, ' ');
}

const isPoints = (solidLayer: SolidLayer): boolean => solidLayer.kindAt(0) === 'point';

/** Whether labels would help in the whole view: the layer has few features, or values that single some points out. */
function isWorthLabelling(solidLayer: SolidLayer): boolean {
  const { count, appearance } = solidLayer;
  return isPoints(solidLayer)
    ? count <= MAX_POINTS || appearance.measure !== undefined
    : count > 1 && count <= MAX_AREAS;
}

/** Layers in order of importance: notable points, then areas and lines, then other points. Upper layers win ties. */
export function byImportance(solidLayers: readonly SolidLayer[]): SolidLayer[] {
  const rankOf = (solidLayer: SolidLayer) =>
    !isPoints(solidLayer) ? 1 : solidLayer.layer.labels || isWorthLabelling(solidLayer) ? 0 : 2;
  return solidLayers.toReversed().sort((a, b) => rankOf(a) - rankOf(b));
}

/** The `count` rows with the largest values or areas, largest first. Only those above a threshold are sorted. */
function largestRows(solidLayer: SolidLayer, count: number): number[] {
  const areaAt = (row: number) =>
    solidLayer.kindAt(row) === 'point' ? 0 : coveredArea(solidLayer.solidAt(row).footprint.polygons.flat());
  const values = solidLayer.appearance.measure?.values;
  const weights = new Float64Array(solidLayer.count).map((_, row) => (values?.[row] ?? areaAt(row)) || 0);
  const least = weights.toSorted()[Math.max(weights.length - count, 0)];
  const rows: number[] = [];
  let ties = 0;
  weights.forEach((weight, row) => {
    if (weight > least || (weight === least && ties++ < count)) rows.push(row);
  });
  return rows.sort((a, b) => weights[b] - weights[a]).slice(0, count);
}

/** The rectangles that a point's label could take, best first. */
function boxesAround({ x, y }: Point, width: number, fontSize: number, stacked: number): Rect[] {
  const [height, gap] = [LINE_HEIGHT * fontSize, fontSize / 2];
  return [
    new Rect(x - width / 2, y - height - gap / 2, width, height),
    new Rect(x + gap, y - height / 2, width, height),
    new Rect(x - gap - width, y - height / 2, width, height),
    ...Array.from(
      { length: stacked },
      (_, i) => new Rect(x - width / 2, y + gap + i * (height + gap), width, height),
    ),
  ];
}

/** The pixels between the west and east ends of a solid's largest part. */
function widthInView({ footprint: { span, box }, top }: FeatureSolid, toViewport: Matrix3D): number {
  const [west, east] = span.map((x) => toViewport.transform(new Point3D(x, top, -(box[1] + box[3]) / 2)));
  return Math.hypot(east.x - west.x, east.y - west.y);
}

/** The first of the rows whose anchors are inside a rectangle of the viewport. */
function anchorsInView(
  solidLayer: SolidLayer,
  rows: readonly number[],
  view: MapView,
  toViewport: Matrix3D,
  { left, top, right, bottom }: Rect,
): { row: number; anchor: Point3D; at: Point }[] {
  const found = [];
  for (const row of rows) {
    // Finding the middle of an area is slow, so among many areas those too narrow for a name are passed over first.
    const mustFit =
      !solidLayer.layer.labels && solidLayer.count > MAX_AREAS && solidLayer.kindAt(row) !== 'point';
    if (mustFit && widthInView(solidLayer.solidAt(row), toViewport) < 3 * AREA_SIZE) continue;
    const anchor = view.anchorOf(solidLayer, row);
    const { x, y, z } = toViewport.transform(anchor);
    const isInView = z >= 0 && z <= 1 && x >= left && x <= right && y >= top && y <= bottom;
    if (isInView && found.push({ row, anchor, at: new Point(x, y) }) === MAX_TRIED) break;
  }
  return found;
}

/** Places a map's labels greedily, in order of importance. It skips any that is hidden or has no room. */
export class Labeller {
  private readonly solidLayers: readonly SolidLayer[];
  /** The layer that is labelled in the whole view without being asked for. */
  private readonly mainLayer: SolidLayer | undefined;
  private readonly rankedRows = new Map<SolidLayer, readonly number[]>();

  constructor(
    solidLayers: readonly SolidLayer[],
    private readonly background: Color,
  ) {
    this.solidLayers = byImportance(solidLayers);
    // The names of the ground would distract from what stands on it, so only points or the top layer qualify.
    this.mainLayer = this.solidLayers.find(
      (each) => isWorthLabelling(each) && (isPoints(each) || each === solidLayers.at(-1)),
    );
  }

  /** The labels for a viewport that has been laid out. */
  place(viewport: Viewport3D, view: MapView): PlacedLabel[] {
    const space = new LabelSpace(viewport.viewRect);
    for (const box of view.covered) space.take(box);
    return this.solidLayers
      .filter((each) => each.layer.labels ?? (each === this.mainLayer || view.zoom >= DETAIL_ZOOM))
      .flatMap((solidLayer) => this.placeLayer(solidLayer, viewport, view, space));
  }

  /** A still picture tries only a layer's first rows, and so need not sort a million. */
  private rowsOf(solidLayer: SolidLayer, { zoom }: MapView): readonly number[] {
    const count = Math.min(solidLayer.count, zoom > 1 ? Infinity : MAX_TRIED);
    const known = this.rankedRows.get(solidLayer);
    const rows = known && known.length >= count ? known : largestRows(solidLayer, count);
    this.rankedRows.set(solidLayer, rows);
    return rows;
  }

  private placeLayer(
    solidLayer: SolidLayer,
    viewport: Viewport3D,
    view: MapView,
    space: LabelSpace,
  ): PlacedLabel[] {
    const { viewRect, camera } = viewport;
    const { zoom } = view;
    const toViewport = viewRectMatrix(camera, viewRect);
    if (!toViewport) return [];
    const inView = anchorsInView(solidLayer, this.rowsOf(solidLayer, view), view, toViewport, viewRect);
    const isAsked = Boolean(solidLayer.layer.labels);
    const isMinor = !isAsked && isPoints(solidLayer) && !isWorthLabelling(solidLayer);
    if (isMinor && inView.length > MAX_UNRANKED) return [];
    // Labels that nobody asked for are few and far apart in the whole view, and get denser as the view closes in.
    const pointGaps = isAsked ? [3, 0] : isMinor ? [8, 4] : [Math.max(4, 22 / zoom), Math.max(2, 26 / zoom)];
    const maxPoints = isAsked ? Infinity : MAX_POINTS * zoom ** 2;
    const placed: PlacedLabel[] = [];
    const spots: Point[] = [];
    for (const { row, anchor, at } of inView) {
      const isPoint = solidLayer.kindAt(row) === 'point';
      const name = isPoint && spots.length >= maxPoints ? '' : nameAt(solidLayer, row);
      if (!name) continue;
      const text = abridged(name, LONGEST_TEXT);
      const solid = solidLayer.solidAt(row);
      const fontSize = isPoint && !isMinor ? POINT_SIZE : AREA_SIZE;
      const [width, height] = [widthOf(labelTypeface(), text) * fontSize, LINE_HEIGHT * fontSize];
      if (!isPoint && !isAsked && width > widthInView(solid, toViewport)) continue;
      const stacked =
        zoom < CLOSE_ZOOM
          ? 0
          : 1 + spots.filter(({ x, y }) => Math.hypot(x - at.x, y - at.y) < MARKER_SIDE).length;
      const box = isPoint
        ? space.find(boxesAround(at, width, fontSize, stacked), pointGaps[0], pointGaps[1])
        : space.find([new Rect(at.x - width / 2, at.y - height / 2, width, height)], 3, 0);
      const ray = box && viewportRay(viewport, at);
      if (!ray) continue;
      // The markers of another layer hide no label, and a point's own neighbours hide it only from afar.
      const hit = view.solidAlong(
        ray,
        (other) => !isPoints(other) || (other === solidLayer && zoom < CLOSE_ZOOM),
      );
      if (hit && hit.solid !== solid && ray.pointAt(hit.distance).y > anchor.y * (1 + 1e-6)) continue;
      space.take(box);
      const colors = labelColorsOf(solid, solidLayer.layer.image !== undefined, this.background);
      placed.push({ text, solid, colors, box, fontSize });
      if (isPoint) spots.push(at);
    }
    for (const { x, y } of spots) space.take(new Rect(x, y, 0, 0).inflate(MARKER_SIDE / 2));
    return placed;
  }
}
