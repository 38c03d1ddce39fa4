import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type DrawOptions, isOpened } from '../pipeline/draw-options.js';
import { limitsFrom } from '../pipeline/options.js';
import type { Environment } from '../render/frame/lighting.js';
import { pathFrom } from './files/path-from.js';
import { readBytes } from './files/read-file.js';
import { RecentEnvironments } from '../pipeline/recent-environments.js';

const recent = new RecentEnvironments();

/** The options, with their environment file opened for recording. */
export function withEnvironment<Options extends DrawOptions>(
  options: Options,
): Options & { environment?: Environment } {
  return { ...options, environment: openEnvironment(options) };
}

/** Starts to read the file that the option `environment` names. A file that has not changed is prefiltered once. */
function openEnvironment({ environment, limits: given }: DrawOptions): Environment | undefined {
  if (environment === undefined || isOpened(environment)) return environment;
  const [path, limits] = [pathFrom(environment), limitsFrom(given)];
  return recent.open(JSON.stringify([resolve(path), versionOf(path), limits]), async () => {
    const [bytes, { readEnvironment }] = await Promise.all([
      readBytes(path, limits),
      import('../formats/environment/read-environment.js'),
    ]);
    return readEnvironment(bytes, path, limits);
  });
}

function versionOf(path: string): unknown {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs];
  } catch {
    // Reading the file reports the cause.
    return undefined;
  }
}
