// The rules for every option, which the library and the command share.
import { defaultLimits, InputError, type Limits } from '../diagnostics/index.js';
import { quote } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { encodingNamed } from '../diagnostics/text-encoding.js';
import { Color } from '../math/index.js';
import { anglesOf, NAMED_VIEWS, UP_AXES, upFrom } from '../scene/views.js';
import { CUT_SYNTAX, cutsFrom } from '../studio/cut-option.js';
import { pairFrom } from './draw-options.js';
import { parseSize } from './print-size.js';

export interface Rule {
  /** The end of the error message "It must be ...". */
  readonly expected: string;
  /** Tests a value. The function may instead throw an InputError with a more exact message. */
  accepts(value: unknown): boolean;
}

const MAX_THREADS = 256;

export function numberRule(expected: string, accepts: (value: number) => boolean): Rule {
  return { expected, accepts: (value) => Number.isFinite(value) && accepts(value as number) };
}

export function wholeNumber(least: number, most: number): Rule {
  const accepts = (value: number) => Number.isInteger(value) && value >= least && value <= most;
  return numberRule(`a whole number from ${least} to ${most}`, accepts);
}

export function oneOf(...choices: string[]): Rule {
  return { expected: choices.join(' or '), accepts: (value) => choices.includes(value as string) };
}

export function typeRule(type: string, expected = `a ${type}`): Rule {
  return { expected, accepts: (value) => typeof value === type && value !== null };
}

export const positive = numberRule('a number above 0', (value) => value > 0);
export const flag = typeRule('boolean', 'true or false');
export const pathRule: Rule = {
  expected: 'a path or a file: URL',
  accepts: (value) =>
    value instanceof URL ? value.protocol === 'file:' : typeof value === 'string' && value !== '',
};
const paths: Rule = {
  expected: 'a path or an array of paths',
  accepts: (value) => [value].flat().every((item) => pathRule.accepts(item)),
};
const limits: Rule = {
  expected: 'an object of limits, each a number from 0',
  accepts: (value) =>
    value instanceof Object &&
    Object.entries(value).every(([name, most]) => {
      if (Object.hasOwn(defaultLimits, name)) return typeof most === 'number' && most >= 0;
      throw new InputError(`there is no limit named ${name}`, {
        wayOut: suggestName(name, Object.keys(defaultLimits)),
      });
    }),
};

const choice: Rule = {
  expected: 'an index from 0, or a name',
  accepts: (value) => (typeof value === 'string' ? value !== '' : wholeNumber(0, Infinity).accepts(value)),
};

const OVERRIDES = {
  animation: choice,
  loop: flag,
  variant: choice,
  set: {
    expected: 'Name.Property=Value, an array of those, or an object with keys Name.Property',
    accepts: (value) =>
      typeof value === 'string' || Array.isArray(value)
        ? [value].flat().every((item) => typeof item === 'string' && /^[^=.]+\.[^=]+=/.test(item))
        : value instanceof Object && Object.keys(value).every((key) => /^[^.]+\../.test(key)),
  },
  data: { expected: 'anything', accepts: () => true },
} satisfies Record<string, Rule>;

export const IMAGE_OPTIONS = { limits };

export const LOAD_OPTIONS = {
  encoding: {
    expected: 'the name of an encoding, such as windows-1252',
    accepts: (value) => typeof value === 'string' && encodingNamed(value) !== '',
  },
  root: pathRule,
  lenient: flag,
  resources: paths,
  font: paths,
  types: typeRule('object', 'an object of namespaces'),
  code: typeRule('object', 'an imported module, such as the result of await importCode(file)'),
  limits,
  ...OVERRIDES,
} satisfies Record<string, Rule>;

const colour: Rule = {
  expected: 'a colour',
  accepts: (value) => Color.from(value as string) instanceof Color,
};

export const STUDIO_OPTIONS = {
  camera: choice,
  view: {
    expected: `${Object.keys(NAMED_VIEWS).join(', ')}, or an azimuth and an elevation from -90 to 90, such as 30,20`,
    accepts: (value) => anglesOf(value).every(Number.isFinite) && Math.abs(anglesOf(value)[1]) <= 90,
  },
  up: {
    expected: UP_AXES.join(', '),
    accepts: (value) => typeof value === 'string' && UP_AXES.includes(upFrom(value)),
  },
  orthographic: flag,
  margin: numberRule(
    'a share of the picture from 0 to below 0.5, such as 0.1',
    (value) => value >= 0 && value < 0.5,
  ),
  color: colour,
  pointSize: positive,
  cut: { expected: CUT_SYNTAX, accepts: (value) => cutsFrom(value) !== undefined },
  edges: flag,
  grid: flag,
  shadow: flag,
} satisfies Record<string, Rule>;

