import { mkdir, readdir, rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ball } from '../scenes/meshes.js';
import { writeStl } from '../scenes/model-files.js';
import { checkShowsModel } from '../support/agreement.js';
import { outputPath } from '../support/paths.js';
import { measureProcess, renderCommand } from '../support/processes.js';
import { atLeast, atMost, FLAT_MEMORY, megabytes, printTable } from '../support/report.js';

export const title = 'a batch of 256x256 thumbnails of STL files, in one command';

const SIZE = { width: 256, height: 256 };
const [FEW, MANY] = [100, 500];
/** The share of all the cores' time that counts as busy. */
const LEAST_CORE_USE = 0.85;

/** All different, of 1,800 to 12,500 triangles. The first few span the same range as the whole. */
async function writeParts() {
  await mkdir(outputPath('parts'), { recursive: true });
  const files = Array.from({ length: MANY }, (_, i) => outputPath('parts', `part-${i}.stl`));
  for (const [i, file] of files.entries()) await writeStl(file, ball(30 + (i % 50), (0.1 * i) / MANY));
  return files;
}

async function renderBatch(files) {
  const folder = outputPath('thumbnails');
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  const usage = await measureProcess(renderCommand(files, folder, SIZE));
  const pictures = await readdir(folder);
  if (pictures.length !== files.length)
    throw new Error(`${files.length} files gave ${pictures.length} pictures.`);
  for (const picture of pictures) await checkShowsModel(join(folder, picture), SIZE);
  return { ...usage, count: files.length };
}

export async function run() {
  const files = await writeParts();
  const few = await renderBatch(files.slice(0, FEW));
  const many = await renderBatch(files);
  printTable(
    [few, many].map(({ count, seconds, busyCores, peakBytes }) => ({
      Files: count,
      Time: `${seconds} s`,
      'Busy cores': busyCores.toFixed(2),
      'Peak memory of one process': megabytes(peakBytes),
    })),
  );
  console.log(`\nUse of the cores: ${atLeast(many.busyCores / availableParallelism(), LEAST_CORE_USE)}`);
  console.log(`Growth in memory: ${atMost(many.peakBytes / few.peakBytes, FLAT_MEMORY)}`);
}
