import { gpx, kml } from '@tmcw/togeojson';
import { DOMParser, type Document, type Element } from '../../formats/xml-dom.js';
import { counted, InputError } from '../../diagnostics/input-error.js';
import type { MapFeature } from '../layers/layer.js';
import type { RawLayer } from './source.js';

/** The elements of a placemark that are data about it. The library also gives its style, which is not. */
const DATA_ELEMENTS = ['name', 'address', 'phoneNumber', 'description', 'timestamp', 'timespan'];
const NOT_DRAWN = ['GroundOverlay', 'PhotoOverlay', 'ScreenOverlay', 'NetworkLink'];

/** Prefixes that exporters use without declaring them. */
const xmlns = { xsi: 'http://www.w3.org/2001/XMLSchema-instance', gx: 'http://www.google.com/kml/ext/2.2' };

function parseXml(text: string, file: string): Document {
  const start = text.indexOf('<');
  let fault: InputError | undefined;
  const onError = (
    level: string,
    cause: string,
    { locator }: { locator: Partial<Record<string, number>> },
  ): void => {
    if (level === 'warning') return;
    const line = text.slice(0, start).split('\n').length - 1 + (locator.lineNumber || 1);
    const location = { file, line, column: locator.columnNumber ?? 1 };
    throw (fault ??= new InputError(`this is not well-formed XML: ${cause}`, { location }));
  };
  try {
    return new DOMParser({ onError, xmlns }).parseFromString(text.slice(start), 'text/xml');
  } catch (error) {
    // The parser wraps what its handler throws.
    throw fault ?? error;
  }
}

/** Removes a namespace prefix such as kml:, because the library looks for the bare names of elements. */
function withoutPrefix(text: string): string {
  const prefix = /<(\w+):kml\s/.exec(text)?.[1];
  return prefix ? text.replace(new RegExp(`(?<=</?)${prefix}:`, 'g'), '') : text;
}

/** The library mixes the user's columns with style properties, so the columns are read from the placemark itself. */
function propertiesOf(placemark: Element, { properties }: MapFeature): Record<string, unknown> {
  const given = (properties ?? {}) as Record<string, unknown>;
  const entries = DATA_ELEMENTS.filter((key) => key in given).map((key) => {
    // A description in a CDATA section comes as an object.
    return [key, (given[key] as { value?: string }).value ?? given[key]];
  });
  for (const element of placemark.getElementsByTagName('ExtendedData').item(0)?.getElementsByTagName('*') ??
    []) {
    const key = element.getAttribute('name') ?? element.localName ?? '';
    const value = element.tagName === 'Data' ? element.getElementsByTagName('value').item(0) : element;
    const text = value?.textContent ?? '';
    const isTyped = element.tagName === 'SimpleData' && text.trim() !== '' && key !== 'visibility';
    if (/^(Simple)?Data$|:/.test(element.tagName)) entries.push([key, isTyped ? given[key] : text]);
  }
  return Object.fromEntries(entries) as Record<string, unknown>;
}

/** Reads the tracks, routes and waypoints of a GPX file. The library's lists of values for each point are not columns. */
function readGpx(document: Document, name: string): RawLayer {
  const features = gpx(document).features.map((feature) => {
    const columns = Object.entries(feature.properties ?? {}).filter(
      ([key, value]) => !key.startsWith('_') && typeof value !== 'object',
    );
    return { ...feature, properties: Object.fromEntries(columns) };
  });
  return { name, features };
}

/** Reads the placemarks of a KML file, or else a GPX file. */
export function readKml(text: string, name: string): RawLayer {
  const document = parseXml(withoutPrefix(text), name);
  const root = document.documentElement?.tagName ?? '';
  if (root === 'gpx') return readGpx(document, name);
  if (
    !/^(kml|Document|Folder|Placemark)$/.test(root) &&
    document.getElementsByTagName('Placemark').length === 0
  )
    throw new InputError(`${name} is XML, but not KML or GPX: its root is <${root}>`, {
      wayOut:
        root === 'html' ? 'It is a web page. Download the file itself.' : 'Convert it to KML or GeoJSON.',
    });
  // The library would take a space after a comma for the end of a point.
  for (const list of document.getElementsByTagName('coordinates'))
    if (/,\s/.test(list.textContent ?? '')) list.textContent = list.textContent?.replace(/,\s+/g, ',') ?? '';
  const placemarks = [...document.getElementsByTagName('Placemark')];
  // The library gives the placemarks first, and then overlays and links.
  const features = kml(document)
    .features.slice(0, placemarks.length)
    .map((feature, i) => ({ ...feature, properties: propertiesOf(placemarks[i], feature) }));
  const others = NOT_DRAWN.flatMap((tag) => {
    const { length } = document.getElementsByTagName(tag);
    return length > 0 ? counted(length, tag) : [];
  }).join(' and ');
  if (others && features.length === 0)
    throw new InputError(`${name} has no placemarks, only ${others}`, {
      wayOut: 'A map draws only the placemarks in the file itself. Nothing is downloaded.',
    });
  return { name, features, warnings: others ? [{ reason: `${name}: left out ${others}` }] : [] };
}
