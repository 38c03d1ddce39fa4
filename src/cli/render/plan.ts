// Works out from the command line which file each input is written to.
import { statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { InputError } from '../../diagnostics/index.js';
import { foldName } from '../../node/files/folder-names.js';
import type { Destination } from '../../node/files/outputs.js';
import { STANDARD_STREAM } from '../../node/files/read-file.js';
import type { FrameOptions } from '../../node/film/frames.js';
import { FILM_FORMATS, type FilmFormat } from '../../node/film/index.js';
import { chooseFormat, PICTURE_FORMATS, type PictureFormat } from '../../node/images/encode.js';
import { itemsInShard } from '../../pipeline/options.js';
import type { LoadFlags } from '../shared-options.js';
import type { WorkerFlags } from '../workers.js';

/** The options of `viewport3d render`. */
export interface RenderFlags extends LoadFlags, WorkerFlags, Omit<FrameOptions, keyof LoadFlags> {
  readonly output?: string;
  readonly format?: string;
  readonly quality?: number;
}

/** One input and its output. */
export interface Job {
  readonly input: string;
  readonly output: Destination;
  readonly format: PictureFormat | FilmFormat;
}

/** Everything that one `render` command is to write. */
export interface Plan {
  readonly jobs: readonly Job[];
  /** The folder that must exist first. */
  readonly folder?: string;
  readonly film?: FrameOptions;
  readonly notes: readonly string[];
}

/** Plans the command's jobs. Throws an InputError for wrong usage. */
export function planJobs(inputs: readonly string[], flags: RenderFlags): Plan {
  const { output = '.', duration, fps, turntable, shard } = flags;
  const isFilm = duration !== undefined || turntable === true;
  const isSingle = inputs.length === 1;
  const isFolder = namesFolder(output);
  if (!isSingle && !isFolder && (output === STANDARD_STREAM || isOutputName(output)))
    throw new InputError(`${inputs.length} inputs cannot all go to ${output}`, {
      wayOut: 'Give -o a folder.',
    });
  if (!isSingle && inputs.includes(STANDARD_STREAM))
    throw new InputError('standard input must be the only input');
  if (!isFilm && (fps !== undefined || /(^|\.)(mp4|webm)$/i.test(flags.format ?? output)))
    throw new InputError('a film needs --duration or --turntable');

  const toFile = isSingle && !isFolder;
  const fallback = isFilm && !(isSingle && isFolder && flags.output) ? 'gif' : 'png';
  const formats: readonly Job['format'][] = isFilm ? FILM_FORMATS : PICTURE_FORMATS;
  const format = chooseFormat(
    toFile ? output : isFilm ? 'a film' : 'a picture',
    flags.format?.toLowerCase(),
    formats,
    fallback,
  );
  const sharesFrames = isFilm && isSingle;
  if (sharesFrames && shard && format !== 'png') {
    throw new InputError(`--shard cannot split one ${format.toUpperCase()} file`, {
      wayOut: 'Write numbered PNGs, such as frames/%04d.png, and join them afterwards.',
    });
  }

  // Names are given before the inputs are shared out, so that all shards agree on them.
  const stems = distinctStems(inputs);
  const extension = flags.format?.toLowerCase() ?? format;
  const all = inputs.map((input, i) => ({
    input,
    format,
    output: toFile
      ? { path: output }
      : { path: join(output, `${stems[i]}.${extension}`), role: 'result' as const },
    isRenamed: stems[i] !== stemOf(input),
  }));
  const jobs = sharesFrames ? all : itemsInShard(all, shard);
  return {
    jobs,
    folder: toFile ? undefined : output,
    film: isFilm ? { duration, fps, turntable, shard: sharesFrames ? shard : undefined } : undefined,
    notes: jobs
      .filter((job) => job.isRenamed)
      .map((job) => `${job.input}: note: another input has this name, so it goes to ${job.output.path}`),
  };
}

function namesFolder(path: string): boolean {
  if (path === STANDARD_STREAM) return false;
  try {
    return /[/\\]$/.test(path) || statSync(path).isDirectory();
  } catch {
    return !parse(path).ext;
  }
}

function isOutputName(path: string): boolean {
  return ['jpg', ...PICTURE_FORMATS, ...FILM_FORMATS].includes(parse(path).ext.slice(1).toLowerCase());
}

function stemOf(input: string): string {
  return input === STANDARD_STREAM ? 'scene' : parse(input).name;
}

/** a, a, a-2 become a, a-3, a-2. Names that Windows or macOS would take for one file count as equal. */
function distinctStems(inputs: readonly string[]): string[] {
  const stems = inputs.map(stemOf);
  const taken = new Set(stems.map(foldName));
  const lastNumbers = new Map<string, number>();
  return stems.map((stem) => {
    const key = foldName(stem);
    let number = (lastNumbers.get(key) ?? 0) + 1;
    while (number > 1 && taken.has(`${key}-${number}`)) number++;
    lastNumbers.set(key, number);
    return number === 1 ? stem : `${stem}-${number}`;
  });
}
