// What the command does when it is started as a worker. See workers.ts.
import { serveTasks } from '../node/pool/serve-tasks.js';
import { checkFile } from './check.js';
import { convert } from './convert.js';
import type { makeEffectFilm } from './effect-film.js';
import type { writeMap } from './map/run.js';
import { probeFile } from './probe.js';
import type { renderFilm } from './render/films.js';
import { drawPicture, type Outcome } from './render/picture.js';

const TASKS = {
  picture: drawPicture,
  check: checkFile,
  convert,
  probe: probeFile,
  film: async (...args: Parameters<typeof renderFilm>) =>
    (await import('./render/films.js')).renderFilm(...args),
  effect: async (...args: Parameters<typeof makeEffectFilm>) =>
    (await import('./effect-film.js')).makeEffectFilm(...args),
  map: async (...args: Parameters<typeof writeMap>) => (await import('./map/run.js')).writeMap(...args),
};

/** What the command's workers offer. */
export type CommandTasks = typeof TASKS;

/** Serves the tasks. `onSuccess` is called after each one that has done its work. */
export function serveCommandTasks(onSuccess: () => void): void {
  serveTasks(TASKS, (result) => {
    if (!(result as Outcome | undefined)?.error) onSuccess();
  });
}
