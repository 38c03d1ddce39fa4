// Real WPF's pictures of scenes, kept in a folder outside the repository under a hash of what was asked.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { readPicture } from '../../test/support/pictures.js';
import { writeImages } from './generate/images.js';
import { toXaml } from './markup.js';

export const CACHE = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
  'viewport3d-random-scenes',
);
const WPF_RENDER = fileURLToPath(new URL('../wpf-oracle/wpf-render', import.meta.url));
/** Each run compiles WPF's shaders anew, which takes longer than drawing. */
const JOBS_PER_RUN = 2000;

function jobFor({ root, ...settings }) {
  const text = toXaml(root);
  const name = createHash('md5')
    .update(JSON.stringify([text, settings]))
    .digest('hex');
  return { text, job: { ...settings, sharedWindow: true, xaml: `${name}.xaml`, png: `${name}.png` } };
}

const refusalOf = ({ png }) => join(CACHE, png.replace(/png$/, 'error.txt'));

export async function prepareCache() {
  if (await mkdir(CACHE, { recursive: true })) await writeImages(CACHE);
}

/** Has WPF draw those of the scenes that it has not drawn before, each on its `driver` if it names one. */
export async function askWpf(scenes) {
  for (const driver of new Set(scenes.map((scene) => scene.driver)))
    await drawOn(
      driver,
      scenes.filter((scene) => scene.driver === driver),
    );
}

async function drawOn(driver, scenes) {
  const missing = scenes
    .map(jobFor)
    .filter(({ job }) => !existsSync(join(CACHE, job.png)) && !existsSync(refusalOf(job)));
  const list = join(CACHE, `jobs-${process.pid}.json`);
  while (missing.length) {
    const batch = missing.splice(0, JOBS_PER_RUN);
    console.error(`WPF is drawing ${batch.length} scenes; ${missing.length} are waiting`);
    for (const { text, job } of batch) await writeFile(join(CACHE, job.xaml), text);
    await writeFile(list, JSON.stringify(batch.map(({ job }) => job)));
    await promisify(execFile)(WPF_RENDER, [list], {
      cwd: CACHE,
      env: { ...process.env, GALLIUM_DRIVER: driver },
    });
    await rm(list);
  }
}

/** After `askWpf`: the scene's `file`, and WPF's `picture` or its `refusal`. */
export async function answerOfWpf(scene) {
  const { job } = jobFor(scene);
  const file = join(CACHE, job.xaml);
  return existsSync(refusalOf(job))
    ? { file, refusal: await readFile(refusalOf(job), 'utf8') }
    : { file, picture: await readPicture(join(CACHE, job.png)) };
}
