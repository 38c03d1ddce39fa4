// The options that more than one command takes. Each has the library's name, and is checked by the library's rule.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { defaultLimits, InputError } from '../diagnostics/index.js';
import { parseJson } from '../diagnostics/json.js';
import { importCode } from '../node/code/import-code.js';
import { readText } from '../node/files/read-file.js';
import type { LoadOptions } from '../node/load.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import {
  LIGHTING_OPTIONS,
  limitsFrom,
  LOAD_OPTIONS,
  RENDER_OPTIONS,
  type Rule,
  STUDIO_OPTIONS,
} from '../pipeline/options.js';
import { inLayoutUnits } from '../pipeline/print-size.js';

type Read = (text: string, previous: never) => unknown;

/** Parses an option's value as a number. Blank text is NaN, not 0. */
export const asNumber: Read = (text) => (text.trim() ? Number(text) : NaN);
/** Collects the values of an option that repeats. */
export const asList = (text: string, previous: string[] | undefined): string[] => [...(previous ?? []), text];
const asLimit: Read = (text, previous: object | undefined) => {
  const [name, most = ''] = text.split('=');
  return { ...previous, [name]: asNumber(most, undefined as never) };
};

/** An option whose value must satisfy `rule`. Any other value is wrong usage. */
export function checked(flags: string, description: string, rule: Rule, read: Read = (text) => text): Option {
  return new Option(flags, description).argParser((text, previous) => {
    const value = read(text, previous as never);
    try {
      if (rule.accepts(value)) return value;
    } catch (error) {
      throw error instanceof InputError ? new InvalidArgumentError(error.wayOut ?? error.reason) : error;
    }
    throw new InvalidArgumentError(`It must be ${rule.expected}.`);
  });
}

/** Adds options under one heading of the help. */
export function addGroup(command: Command, heading: string, options: Option[]): void {
  for (const option of options) command.addOption(option.helpGroup(heading));
}

/** The option --limit. */
export function limitOption(): Option {
  const limitNames = Object.keys(defaultLimits).join(', ');
  return checked(
    '--limit <name=N>',
    `change a limit (${limitNames}); repeats`,
    { ...LOAD_OPTIONS.limits, expected: 'name=N, such as triangles=1e9' },
    asLimit,
  );
}

/** The option --encoding. */
export function encodingOption(): Option {
  return checked(
    '--encoding <name>',
    'the code page, such as windows-1252, of text that is not UTF-8 and does not say',
    LOAD_OPTIONS.encoding,
  );
}

/** The options --scale and --dpi. */
export function densityOptions(): Option[] {
  const { scale, dpi } = RENDER_OPTIONS;
  return [
    checked('--scale <n>', 'device pixels for each unit (default: dpi / 96, else 1)', scale, asNumber),
    checked(
      '--dpi <n>',
      'for print, written into the file; at 300, a size of 800x600 has 2500x1875 pixels',
      dpi,
      asNumber,
    ),
  ];
}

/** The option --cut. */
export function cutOption(): Option {
  return checked(
    '--cut <plane>',
    `a capped section, in the model's units: x=0.5, z=50%, or the side that stays, "y>2"; repeats`,
    STUDIO_OPTIONS.cut,
    asList,
  );
}

/** Adds the options for reading a scene, or just those that `only` names. */
export function addLoadOptions(command: Command, only?: readonly string[]): void {
  const { set, root, resources, font, animation, variant } = LOAD_OPTIONS;
  const options = [
    checked(
      '--set <Name.Property=Value>',
      'change a property of a named object; repeats',
      { ...set, expected: 'Name.Property=Value, such as spin.Angle=30' },
      asList,
    ),
    new Option('--code <file>', "the application's code, a .ts or .js module, which is run"),
    new Option('--data <file>', 'JSON to be the DataContext'),
    checked('--animation <index|name>', "a glTF model's animation, or none (default: the first)", animation),
    new Option('--loop', 'repeat that animation'),
    checked('--variant <index|name>', "a glTF model's material variant", variant),
    checked(
      '--resources <file>',
      'a dictionary of resources that the scene lacks; repeats',
      resources,
      asList,
    ),
    checked('--font <file>', 'a font to add; repeats', font, asList),
    new Option('--lenient', 'leave out unknown types and absent files or resources, with a warning for each'),
    checked(
      '--root <dir>',
      "where the scene may read files (default: its WPF project's folder, else its own)",
      root,
    ),
    encodingOption(),
    limitOption(),
  ];
  addGroup(
    command,
    'Scene:',
    options.filter((option) => only?.includes(option.name()) ?? true),
  );
}

