// The program that each worker of `createPool` runs.
import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError, type Problem } from '../../diagnostics/index.js';
import type { DisplayList } from '../../paint/painter/display-list.js';
import { LOAD_OPTIONS, RENDER_OPTIONS } from '../../pipeline/options.js';
import { attempting } from '../files/system-error.js';
import { load } from '../load.js';
import type { Picture } from '../picture.js';
import { drawPicture, recordPicture } from '../render.js';
import type { PoolRenderOptions } from './options.js';
import { plainProblem, serveTasks } from './serve-tasks.js';
import { warmUp } from './warm-up.js';

type DrawnFile = Pick<Picture, 'width' | 'height' | 'data' | 'dpi'> & { readonly warnings: Problem[] };

/** The longest side that a file may choose for its picture, which the parent process must hold. */
const LONGEST_SIDE = 4096;

function pick(options: object, isWanted: (name: string) => boolean): object {
  return Object.fromEntries(Object.entries(options).filter(([name]) => isWanted(name)));
}

async function renderFile(path: string, options: PoolRenderOptions): Promise<DrawnFile> {
  const { size, limits, root = dirname(path) } = options;
  // Without this, a missing folder would be reported as a wrong root.
  await attempting(`read ${path}`, () => stat(path));
  const scene = await load(path, { ...pick(options, (name) => name in LOAD_OPTIONS), size, root });
  const drawing = { ...pick(options, (name) => name in RENDER_OPTIONS && !(name in LOAD_OPTIONS)), limits };
  const displayList = await recordPicture(scene, drawing);
  checkPictureSize(path, displayList, options);
  const { width, height, data, dpi } = await drawPicture(displayList, drawing);
  return { width, height, data, dpi, warnings: scene.warnings.map(plainProblem) };
}

function checkPictureSize(path: string, picture: DisplayList, options: PoolRenderOptions): void {
  const isAllowed = (side: 'width' | 'height') =>
    (options[side] ?? options.size) || picture[side] <= LONGEST_SIDE;
  if (isAllowed('width') && isAllowed('height')) return;
  throw new InputError(
    `${path} asks for a picture of ${picture.width}x${picture.height} pixels, and a pool allows ${LONGEST_SIDE} a side`,
    { wayOut: 'Give the option size.' },
  );
}

const TASKS = { render: renderFile, warmUp };
/** What a pool's workers offer. */
export type RenderTasks = typeof TASKS;

serveTasks(TASKS);