export const LIGHTING_OPTIONS = {
  environment: pathRule,
  exposure: positive,
  shading: oneOf('wpf', 'pixel'),
  castShadows: flag,
} satisfies Record<string, Rule>;

export const DRAW_OPTIONS = {
  ...LIGHTING_OPTIONS,
  ...STUDIO_OPTIONS,
  size: {
    expected: 'a width and a height above 0, such as 800x600, 6x4in, 15x10cm or 1800x1200px',
    accepts: (value) => parseSize(value).sides.every((side) => positive.accepts(side)),
  },
  width: positive,
  height: positive,
  time: numberRule('a number of seconds from 0', (value) => value >= 0),
  background: colour,
  scale: positive,
  dpi: wholeNumber(1, 9600),
  aliased: flag,
  backend: oneOf('cpu', 'gpu'),
  threads: wholeNumber(1, MAX_THREADS),
  transparency: oneOf('wpf', 'correct'),
  limits,
  signal: { expected: 'an AbortSignal', accepts: (value) => value instanceof AbortSignal },
  ...OVERRIDES,
} satisfies Record<string, Rule>;

export const OVERLAYS = ['normals', 'wireframe', 'backfaces', 'uv', 'lights', 'axes', 'depth'] as const;
export type Overlay = (typeof OVERLAYS)[number];
/** An array of names, or text with commas between them. */
export type Overlays = string | readonly Overlay[];

export function overlaysFrom(value: Overlays): Overlay[] {
  return [value].flat().flatMap((names) => names.split(',').map((name) => name.trim() as Overlay));
}

const overlay: Rule = {
  expected: `any of ${OVERLAYS.join(', ')}, with commas between`,
  accepts: (value) =>
    [value].flat().every((names) => typeof names === 'string') &&
    overlaysFrom(value as Overlays).every((name) => OVERLAYS.includes(name)),
};

export const RENDER_OPTIONS = {
  ...DRAW_OPTIONS,
  overlay,
  into: {
    expected: 'a Uint8Array that starts at a multiple of 4 bytes in its buffer',
    accepts: (value) =>
      (value instanceof Uint8Array || value instanceof Uint8ClampedArray) && value.byteOffset % 4 === 0,
  },
} satisfies Record<string, Rule>;

export const SAVE_MODEL_OPTIONS = {
  format: typeRule('string'),
  key: { expected: 'a name', accepts: (value) => typeof value === 'string' && value.trim() !== '' },
  ownTypes: flag,
  cut: STUDIO_OPTIONS.cut,
  time: DRAW_OPTIONS.time,
  limits,
  ...OVERRIDES,
} satisfies Record<string, Rule>;

export const ENCODE_OPTIONS = { format: typeRule('string'), quality: wholeNumber(1, 100) };

export const FRAME_OPTIONS = {
  ...DRAW_OPTIONS,
  overlay,
  duration: positive,
  fps: positive,
  turntable: flag,
  shard: {
    expected: 'I/N, where I is from 1 to N',
    accepts(value) {
      const [index, count] = pairFrom(value);
      return Number.isInteger(count) && wholeNumber(1, count).accepts(index);
    },
  },
} satisfies Record<string, Rule>;

export const FILM_OPTIONS = {
  ...FRAME_OPTIONS,
  format: ENCODE_OPTIONS.format,
  onProgress: typeRule('function'),
};

/** Throws an InputError for an option that is unknown or wrong. Undefined counts as not given. */
export function checkOptions<Options extends object>(options: Options, rules: Record<string, Rule>): Options {
  if (!typeRule('object').accepts(options))
    throw new InputError(`the options must be an object, not ${quote(options)}`);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, name))
      throw new InputError(`there is no option ${name} here`, { wayOut: adviceForUnknown(name, rules) });
    if (!rules[name].accepts(value))
      throw new InputError(`the option ${name} must be ${rules[name].expected}, not ${quote(value)}`);
  }
  return options;
}

/** The advice for an unknown option: the function that does take it, or else the nearest name. */
function adviceForUnknown(name: string, rules: Record<string, Rule>): string | undefined {
  const homes = {
    load: LOAD_OPTIONS,
    render: RENDER_OPTIONS,
    save: ENCODE_OPTIONS,
    renderFilm: FILM_OPTIONS,
  };
  const home = Object.entries(homes).find(([, known]) => Object.hasOwn(known, name));
  return home ? `Give it to ${home[0]}().` : suggestName(name, Object.keys(rules));
}

export function limitsFrom(given: Partial<Limits> | undefined): Limits {
  return given ? { ...defaultLimits, ...given } : defaultLimits;
}

/**
 * Returns the items of one shard. Shard I of N takes every Nth item, so that neighbours, which tend to cost the same,
 * are spread out.
 */
export function itemsInShard<Item>(items: readonly Item[], shard: unknown = [1, 1]): Item[] {
  const [index, count] = pairFrom(shard);
  return items.filter((_, position) => position % count === index - 1);
}
