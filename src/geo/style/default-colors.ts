// Chooses colours for the layers that have none, so that no layer can be mistaken for another or for a value.
import { Color } from '../../math/index.js';
import { colorsOf, sampleColors } from '../../scales/palettes.js';
import { sampleOf } from '../../scales/amounts.js';
import { NO_VALUE_COLOR } from './color-scale.js';
import type { MapLayer } from './options.js';

/** The lowest layer has cool colours, and layers that stand on it start with warm ones. */
const PALETTES = ['lake', 'sunset', 'forest', 'Purples', 'ember'];
/** The colours that a plain layer may take, with the best first. Beside values, the neutral ones come first. */
const AREA_COLORS = ['#E0DDD6', '#8F8A82', '#D9C3E0', '#C9A77C', '#B5D2CF'];
const POINT_COLORS = ['#E9765B', '#35507A', '#12A594', '#D6338F', '#E0B000', '#3A3F47'];
const LINE_COLORS = ['#35507A', '#C8452F', '#12A594', '#D6338F', '#E0B000', '#3A3F47'];
const NEUTRAL_COLORS = ['#5E6F80', '#2A2E34', '#FFFFFF'];
/** Colours that are this far apart in sRGB bytes are easily told apart. Small marks need more difference than areas. */
const [AREA_DISTANCE, MARK_DISTANCE] = [28, 55];
const PALETTE_SAMPLES = 17;

const isColoredByColumn = ({ color, height, image }: MapLayer): boolean =>
  typeof (color ?? (image ? undefined : height)) === 'string';

/** What the layer's features are, or undefined if they are of several kinds. */
function kindOf({ features }: MapLayer): string | undefined {
  const kinds = new Set(
    sampleOf(features).flatMap(({ geometry }) => geometry?.type.replace('Multi', '') ?? []),
  );
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

/** The first candidate that is far enough from every used colour, or else the farthest. */
function distinctColor(candidates: readonly string[], used: readonly Color[], enough: number): Color {
  const colors = colorsOf(candidates);
  const distances = colors.map(({ r, g, b }) =>
    Math.min(enough, ...used.map((other) => Math.hypot(r - other.r, g - other.g, b - other.b))),
  );
  return colors[distances.indexOf(Math.max(...distances))];
}

/** Gives each layer that a column colours its own `usualPalette`, and each plain layer a colour that is in no palette. */
export function withDefaultColors(layers: readonly MapLayer[]): MapLayer[] {
  const colored = layers.filter(isColoredByColumn);
  const first = Number(colored[0] !== layers[0]);
  const usualPalettes = new Map(colored.map((layer, i) => [layer, PALETTES[(first + i) % PALETTES.length]]));
  const used = [
    NO_VALUE_COLOR,
    ...[...usualPalettes].flatMap(([{ palette }, usual]) => sampleColors(palette ?? usual, PALETTE_SAMPLES)),
    ...layers.flatMap(({ color }) => (color instanceof Color ? color : [])),
  ];
  const hasColoredAreas = colored.some(
    (layer) => kindOf(layer) !== 'Point' && kindOf(layer) !== 'LineString',
  );
  return layers.map((layer, i) => {
    if (usualPalettes.has(layer)) return { ...layer, usualPalette: usualPalettes.get(layer) };
    const kind = kindOf(layer);
    if (layers.length === 1 || !kind || layer.color || layer.image) return layer;
    // The lowest areas and the top ones keep their usual, brighter colours if no values could be confused with those.
    const isOuter = i === 0 ? !hasColoredAreas : i === layers.length - 1 && colored.length === 0;
    if (kind === 'Polygon' && (isOuter || layer.palette)) return layer;
    const markColors = [
      ...(colored.length > 0 ? NEUTRAL_COLORS : []),
      ...(kind === 'Point' ? POINT_COLORS : LINE_COLORS),
    ];
    const color =
      kind === 'Polygon'
        ? distinctColor(AREA_COLORS, used, AREA_DISTANCE)
        : distinctColor(markColors, used, MARK_DISTANCE);
    used.push(color);
    return { ...layer, color };
  });
}
