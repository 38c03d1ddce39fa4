// Runs the files in benchmarks/. README.md says how to use it and how to add one.
import { mkdir, readdir } from 'node:fs/promises';
import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';
import { basename } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { outputPath } from './support/paths.js';
import { missedTargets } from './support/report.js';

async function findBenchmarks() {
  const folder = new URL('benchmarks/', import.meta.url);
  const load = async (file) => ({
    name: basename(file, '.js'),
    workloads: [],
    ...(await import(new URL(file, folder))),
  });
  return Promise.all((await readdir(folder)).map(load));
}

function positiveInteger(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function describe({ name, title, workloads }) {
  const names = workloads.map((workload) => workload.name).join(', ');
  return `  ${name.padEnd(14)}${title}${names && ` (${names})`}`;
}

/** The benchmarks named, else those with a workload named, else all. Each keeps the workloads named, if any. */
function select(benchmarks, names) {
  const isNamed = ({ name }) => names.includes(name);
  const chosen = [
    benchmarks.filter(isNamed),
    benchmarks.filter(({ workloads }) => workloads.some(isNamed)),
    benchmarks,
  ].find((list) => list.length > 0);
  return chosen.map(({ workloads, ...benchmark }) => ({
    ...benchmark,
    workloads: workloads.some(isNamed) ? workloads.filter(isNamed) : workloads,
  }));
}

const benchmarks = await findBenchmarks();
const command = new Command('npm run bench --')
  .argument('[names...]', 'benchmarks and workloads (default: all)')
  .option('--quick', 'time viewport3d alone, without the peers', false)
  .option('--frames <count>', 'frames timed for each figure', positiveInteger, 20)
  .option('--runs <count>', 'processes timed for each figure', positiveInteger, 5)
  .option('--files <folder>', 'where render looks for large XAML files, and gltf for GLB files')
  .addHelpText('after', `\nBenchmarks:\n${benchmarks.map(describe).join('\n')}`)
  .showHelpAfterError()
  .parse();

const selected = select(benchmarks, command.args);
const known = selected.flatMap((benchmark) => [benchmark, ...benchmark.workloads]).map(({ name }) => name);
const unknown = command.args.find((name) => !known.includes(name));
if (unknown) command.error(`"${unknown}" is no benchmark, nor a workload of those chosen.`, { exitCode: 2 });

await mkdir(outputPath(), { recursive: true });
const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(
  `${availableParallelism()} cores (${cpus()[0].model}, ${machine()}), ${memory}, ${type()}, Node ${process.version}`,
);

const failed = [];
for (const { name, title, workloads, run } of selected) {
  console.log(`\n## ${name}: ${title}\n`);
  const start = performance.now();
  try {
    await run({ ...command.opts(), workloads });
  } catch (error) {
    // A failed command quotes all its arguments and messages, which for a batch run to thousands of lines.
    console.error(
      error.message
        .split('\n', 12)
        .map((line) => line.slice(0, 300))
        .join('\n'),
    );
    failed.push(name);
  }
  console.log(`\nThis took ${Math.round((performance.now() - start) / 1000)} s.`);
}

if (missedTargets() > 0) console.log(`\nTargets missed: ${missedTargets()}`);
if (failed.length > 0) console.log(`\nFailed: ${failed.join(', ')}`);
if (missedTargets() > 0 || failed.length > 0) process.exitCode = 1;
