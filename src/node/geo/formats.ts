import { join, parse } from 'node:path';
import { InputError } from '../../diagnostics/index.js';
import { companionStem } from '../../formats/model-formats.js';
import { FILM_FORMATS } from '../film/index.js';
import { chooseFormat, PICTURE_FORMATS } from '../images/encode.js';

const STILL_FORMATS = [...PICTURE_FORMATS, 'glb', 'stl', 'xaml', 'html'] as const;
/** A format in which a map can be saved. */
export type MapFormat = (typeof STILL_FORMATS)[number] | (typeof FILM_FORMATS)[number];

/** Returns the format that the options or the path name, and throws unless the other options suit that format. */
export function mapFormat(
  path: string,
  options: { format?: string; turntable?: boolean; duration?: number; fps?: number },
): MapFormat {
  const { format, turntable, duration, fps } = options;
  if (turntable) return chooseFormat(path, format, FILM_FORMATS, 'gif');
  if (duration !== undefined || fps !== undefined || /(^|\.)(mp4|webm)$/i.test(format ?? path))
    throw new InputError('a film of a map needs --turntable');
  return chooseFormat(path, format, STILL_FORMATS, 'png');
}

/** Returns the path for the draped image of a XAML file. The image's name is safe in a URI. */
export function textureFileOf(path: string): string {
  const { dir, base } = parse(path);
  return join(dir, `${companionStem(base, 'xaml')}-texture.png`);
}
