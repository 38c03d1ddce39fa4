import { kml } from '@tmcw/togeojson';
import { DOMParser, type Document } from '@xmldom/xmldom';
import { InputError } from '../../diagnostics/index.js';
import type { RawLayer } from './located.js';

/** How a placemark is to be drawn elsewhere, which is not data about it. */
const STYLING = /^(styleUrl|styleHash|stroke|fill|icon|label-|visibility)/;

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

/** The library finds elements by the names as they are written. */
function withoutPrefix(text: string): string {
  const prefix = /<(\w+):kml\s/.exec(text)?.[1];
  return prefix ? text.replace(new RegExp(`(?<=</?)${prefix}:`, 'g'), '') : text;
}

export function readKml(text: string, name: string): RawLayer {
  const document = parseXml(withoutPrefix(text), name);
  const root = document.documentElement?.tagName ?? '';
  if (
    !/^(kml|Document|Folder|Placemark)$/.test(root) &&
    document.getElementsByTagName('Placemark').length === 0
  )
    throw new InputError(`${name} is XML, but not KML: its root is <${root}>`, {
      wayOut:
        root === 'html' ? 'It is a web page. Download the file itself.' : 'Convert it to KML or GeoJSON.',
    });
  // The library would take a space after a comma for the end of a point.
  for (const list of document.getElementsByTagName('coordinates'))
    if (/,\s/.test(list.textContent ?? '')) list.textContent = list.textContent?.replace(/,\s+/g, ',') ?? '';
  const { features } = kml(document);
  for (const feature of features)
    feature.properties = Object.fromEntries(
      Object.entries(feature.properties ?? {}).filter(([key]) => !STYLING.test(key)),
    );
  return { name, features };
}