/** Adds the options for drawing a picture. */
export function addDrawOptions(command: Command): void {
  const { size, time, background, transparency, backend, threads } = RENDER_OPTIONS;
  addGroup(command, 'Picture:', [
    checked(
      '--size <WxH>',
      "in units of 1/96 inch, or 6x4in, 15x10cm, 1800x1200px (default: the root's Width and Height, else 800x600)",
      size,
    ),
    ...densityOptions(),
    checked('--time <seconds>', 'since the scene loaded (default: 0)', time, asNumber),
    checked(
      '--background <color>',
      'a name or #AARRGGBB; "transparent" keeps alpha (default: white)',
      background,
    ),
    new Option('--aliased', 'no 4x multisampling'),
    checked(
      '--transparency <wpf|correct>',
      "blend in WPF's order, or far to near (default: wpf)",
      transparency,
    ),
    checked('--backend <cpu|gpu>', 'what draws it; gpu needs the package webgpu (default: cpu)', backend),
    checked('--threads <n>', 'how many to use (default: the cores available)', threads, asNumber),
  ]);
  const { environment, exposure, shading } = LIGHTING_OPTIONS;
  addGroup(command, 'Lighting:', [
    checked(
      '--environment <file>',
      "an equirectangular .hdr or .exr; it replaces the studio's lights",
      environment,
    ),
    checked('--exposure <n>', 'multiplies the light (default: 1)', exposure, asNumber),
    checked('--shading <wpf|pixel>', 'light each vertex, as WPF does, or each pixel (default: wpf)', shading),
    new Option('--cast-shadows', 'lights cast soft shadows'),
  ]);
}

/** Adds the options for showing a model file. */
export function addStudioOptions(command: Command): void {
  const { camera, view, up, margin, color, pointSize } = STUDIO_OPTIONS;
  addGroup(command, 'Studio (for model files and XAML with no viewport):', [
    checked(
      '--view <view>',
      'front, back, left, right, top, bottom, iso, or AZIMUTH,ELEVATION (default: 32,22)',
      view,
    ),
    checked('--camera <index|name>', "one of a glTF model's own cameras, with no fitting", camera),
    checked('--up <axis>', "x, y, z, -x, -y or -z (default: the file format's)", up),
    new Option('--orthographic', 'no perspective'),
    checked('--margin <share>', 'of the picture, left clear on each side (default: 0.08)', margin, asNumber),
    checked('--color <color>', 'paint every surface', color),
    checked(
      '--point-size <n>',
      'the side of each point (default: enough to close the gaps)',
      pointSize,
      asNumber,
    ),
    cutOption(),
    new Option('--edges', 'draw lines along sharp edges'),
    new Option('--grid', 'draw a grid on the ground'),
    new Option('--shadow', 'draw the shadow on the ground (default: in slanted views from above)'),
    new Option('--no-shadow', 'leave it out'),
  ]);
}

/** The parsed values of the options that `addLoadOptions` adds. */
export interface LoadFlags
  extends
    Pick<DrawOptions, 'scale' | 'dpi'>,
    Pick<LoadOptions, 'animation' | 'loop' | 'variant' | 'set' | 'lenient' | 'encoding'> {
  readonly root?: string;
  readonly resources?: string[];
  readonly font?: string[];
  readonly code?: string;
  readonly size?: LoadOptions['size'];
  readonly data?: string;
  readonly limit?: LoadOptions['limits'];
}

/** Converts the parsed drawing and studio flags to the options of `render`. */
export function drawOptionsFrom(flags: LoadFlags & Omit<DrawOptions, 'data'>): DrawOptions {
  const { size, scale, time, background, aliased, transparency, backend, threads, limit: limits } = flags;
  const { camera, view, up, orthographic, margin, color, edges, grid, shadow, pointSize, cut } = flags;
  const studio = { camera, view, up, orthographic, margin, color, edges, grid, shadow, pointSize, cut };
  const { environment, exposure, shading, castShadows } = flags;
  const lighting = { environment, exposure, shading, castShadows };
  return {
    size,
    scale,
    dpi: flags.dpi,
    time,
    background,
    aliased,
    transparency,
    backend,
    threads,
    limits,
    ...lighting,
    ...studio,
  };
}

/** The options for `load`. This reads the --data file and imports the --code module. */
export async function loadOptionsFrom(flags: LoadFlags): Promise<LoadOptions> {
  const { root, lenient, resources, font, animation, loop, variant, set, encoding, limit: limits } = flags;
  const data = flags.data === undefined ? undefined : await readJson(flags.data, flags);
  const code = flags.code === undefined ? undefined : await importCode(flags.code);
  return {
    code,
    size: inLayoutUnits(flags).size,
    root,
    lenient,
    resources,
    font,
    animation,
    loop,
    variant,
    set,
    encoding,
    limits,
    data,
  };
}

async function readJson(file: string, { limit, encoding }: LoadFlags): Promise<unknown> {
  return parseJson(await readText(file, limitsFrom(limit), encoding), file);
}
