// Writes an HTML page that rebuilds the map from its features, so that the reader can orbit it and hover for details.
import { Color } from '../../math/index.js';
import { cellOf, columnsOf, textOf } from '../layers/columns.js';
import { featureOf, movedFeature } from '../layers/layer.js';
import { withoutCodes } from '../layers/no-data.js';
import { captionOf } from '../map/captions.js';
import type { SolidMap } from '../map/solid-map.js';
import { unitIn } from '../read/units.js';
import { type MapLayer, type MapOptions, STYLE_OPTIONS } from '../style/options.js';

import { styleIn } from '../style/styled-layers.js';

/** The data that the page embeds. Images are data URLs. */
export interface PageData {
  readonly layers: readonly (Omit<MapLayer, 'image'> & { readonly image?: string })[];
  readonly options: MapOptions;
}

/** The page embeds, and shows on hover, this many of a layer's first columns besides the columns that the style uses. */
const MAX_COLUMNS = 12;
/** Seven decimals of a degree are about a centimetre. */
const DECIMALS = 7;

const STYLE = `
html,body{height:100%;margin:0;overflow:hidden}
viewport-3d{height:100%;aspect-ratio:auto}
#details{position:fixed;max-width:22em;padding:.6em .8em;border-radius:6px;pointer-events:none;overflow-wrap:anywhere;
font:13px/1.45 system-ui,sans-serif;color:#f4f6f8;background:#1f2a37ee;box-shadow:0 4px 14px #0004}
#details dl{display:grid;grid-template-columns:auto auto;gap:0 1em;margin:0}
#details dt{color:#aab4c0}
#details dd{margin:0}`;

function pageLayer(layer: MapLayer, index: number, image: string | undefined): PageData['layers'][number] {
  const { height, color, labels, isPlanar, credit, title } = layer;
  const used = [height, color, labels].filter((column) => typeof column === 'string');
  const columns = [...new Set([...columnsOf(layer).slice(0, MAX_COLUMNS), ...used])];
  const round = (point: number[]) =>
    isPlanar ? point : point.slice(0, 2).map((part) => Number(part.toFixed(DECIMALS)));
  const cells = columns.map((column) => {
    const texts = layer.features.map((feature) => textOf(cellOf(feature, column)));
    return column === height || column === color ? withoutCodes(texts, layer.missing) : texts;
  });
  const features = layer.features.map((feature, row) =>
    featureOf(
      movedFeature(feature, round).geometry,
      Object.fromEntries(columns.map((column, i) => [column, cells[i][row]])),
    ),
  );
  return {
    ...styleIn(layer),
    units: Object.fromEntries(columns.map((column) => [column, unitIn(layer.units, column)])),
    image,
    isPlanar,
    // The no-data codes are gone already.
    missing: [],
    credit,
    title,
    caption: captionOf(layer, index),
    features,
  };
}

/** The page's HTML. `script` is the bundle of web/map-page.ts, and `images` has a data URL for each layer with an image. */
export function htmlOf({ parts }: SolidMap, script: string, images: readonly (string | undefined)[]): string {
  const options = Object.fromEntries(
    Object.entries(parts.options).filter(([name]) => !Object.hasOwn(STYLE_OPTIONS, name)),
  );
  const data: PageData = { options, layers: parts.layers.map((layer, i) => pageLayer(layer, i, images[i])) };
  // Every "<" is escaped, so that nothing in the data can close the script element.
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
