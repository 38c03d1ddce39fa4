// Writes an HTML page that rebuilds the map from its features, so that the reader can search and explore it.
import { Color } from '../../math/index.js';
import { isDark } from '../../scales/palettes.js';
import { cellOf, columnsOf, textOf } from '../layers/columns.js';
import { featureOf, movedFeature } from '../layers/layer.js';
import { withoutCodes } from '../layers/no-data.js';
import { captionOf } from '../map/captions.js';
import type { SolidMap } from '../map/solid-map.js';
import { unitIn } from '../read/units.js';
import { type MapLayer, type MapOptions, STYLE_OPTIONS } from '../style/options.js';
import { styleIn } from '../style/styled-layers.js';
import { PAGE_STYLE } from './html-style.js';

/** The data that the page embeds. Images are data URLs. */
export interface PageData {
  readonly layers: readonly (Omit<MapLayer, 'image'> & { readonly image?: string })[];
  readonly options: MapOptions;
}

/** The page embeds, and shows on hover, this many of a layer's first columns besides the columns that the style uses. */
const MAX_COLUMNS = 12;
/** Seven decimals of a degree are about a centimetre. */
const DECIMALS = 7;

function pageLayer(layer: MapLayer, index: number, image: string | undefined): PageData['layers'][number] {
  const { height, base, width, color, labels, isPlanar, credit, title } = layer;
  const used = [height, base, width, color, labels].filter((column) => typeof column === 'string');
  const columns = [...new Set([...columnsOf(layer).slice(0, MAX_COLUMNS), ...used])];
  const round = (point: number[]) =>
    isPlanar ? point : point.slice(0, 2).map((part) => Number(part.toFixed(DECIMALS)));
  const cells = columns.map((column) => {
    const texts = layer.features.map((feature) => textOf(cellOf(feature, column)));
    return [height, base, width, color].includes(column) ? withoutCodes(texts, layer.missing) : texts;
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
  const { background } = parts.captions;
  return `<!doctype html>
<html lang="en"${isDark(background) ? ' class="dark"' : ''}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${PAGE_STYLE}
body{background:rgb(${background.r} ${background.g} ${background.b}/${background.a / 255})}</style>
<div id="tools" role="search">
<input id="search" type="search" placeholder="Search the map" aria-label="Search the map" role="combobox"
aria-autocomplete="list" aria-controls="results" aria-expanded="false" autocomplete="off" autocapitalize="off" spellcheck="false">
<button id="whole" type="button" title="Show the whole map" aria-label="Show the whole map"><svg viewBox="0 0 16 16"
aria-hidden="true"><path d="M1 6V1h5M10 1h5v5M15 10v5h-5M6 15H1v-5"/></svg></button>
<div id="found" hidden><ul id="results" role="listbox" aria-label="Places"></ul><p id="count" aria-hidden="true"></p></div>
</div>
<main>
<viewport-3d controls alt="${title}"></viewport-3d>
<svg id="highlight" aria-hidden="true"><path/><path/></svg>
<div id="details" role="tooltip" hidden></div>
</main>
<div id="status" role="status"></div>
<script id="map" type="application/json">${json}</script>
<script>${script.replaceAll('<!--', '\\x3C!--')}</script>
</html>
`;
}
