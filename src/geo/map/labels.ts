// Chooses which features to label, and places the labels so that none overlaps another.
import { type Color, Point, Point3D, Rect } from '../../math/index.js';
import type { Viewport3D } from '../../ui/core/viewport-3d.js';
import { viewportPoint, viewportRay } from '../../ui/core/viewport-picking.js';
import { type Typeface, typefaceOf } from '../../paint/text/fonts.js';
import { widthOf } from '../../paint/text/measure.js';
import { cellOf, featureName, textOf } from '../layers/columns.js';
import { coveredArea } from '../solids/rings.js';
import { isDark } from '../../scales/palettes.js';
import type { MapViewport } from './map-viewport.js';
import type { FeatureSolid, SolidLayer } from './solid-layers.js';

/** The font of every label. */
export const LABEL_FONT = { fontFamily: 'Segoe UI', fontWeight: 600 } as const;
const LINE_HEIGHT = 1.33;
const LONGEST_TEXT = 40;
const [AREA_SIZE, POINT_SIZE] = [11, 13];
/** Unless labels are asked for, a layer with more areas than this has no labels. */
const MAX_AREAS = 400;
/** Unless labels are asked for, only this many points are labelled. */
const MAX_POINTS = 16;
/** No picture has room for more labels than this, so the rest are not tried. */
const MAX_TRIED = 3000;

/** A feature's label, before it is placed. */
export interface Label {
  readonly text: string;
  readonly solid: FeatureSolid;
  /** The label is shown only if it is no wider than its area. */
  readonly mustFit: boolean;
  /** The colours of the letters and of the halo around them. */
  readonly colors: readonly [letters: string, halo: string];
}

/** A label with its place in one picture. */
export interface PlacedLabel extends Label {
  /** The label's rectangle in the viewport. */
  readonly box: Rect;
  readonly fontSize: number;
}

/** The typeface that labels are measured and drawn with. */
export const labelTypeface = (): Typeface => typefaceOf(LABEL_FONT.fontFamily, LABEL_FONT.fontWeight, false);

/** A point's label floats over the map, and an area's lies on its top. */
function labelColorsOf(
  { footprint, color }: FeatureSolid,
  isDraped: boolean,
  background: Color,
): Label['colors'] {
  if (footprint.point || isDraped)
    return isDark(background) ? ['#FFFFFF', '#101820'] : ['#1B2430', '#FFFFFF'];
  return [isDark(color) ? '#FFFFFF' : '#26323F', `#${String(color).slice(3)}`];
}

/** The rows with the largest weights, largest first. Of a million rows, only those above a threshold are sorted. */
function heaviestRows(weights: Float64Array): number[] {
  const least = weights.toSorted()[Math.max(weights.length - MAX_TRIED, 0)];
  const rows: number[] = [];
  let ties = 0;
  weights.forEach((weight, row) => {
    if (weight > least || (weight === least && ties++ < MAX_TRIED)) rows.push(row);
  });
  return rows.sort((a, b) => weights[b] - weights[a]).slice(0, MAX_TRIED);
}

function labelsIn(solidLayer: SolidLayer, isTop: boolean, background: Color): Label[] {
  const { layer, appearance, count, features } = solidLayer;
  const { labels } = layer;
  const isPoints = solidLayer.kindAt(0) === 'point';
  const isUseful = isPoints ? count <= MAX_POINTS || appearance.measure : count > 1 && count <= MAX_AREAS;
  if (!(labels ?? (isTop && isUseful))) return [];
  const areaAt = (row: number) =>
    solidLayer.kindAt(row) === 'point' ? 0 : coveredArea(solidLayer.solidAt(row).footprint.polygons.flat());
  const weights = new Float64Array(count).map(
    (_, row) => (appearance.measure?.values[row] ?? areaAt(row)) || 0,
  );
  return heaviestRows(weights)
    .map((row) => {
      const [feature, solid] = [features[row], solidLayer.solidAt(row)];
      const text = (
        typeof labels === 'string' ? textOf(cellOf(feature, labels)) : featureName(feature)
      ).replace(/\s+/g, ' ');
      return {
        text: text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text,
        solid,
        mustFit: !labels,
        colors: labelColorsOf(solid, layer.image !== undefined, background),
      };
    })
    .filter(({ text }) => text);
}

/** All the labels, most important first: upper layers, and within a layer the larger values or areas. */
export function labelsOf(solidLayers: readonly SolidLayer[], background: Color): Label[] {
  return solidLayers.toReversed().flatMap((solidLayer, i) => labelsIn(solidLayer, i === 0, background));
}

/** The rectangles that a label could take, best first. */
function boxesFor(
  { text, solid, mustFit }: Label,
  at: Point,
  fontSize: number,
  viewport: Viewport3D,
): Rect[] {
  const [width, height] = [widthOf(labelTypeface(), text) * fontSize, LINE_HEIGHT * fontSize];
  const { point, middle } = solid.footprint;
  if (point) {
    const gap = fontSize / 2;
    return [
      new Rect(at.x - width / 2, at.y - height - gap / 2, width, height),
      new Rect(at.x + gap, at.y - height / 2, width, height),
      new Rect(at.x - gap - width, at.y - height / 2, width, height),
    ];
  }
  const [west, east] = solid.footprint.span.map((x) => viewportPoint(viewport, [x, solid.top, -middle[1]]));
  const room = west && east ? Math.hypot(east.x - west.x, east.y - west.y) : 0;
  return mustFit && width > room ? [] : [new Rect(at.x - width / 2, at.y - height / 2, width, height)];
}

function isClearOf(placed: readonly PlacedLabel[], { x, y, right, bottom }: Rect): boolean {
  return placed.every(({ box }) => box.x > right || box.right < x || box.y > bottom || box.bottom < y);
}

/** Places labels greedily in order, and skips any that is hidden, leaves the viewport or overlaps an earlier label. */
export function placeLabels(labels: readonly Label[], viewport: MapViewport): PlacedLabel[] {
  const { viewRect } = viewport;
  const placed: PlacedLabel[] = [];
  let points = 0;
  for (const label of labels) {
    const { footprint, top } = label.solid;
    if (footprint.point && label.mustFit && points === MAX_POINTS) continue;
    const anchor = new Point3D(footprint.middle[0], top, -footprint.middle[1]);
    const seen = viewportPoint(viewport, anchor);
    if (!seen || seen.z < 0 || seen.z > 1) continue;
    const at = new Point(seen.x, seen.y);
    const fontSize = footprint.point ? POINT_SIZE : AREA_SIZE;
    const gap: [number, number] = footprint.point && label.mustFit ? [22, 26] : [3, 0];
    const box = boxesFor(label, at, fontSize, viewport).find(
      (each) => viewRect.union(each).equals(viewRect) && isClearOf(placed, each.inflate(...gap)),
    );
    const ray = box && viewportRay(viewport, at);
    if (!ray) continue;
    const hit = viewport.solidAlong(ray);
    if (hit && hit.solid !== label.solid && ray.pointAt(hit.distance).y > top * (1 + 1e-6)) continue;
    placed.push({ ...label, box, fontSize });
    if (footprint.point) points++;
  }
  return placed;
}
