import { parse } from 'node:path';
import { DoubleAnimation } from '../animation/index.js';
import { ImageBrush } from '../paint/brushes/index.js';
import { axesOf, type Direction } from '../effects/deformation.js';
import { CubeTurn, Flip, Genie, Ripple } from '../effects/index.js';
import { Rect, Size } from '../math/index.js';
import { Outputs } from '../node/files/outputs.js';
import { fileIdentity } from '../node/files/read-file.js';
import { Frames, writeFilm } from '../node/film/film.js';
import type { FrameOptions } from '../node/film/frames.js';
import { FILM_FORMATS } from '../node/film/index.js';
import { chooseFormat } from '../node/images/encode.js';
import { filesReadFor, load, loadImage, type LoadOptions } from '../node/load.js';
import { resolveSource } from '../pipeline/source.js';
import { Border, type FrameworkElement } from '../ui/core/index.js';
import { DEFAULT_SIZE, layOutWindow } from '../pipeline/window.js';
import { Viewbox } from '../ui/panels/index.js';
import { describeProblem } from '../diagnostics/index.js';
import { say, withProgress } from './messages.js';
import { drawOptionsFrom, type LoadFlags, loadOptionsFrom } from './shared-options.js';

/** The effect's name and the command's options. */
export interface EffectFlags extends LoadFlags, Omit<FrameOptions, keyof LoadFlags> {
  readonly name: 'genie' | 'ripple' | 'flip' | 'cube';
  readonly output?: string;
  readonly to?: string;
  readonly direction?: Direction;
  readonly rain?: number;
  readonly seed?: number;
}

const IMAGE_NAME = /\.(png|jpe?g|jfif|gif|webp|tiff?|bmp|ico|avif)$/i;
/** The space around the input, as a fraction of its size. */
const MARGIN = 0.08;
/** The distance from the input to a genie's target, as a fraction of the input's size. */
const TARGET_DISTANCE = 0.5;

/** The input as an element with a size of its own. */
async function readFace(input: string, options: LoadOptions, outputs: Outputs): Promise<FrameworkElement> {
  if (IMAGE_NAME.test(input)) {
    const image = await loadImage(input, { limits: options.limits });
    return new Border({
      width: image.pixelWidth,
      height: image.pixelHeight,
      background: new ImageBrush(image),
    });
  }
  const scene = await load(input, options);
  outputs.protect(filesReadFor(scene));
  for (const warning of scene.warnings) say(describeProblem(warning, 'warning'));
  const child = resolveSource(scene, {}).root;
  const { width, height } = layOutWindow(child);
  return new Border({ width, height, child, background: 'White', clipToBounds: true });
}

function genieAround(child: FrameworkElement, direction: Direction): Genie {
  const { along, across, length, breadth, sign } = axesOf(direction);
  const target = { x: 0, y: 0, width: 0, height: 0 };
  target[breadth] = 0.1 * child[breadth];
  target[across] = 0.45 * child[breadth];
  target[along] = child[length] * (sign > 0 ? 1 + TARGET_DISTANCE : -TARGET_DISTANCE);
  const sides = (['left', 'up', 'right', 'down'] as const).map(
    (side) => child[axesOf(side).length] * (side === direction ? TARGET_DISTANCE : MARGIN),
  );
  return new Genie({
    child,
    direction,
    margin: sides,
    targetRect: new Rect(target.x, target.y, target.width, target.height),
  });
}

async function buildEffect(
  flags: EffectFlags,
  duration: number,
  faceOf: (other?: string) => Promise<FrameworkElement>,
): Promise<FrameworkElement> {
  const { name, direction, rain = 2, seed } = flags;
  const child = await faceOf();
  if (name === 'ripple') {
    // Waves are sized in the picture's units, so the Viewbox scales the child and leaves the waves alone.
    return new Ripple({
      child: new Viewbox({ child }),
      rain,
      seed,
      horizontalAlignment: 'Center',
      verticalAlignment: 'Center',
    });
  }
  const { width, height } = child;
  const effect =
    name === 'genie'
      ? genieAround(child, direction ?? 'down')
      : new (name === 'flip' ? Flip : CubeTurn)({
          children: [
            child,
            new Viewbox({ child: await faceOf(flags.to), width, height, stretch: 'UniformToFill' }),
          ],
          direction,
          margin: [MARGIN * width, MARGIN * height],
        });
  const easing = name === 'genie' ? 0.2 : 0.5;
  const timing = {
    duration: duration / 2,
    autoReverse: true,
    accelerationRatio: easing,
    decelerationRatio: easing,
  };
  effect.beginAnimation('progress', new DoubleAnimation({ from: 0, to: 1, ...timing }));
  return new Viewbox({ child: effect });
}

/** The root's own size, reduced if necessary to fit the default picture. */
function pictureSizeFor(root: FrameworkElement): Size {
  root.layOut();
  const { width, height } = root.desiredSize;
  const shrink = Math.min(DEFAULT_SIZE.width / width, DEFAULT_SIZE.height / height, 1);
  return new Size(Math.max(Math.round(width * shrink), 1), Math.max(Math.round(height * shrink), 1));
}

/** Runs `viewport3d effect`. */
export async function makeEffectFilm(input: string, flags: EffectFlags): Promise<void> {
  const {
    name,
    fps,
    to,
    output = `${parse(input).name}-${name}.gif`,
    duration = name === 'ripple' ? 4 : 2.4,
  } = flags;
  const format = chooseFormat(output, undefined, FILM_FORMATS, 'gif');
  const outputs = new Outputs([input, to ?? [], flags.data ?? []].flat().map(fileIdentity));
  const loadOptions = await loadOptionsFrom(flags);
  const root = await buildEffect(flags, duration, (other = input) => readFace(other, loadOptions, outputs));
  const size = flags.size ?? pictureSizeFor(root).toArray();
  await withProgress('frames', (show) =>
    writeFilm(new Frames(root, { ...drawOptionsFrom(flags), size, duration, fps }), {
      path: output,
      role: flags.output === undefined ? 'result' : undefined,
      format,
      outputs,
      onFrame: (_, done, total) => show(done, total),
    }),
  );
}
