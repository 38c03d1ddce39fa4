import { InputError } from '../../diagnostics/index.js';
import { Color } from '../../math/index.js';
import { checkOptions } from '../../pipeline/options.js';
import { columnsOf, findColumn, unknownColumn } from '../layers/columns.js';
import { withFullerEditions } from '../layers/editions.js';
import { layerName, pathsOf } from '../layers/layer.js';
import { lengthOf } from '../layers/lengths.js';
import { type LayerStyle, type MapLayer, STYLE_OPTIONS } from './options.js';

/** Picks out the style options that have a value. */
export function styleIn(holder: LayerStyle): LayerStyle {
  return Object.fromEntries(
    Object.entries(holder).filter(
      ([name, value]) => value !== undefined && Object.hasOwn(STYLE_OPTIONS, name),
    ),
  );
}

/** For each option that can name a column, the options that apply to the same layer as that column. */
const RELATED_OPTIONS = {
  height: ['maxHeight', 'base', 'heightUnit'],
  color: ['colorScale', 'classes', 'palette'],
  labels: [],
} as const;

function isColor(text: string): boolean {
  try {
    return Color.from(text) instanceof Color;
  } catch {
    return false;
  }
}

/** Checks a layer's style, gives its column names the layer's own spelling, and parses a `color` that is not a column. */
function resolved(layer: MapLayer, known: readonly string[]): MapLayer {
  const columns = columnsOf(layer);
  const column = (written: string): string => {
    const found = findColumn(columns, written);
    if (found === undefined) throw unknownColumn(written, known, layerName(layer));
    return found;
  };
  const { height, base, heightUnit, maxHeight, width, color, labels } = checkOptions(
    styleIn(layer),
    STYLE_OPTIONS,
  );
  const isFixedColor = typeof color === 'string' && !findColumn(columns, color) && isColor(color);
  if (layer.classes !== undefined && (isFixedColor || typeof (color ?? height) !== 'string'))
    throw new InputError(`--classes needs a column of numbers to colour ${layerName(layer)} by`, {
      wayOut: 'Name the column with --color or --height.',
    });
  if (base !== undefined && height === undefined)
    throw new InputError('--base needs --height, which gives the level of the top');
  if (heightUnit && height === undefined && typeof width !== 'string')
    throw new InputError('--height-unit needs --height');
  if ((heightUnit ?? base) !== undefined && maxHeight !== undefined)
    throw new InputError('--max-height cannot be used with true heights', {
      wayOut: 'Leave it out, or leave out --height-unit and --base.',
    });
  return {
    ...layer,
    base: typeof base === 'string' ? column(base) : base,
    width: typeof width === 'string' && !(lengthOf(width, 'm') > 0) ? column(width) : width,
    height: typeof height === 'string' ? column(height) : height,
    color: isFixedColor ? Color.from(color) : typeof color === 'string' ? column(color) : color,
    labels: typeof labels === 'string' ? column(labels) : labels,
  };
}

/** Applies each style option of the map to the layer that the option is meant for. */
export function styledLayers(layers: readonly MapLayer[], options: LayerStyle): MapLayer[] {
  const style = styleIn({
    ...options,
    heightUnit: options.heightUnit ?? (options.base === undefined ? undefined : 'm'),
  });
  const columns = layers.map(columnsOf);
  const targets = new Map(Object.keys(style).map((name) => [name, layers.length - 1]));
  for (const [name, companions] of Object.entries(RELATED_OPTIONS)) {
    const written =
      style[name as keyof typeof RELATED_OPTIONS] ?? (name === 'color' ? style.height : undefined);
    const owner =
      typeof written === 'string' ? columns.findLastIndex((each) => findColumn(each, written)) : -1;
    if (owner >= 0) for (const each of [name, ...companions]) targets.set(each, owner);
  }
  const { height, base, heightUnit, width } = style;
  const has = (i: number, column: unknown) =>
    typeof column === 'string' && Boolean(findColumn(columns[i], column));
  const hasLines = ({ features }: MapLayer) => features.some(({ geometry }) => pathsOf(geometry).length > 0);
  if (width !== undefined) {
    const named = layers.findLastIndex((layer, i) => has(i, width) && hasLines(layer));
    targets.set('width', named < 0 ? layers.findLastIndex(hasLines) : named);
    if (targets.get('width') === -1)
      throw new InputError('--width is the width of lines, and no layer has any');
    if (height === undefined && named >= 0) targets.set('heightUnit', named);
  }
  const lastWithBase = layers.findLastIndex((_, i) => has(i, base) && has(i, height));
  if (lastWithBase >= 0) targets.set('base', lastWithBase);
  // True heights share one scale, so they apply to every layer that has them, such as a layer for each floor.
  const isShared = (name: string, i: number) =>
    heightUnit !== undefined &&
    has(i, height) &&
    (name === 'height' || name === 'heightUnit' || (name === 'base' && has(i, base)));
  return layers.map((layer, i) => {
    const own = Object.entries(style).filter(
      ([name, value]) => value === false || targets.get(name) === i || isShared(name, i),
    );
    const styled = resolved({ ...layer, ...Object.fromEntries(own) }, columns.flat());
    const shown = [styled.color, styled.height].filter((column) => typeof column === 'string');
    return withFullerEditions(styled, shown);
  });
}
