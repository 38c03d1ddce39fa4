// Chooses colours for the layers that have none, so that no layer can be mistaken for another or for a value.
import { Color } from '../../math/index.js';
import { colorsOf, sampleColors } from '../../scales/palettes.js';
import { NO_VALUE_COLOR } from './color-scale.js';
import type { MapLayer } from './options.js';

/** The lowest layer has cool colours, and layers that stand on it start with warm ones. */
const PALETTES = ['lake', 'sunset', 'forest', 'Purples', 'ember'];
/** The colours that plain layers may take beside coloured ones, with the most neutral first. */
const AREA_COLORS = ['#E0DDD6', '#8F8A82', '#B5D2CF', '#D9C3E0', '#C9A77C'];
const MARKER_COLORS = ['#3A3F47', '#FFFFFF', '#12A594', '#D6338F', '#F08C1E', '#2F6FDE'];
/** Colours that are this far apart in sRGB bytes are easily told apart. */
const [AREA_DISTANCE, MARKER_DISTANCE] = [28, 55];
const PALETTE_SAMPLES = 17;

const isColoredByColumn = ({ color, height, image }: MapLayer): boolean =>
  typeof (color ?? (image ? undefined : height)) === 'string';

const hasAreas = ({ features }: MapLayer): boolean => /Polygon/.test(features[0].geometry?.type ?? '');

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
  return layers.map((layer, i) => {
    if (usualPalettes.has(layer)) return { ...layer, usualPalette: usualPalettes.get(layer) };
    const isArea = hasAreas(layer);
    // With no values on the map, the lowest layer and the top one keep the brighter colours that they have alone.
    const isApart = colored.length === 0 && (i === 0 || i === layers.length - 1);
    if (isApart || layer.color || layer.image || (layer.palette && isArea)) return layer;
    const color = isArea
      ? distinctColor(AREA_COLORS, used, AREA_DISTANCE)
      : distinctColor(MARKER_COLORS, used, MARKER_DISTANCE);
    used.push(color);
    return { ...layer, color };
  });
}
