import sharp from 'sharp';
import { WORKLOADS } from '../scenes/workloads.js';
import { writeXaml } from '../scenes/xaml.js';
import { outputPath } from '../support/paths.js';
import { measureProcess, renderCommand } from '../support/processes.js';
import { atMost, FLAT_MEMORY, megabytes, printTable } from '../support/report.js';

export const title = "an 800x600 GIF's peak memory as it gets longer";

const SIZE = { width: 800, height: 600 };
const FRAMES_PER_SECOND = 10;

async function makeFilm(xaml, frames) {
  const gif = outputPath(`film-${frames}.gif`);
  const timing = ['--duration', frames / FRAMES_PER_SECOND, '--fps', FRAMES_PER_SECOND];
  const { peakBytes, seconds } = await measureProcess([...renderCommand([xaml], gif, SIZE), ...timing]);
  const { pages } = await sharp(gif).metadata();
  if (pages !== frames) throw new Error(`${gif} has ${pages} frames, not ${frames}.`);
  return { peakBytes, row: { Frames: frames, Time: `${seconds} s`, 'Peak memory': megabytes(peakBytes) } };
}

export async function run() {
  const xaml = await writeXaml('spinning', WORKLOADS.W1.build(), { spinning: true });
  const short = await makeFilm(xaml, 30);
  const long = await makeFilm(xaml, 300);
  printTable([short.row, long.row]);
  console.log(`\nGrowth in memory: ${atMost(long.peakBytes / short.peakBytes, FLAT_MEMORY)}`);
}
