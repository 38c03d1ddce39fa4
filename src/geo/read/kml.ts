import { kml } from '@tmcw/togeojson';
import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import type { RawLayer } from './located.js';

/** How a placemark is to be drawn elsewhere, which is not data about it. */
const STYLING = /^(styleUrl|styleHash|stroke|fill|icon|label-|visibility)/;

export function readKml(text: string, name: string): RawLayer {
  const { features } = kml(
    new DOMParser({ onError: onErrorStopParsing }).parseFromString(text.trimStart(), 'text/xml'),
  );
  for (const feature of features)
    feature.properties = Object.fromEntries(
      Object.entries(feature.properties ?? {}).filter(([key]) => !STYLING.test(key)),
    );
  return { name, features };
}
