// A page that builds the map again from its features, so that it can be turned and asked.
import { Color } from '../../math/index.js';
import { cellOf, columnsOf, textOf } from '../layers/columns.js';
import { featureOf, movedFeature } from '../layers/layer.js';
import type { SolidMap } from '../map/solid-map.js';
import { type MapLayer, type MapOptions, STYLE_OPTIONS } from '../style/options.js';
import { colorsOf } from '../style/palettes.js';
import { styleIn } from '../style/styled-layers.js';

/** What the page holds. Images are data URLs. */
export interface PageData {
  readonly layers: readonly (Omit<MapLayer, 'image'> & { readonly image?: string })[];
  readonly options: MapOptions;
}

/** The page has only the columns that it shows on hover: those that the style uses, and the first others. */
const MOST_COLUMNS = 12;
/** A centimetre, in degrees. */
const DECIMALS = 7;

const STYLE = `
html,body{height:100%;margin:0;overflow:hidden}
viewport-3d{height:100%;aspect-ratio:auto}
#details{position:fixed;max-width:22em;padding:.6em .8em;border-radius:6px;pointer-events:none;overflow-wrap:anywhere;
font:13px/1.45 system-ui,sans-serif;color:#f4f6f8;background:#1f2a37ee;box-shadow:0 4px 14px #0004}
#details dl{display:grid;grid-template-columns:auto auto;gap:0 1em;margin:0}
#details dt{color:#aab4c0}
#details dd{margin:0}`;

function pageLayer(layer: MapLayer, image: string | undefined): PageData['layers'][number] {
  const { height, color, labels, isPlanar, credit, title, palette } = layer;
  const used = [height, color, labels].filter((column) => typeof column === 'string');
  const columns = [...new Set([...columnsOf(layer).slice(0, MOST_COLUMNS), ...used])];
  const round = (point: number[]) =>
    isPlanar ? point : point.slice(0, 2).map((part) => Number(part.toFixed(DECIMALS)));
  const features = layer.features.map((feature) =>
    featureOf(
      movedFeature(feature, round).geometry,
      Object.fromEntries(columns.map((column) => [column, textOf(cellOf(feature, column))])),
    ),
  );
  return {
    ...styleIn(layer),
    palette: palette && colorsOf(palette),
    image,
    isPlanar,
    credit,
    title,
    features,
  };
}

/** `script` is the bundle of web/map-page.ts, and `images` has a data URL for each layer with an image. */
export function htmlOf({ parts }: SolidMap, script: string, images: readonly (string | undefined)[]): string {
  const options = Object.fromEntries(
    Object.entries(parts.options).filter(([name]) => !Object.hasOwn(STYLE_OPTIONS, name)),
  );
  const data: PageData = { options, layers: parts.layers.map((layer, i) => pageLayer(layer, images[i])) };
  // With no "<" in it, nothing in the data can end its element.
  const json = JSON.stringify(data, (_, value: unknown) =>
    value instanceof Color ? String(value) : value,
  ).replaceAll('<', '\\u003c');
  const title = (parts.captions.title || 'Map').replace(
    /[&<>"]/g,
    (character) => `&#${character.charCodeAt(0)};`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<viewport-3d controls alt="${title}"></viewport-3d>
<div id="details" role="tooltip" hidden></div>
<script id="map" type="application/json">${json}</script>
<script>${script.replaceAll('<!--', '\\x3C!--')}</script>
</html>
`;
}
