import { Color } from '../../math/index.js';
import { checkOptions } from '../../pipeline/options.js';
import { columnsOf, findColumn, unknownColumn } from '../layers/columns.js';
import { layerName } from '../layers/layer.js';
import { type LayerStyle, type MapLayer, STYLE_OPTIONS } from './options.js';

/** Only the options that are a style's, and have a value. */
export function styleIn(holder: LayerStyle): LayerStyle {
  return Object.fromEntries(
    Object.entries(holder).filter(
      ([name, value]) => value !== undefined && Object.hasOwn(STYLE_OPTIONS, name),
    ),
  );
}

/** What belongs with a column, and so goes to the same layer. */
const COMPANIONS = { height: ['maxHeight'], color: ['colorScale', 'palette'], labels: [] } as const;

function isColor(text: string): boolean {
  try {
    return Color.from(text) instanceof Color;
  } catch {
    return false;
  }
}

/** Column names become the layer's own spelling, and any other `color` a Color. */
function resolved(layer: MapLayer, known: readonly string[]): MapLayer {
  const columns = columnsOf(layer);
  const column = (written: string): string => {
    const found = findColumn(columns, written);
    if (found === undefined) throw unknownColumn(written, known, layerName(layer));
    return found;
  };
  const { height, color, labels } = checkOptions(styleIn(layer), STYLE_OPTIONS);
  const isPaint = typeof color === 'string' && !findColumn(columns, color) && isColor(color);
  return {
    ...layer,
    height: typeof height === 'string' ? column(height) : height,
    color: isPaint ? Color.from(color) : typeof color === 'string' ? column(color) : color,
    labels: typeof labels === 'string' ? column(labels) : labels,
  };
}

/** The layers, with the map's own style shared out among them. */
export function styledLayers(layers: readonly MapLayer[], options: LayerStyle): MapLayer[] {
  const style = styleIn(options);
  const columns = layers.map(columnsOf);
  const targets = new Map(Object.keys(style).map((name) => [name, layers.length - 1]));
  for (const [name, companions] of Object.entries(COMPANIONS)) {
    const written = style[name as keyof typeof COMPANIONS] ?? (name === 'color' ? style.height : undefined);
    const owner =
      typeof written === 'string' ? columns.findLastIndex((each) => findColumn(each, written)) : -1;
    if (owner >= 0) for (const each of [name, ...companions]) targets.set(each, owner);
  }
  return layers.map((layer, i) => {
    const own = Object.entries(style).filter(([name, value]) => value === false || targets.get(name) === i);
    return resolved({ ...layer, ...Object.fromEntries(own) }, columns.flat());
  });
}
