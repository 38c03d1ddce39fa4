import { kml } from '@tmcw/togeojson';
import { DOMParser, type Document } from '@xmldom/xmldom';
import { InputError } from '../../diagnostics/index.js';
import type { RawLayer } from './located.js';

/** How a placemark is to be drawn elsewhere, which is not data about it. */
const STYLING = /^(styleUrl|styleHash|stroke|fill|icon|label-|visibility)/;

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
    return new DOMParser({ onError }).parseFromString(text.slice(start), 'text/xml');
  } catch (error) {
    // The parser wraps what its handler throws.
    throw fault ?? error;
  }
}

export function readKml(text: string, name: string): RawLayer {
  const { features } = kml(parseXml(text, name));
  for (const feature of features)
    feature.properties = Object.fromEntries(
      Object.entries(feature.properties ?? {}).filter(([key]) => !STYLING.test(key)),
    );
  return { name, features };
}
