import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { defaultLimits } from 'viewport3d';
import { isFilm, isMap } from '../../test/limits/draw.js';
import { EDGES } from '../../test/limits/edges.js';
import { FILLING } from '../../test/limits/filling.js';
import { nested, page } from '../../test/limits/markup.js';
import { SWELLING } from '../../test/limits/swelling.js';
import { outputPath } from '../support/paths.js';
import { execute, findProgram, nodeCommand } from '../support/processes.js';
import { atMost, megabytes, printTable } from '../support/report.js';

export const title = 'input just past and just inside each default limit, and small files that swell';

const REFUSAL_SECONDS = 2;
/** Node, the package and the rasteriser's working memory, which the limit on memory leaves out. */
const PROCESS_BYTES = 200e6;
const MEMORY_TOLERANCE = 1.15;
/** With --quick, the limit on memory and the input that fills it are this much of their size. */
const QUICK_SCALE = 1 / 16;
const CAPS = ['--cpu=300', `--data=${8 * 2 ** 30}`, '--core=0'];

function atEdge({ limit, name, files, options }, side, amount, refusal) {
  return {
    name: `${side}-${name}`,
    files: () => files(amount),
    options: options(amount),
    refusal: refusal && new RegExp(`--limit (${limit}|memory)=`),
  };
}

/** Input that takes this share of the memory. `scale` shrinks both the input and the limit. */
function filling({ name, most, files, options }, side, share, scale = 1) {
  const amount = Math.round(share * scale * most);
  const memory = scale * defaultLimits.memory;
  return {
    name: `${side}-memory-${name}`,
    files: () => files(amount),
    options: { ...options(amount), limits: { memory } },
    refusal: share > 1 ? /--limit memory=/ : undefined,
    // A band of a large picture takes a fixed 100 MB, which would not shrink with the limit.
    smaller: name.startsWith('pixels')
      ? undefined
      : (by) => filling({ name, most, files, options }, side, share, by),
  };
}

const TWO_LAYERS = {
  name: 'two-layers',
  files: () => page('', nested(2, '<Border Opacity="0.5" Background="Red">', '</Border>')),
  options: { size: '16000x16000' },
};

export const workloads = [
  ...EDGES.map((edge) => atEdge(edge, 'past', defaultLimits[edge.limit] + 1, true)),
  ...EDGES.filter(({ isLong }) => !isLong).map((edge) =>
    atEdge(edge, 'inside', defaultLimits[edge.limit], false),
  ),
  ...FILLING.flatMap((kind) => [filling(kind, 'past', 1.3), filling(kind, 'inside', 1)]),
  TWO_LAYERS,
  ...SWELLING,
].map((workload) => ({ ...workload, name: workload.name.replace(/\W+/g, '-') }));

function commandFor(file, { limits, ...options }) {
  const flags = Object.entries({ ...options, ...(limits && { limit: `memory=${limits.memory}` }) }).flatMap(
    ([name, value]) => (value === true ? `--${name}` : [`--${name}`, String(value)]),
  );
  const output = join(file, '..', isFilm(options) ? 'out.gif' : 'out.png');
  return nodeCommand('../dist/cli/main.js', isMap(file) ? 'map' : 'render', file, '-o', output, ...flags);
}

/** Throws unless the process ends with that refusal, or with none if none is given. */
async function measure(command, { name, refusal }) {
  const report = outputPath('limits', 'resources.txt');
  const timed = [await findProgram('time'), '-q', '-o', report, '-f', '%M %e %U %S'];
  const failure = await execute([
    ...timed,
    await findProgram('prlimit', 'util-linux'),
    ...CAPS,
    ...command,
  ]).then(
    () => undefined,
    (error) => error,
  );
  if (refusal ? !(failure?.code === 1 && failure.stderr.match(refusal)) : failure)
    throw new Error(
      `${name} ${failure ? `ended with ${failure.code}: ${failure.stderr}` : 'was not refused'}`,
    );
  const [kibibytes, seconds, user, system] = (await readFile(report, 'utf8')).split(' ').map(Number);
  return {
    seconds,
    bytes: kibibytes * 1024,
    text: `${seconds.toFixed(2)} s (${(user + system).toFixed(1)} s busy), ${megabytes(kibibytes * 1024)}`,
  };
}

export async function run({ workloads, quick }) {
  const folder = outputPath('limits');
  const rows = [];
  for (const whole of workloads) {
    if (quick && !whole.smaller && !whole.refusal) continue;
    const workload = quick && !whole.refusal ? whole.smaller(QUICK_SCALE) : whole;
    await mkdir(folder, { recursive: true });
    const files = Object.entries(await workload.files());
    for (const [name, content] of files) await writeFile(join(folder, name), content);
    const [file, options] = [join(folder, files[0][0]), { size: '200x150', ...workload.options }];
    const command = await measure(commandFor(file, options), workload);
    const inLibrary = nodeCommand('processes/draw-or-refuse.js', file, JSON.stringify(options));
    const library = quick ? undefined : await measure(inLibrary, workload);
    await rm(folder, { recursive: true });
    const slower = Math.max(command.seconds, library?.seconds ?? 0);
    const peak = Math.max(command.bytes, library?.bytes ?? 0);
    const allowed = (options.limits ?? defaultLimits).memory + PROCESS_BYTES;
    rows.push({
      Input: workload.name,
      Command: command.text,
      Library: library?.text,
      'Memory, against its limit': atMost(peak / allowed, MEMORY_TOLERANCE),
      [`Refusal, against ${REFUSAL_SECONDS} s`]: workload.refusal
        ? atMost(slower / REFUSAL_SECONDS, 1)
        : 'drawn',
    });
  }
  printTable(rows);
}
