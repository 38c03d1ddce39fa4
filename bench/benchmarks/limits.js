import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { defaultLimits } from 'viewport3d';
import { isFilm, isMap } from '../../test/limits/draw.js';
import { EDGES } from '../../test/limits/edges.js';
import { SWELLING } from '../../test/limits/swelling.js';
import { outputPath } from '../support/paths.js';
import { execute, findProgram, nodeCommand } from '../support/processes.js';
import { atMost, megabytes, printTable } from '../support/report.js';

export const title = 'input just past and just inside each default limit, and small files that swell';

const REFUSAL_SECONDS = 2;
const CAPS = ['--cpu=120', `--data=${8 * 2 ** 30}`, '--core=0'];

function atEdge({ limit, name, files, options }, side, amount, refusal) {
  return {
    name: `${side}-${name}`,
    files: () => files(amount),
    options: options(amount),
    refusal: refusal && `--limit ${limit}=`,
  };
}

export const workloads = [
  ...EDGES.map((edge) => atEdge(edge, 'past', defaultLimits[edge.limit] + 1, true)),
  ...EDGES.filter(({ isLong }) => !isLong).map((edge) =>
    atEdge(edge, 'inside', defaultLimits[edge.limit], false),
  ),
  ...SWELLING,
].map((workload) => ({ ...workload, name: workload.name.replace(/\W+/g, '-') }));

function commandFor(file, options) {
  const flags = Object.entries(options).flatMap(([name, value]) =>
    value === true ? `--${name}` : [`--${name}`, String(value)],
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
  if (refusal ? !(failure?.code === 1 && failure.stderr.includes(refusal)) : failure)
    throw new Error(
      `${name} ${failure ? `ended with ${failure.code}: ${failure.stderr}` : 'was not refused'}`,
    );
  const [kibibytes, seconds, user, system] = (await readFile(report, 'utf8')).split(' ').map(Number);
  return {
    seconds,
    text: `${seconds.toFixed(2)} s (${(user + system).toFixed(1)} s busy), ${megabytes(kibibytes * 1024)}`,
  };
}

export async function run({ workloads }) {
  const folder = outputPath('limits');
  const rows = [];
  for (const workload of workloads) {
    await mkdir(folder, { recursive: true });
    const files = Object.entries(await workload.files());
    for (const [name, content] of files) await writeFile(join(folder, name), content);
    const [file, options] = [join(folder, files[0][0]), { size: '200x150', ...workload.options }];
    const command = await measure(commandFor(file, options), workload);
    const library = await measure(
      nodeCommand('processes/draw-or-refuse.js', file, JSON.stringify(options)),
      workload,
    );
    await rm(folder, { recursive: true });
    const slower = Math.max(command.seconds, library.seconds);
    rows.push({
      Input: workload.name,
      Command: command.text,
      Library: library.text,
      [`Refusal, against ${REFUSAL_SECONDS} s`]: workload.refusal
        ? atMost(slower / REFUSAL_SECONDS, 1)
        : 'drawn',
    });
  }
  printTable(rows);
}
