import { InputError, type SourceLocation } from './input-error.js';

const LIMITS = {
  memory: { most: 4_000_000_000, of: 'bytes of memory' },
  fileBytes: { most: 500_000_000, of: 'bytes in a file' },
  elementDepth: { most: 1000, of: 'levels of nested elements' },
  dictionaryDepth: { most: 32, of: 'levels of dictionaries that include each other' },
  brushDepth: { most: 8, of: 'levels of brushes that show viewports or other brushes' },
  templateDepth: { most: 200, of: 'levels of templates used within templates' },
  templateUses: { most: 50_000, of: 'uses of templates within one use of a template' },
  templateObjects: { most: 2_000_000, of: 'objects made from templates at one time' },
  models: { most: 5_000_000, of: 'models, counting each use of a shared one' },
  triangles: { most: 200_000_000, of: 'triangles, counting each use of a shared mesh' },
  lights: { most: 10_000, of: 'lights in a viewport, counting each use of a shared one' },
  shapeTriangles: { most: 10_000_000, of: 'triangles made for shapes, counting equal shapes once' },
  drawings: { most: 1_000_000, of: 'parts in a brush or image, counting each use of a shared one' },
  copies: { most: 200_000, of: 'objects copied from resources that are not shared' },
  pictureSide: { most: 16_384, of: 'pixels along a side of a picture or image' },
  pixels: { most: 1_000_000_000, of: 'pixels held at once in images, tiles or layers' },
  filmFrames: { most: 100_000, of: 'frames in a film' },
};

/** How much an untrusted file may ask for. */
export type Limits = Readonly<Record<keyof typeof LIMITS, number>>;

/** The limits on one picture, with the memory that its scene took to load. */
export type PictureLimits = Limits & { readonly loadedBytes?: number };

/** The limits that hold unless an option changes them. */
export const defaultLimits = Object.freeze(
  Object.fromEntries(Object.entries(LIMITS).map(([name, { most }]) => [name, most])),
) as Limits;

function pastLimit(limits: Limits, name: keyof Limits, lead: string, location?: SourceLocation): InputError {
  const most = limits[name].toLocaleString('en-US');
  return new InputError(`${lead}more than the limit of ${most} ${LIMITS[name].of}`, {
    location,
    wayOut: `If that is intended, raise it with --limit ${name}=N, or with the option limits.${name}.`,
  });
}

/** Throws an InputError if `amount` is over the limit, or is NaN. */
export function checkLimit(
  limits: Limits,
  name: keyof Limits,
  amount: number,
  location?: SourceLocation,
): void {
  if (!(amount <= limits[name])) throw pastLimit(limits, name, '', location);
}

/** `checkLimit` for a whole file, which has a name but no line. */
export function checkFileLimit(limits: Limits, name: keyof Limits, amount: number, file: string): void {
  if (!(amount <= limits[name])) throw pastLimit(limits, name, `${file} has `);
}

/** Throws if an estimate of memory is over the limit. `subject` names what needs the memory. */
export function checkMemory(limits: PictureLimits, bytes: number, subject = 'the scene'): void {
  const total = bytes + (limits.loadedBytes ?? 0);
  if (total <= limits.memory) return;
  const megabytes = Math.ceil(total / 1e6).toLocaleString('en-US');
  throw pastLimit(limits, 'memory', `${subject} would need ${megabytes} MB or more, which is `);
}

/**
 * Runs recursive work, and turns a stack overflow into an InputError. Some groups fill the stack before the
 * depth limit.
 */
export function withinStack<Result>(location: SourceLocation | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError && /call stack/i.test(error.message))) throw error;
    throw new InputError('its elements are nested too deeply for the stack', {
      location,
      wayOut: 'Nest them less deeply.',
    });
  }
}
