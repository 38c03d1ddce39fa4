// What the rows share. bench/README.md says what a row is.
import { writeFile } from 'node:fs/promises';
import { outputPath } from '../support/paths.js';
import { atMost, milliseconds, printTable } from '../support/report.js';

export const FOUR_K = 3840 * 2160;
/** A thumbnail, and a tenth of 4K. */
export const PIXELS = { unit: 'pixels', sizes: [320 * 180, FOUR_K / 10] };

export const pathOf = (name) => outputPath('features', name);

/** Takes what a Blob takes, and gives the file's path and bytes. */
export async function saved(name, content) {
  const [file, bytes] = [pathOf(name), Buffer.from(await new Blob([content]).arrayBuffer())];
  await writeFile(file, bytes);
  return { file, bytes };
}

export const sizeFlag = ({ width, height }) => ['--size', `${width}x${height}`];

/** The command that draws a file, small. */
export const thumbnail = (file) => ({ command: ['render', file, '--size', '320x180'], output: 'out.png' });

/** Rows for the entries of a table. */
export const rowsFor = (table, make) => Object.entries(table).map(([name, entry]) => make(name, entry));

export const PIXEL_COPY = 'a copy of the pixels';

export function pixelCopy({ width, height }, frames = 1) {
  const pixels = new Uint8Array(4 * width * height).fill(1);
  return () => {
    for (let frame = 0; frame < frames; frame++) pixels.slice();
  };
}

/** The most that ten times the input may cost. Sorting and caches account for what is over 10. */
const MOST_GROWTH = 16;
/** Below this, a time is mostly chance, and growth is taken from here. */
const LEAST_MILLISECONDS = 3;

export const growthOf = ([, large, tenTimes]) =>
  atMost(tenTimes / Math.max(large, LEAST_MILLISECONDS), MOST_GROWTH);
export const listed = (times) => times.map((time) => milliseconds(time).replace(' ms', '')).join(' / ');

/** Prints the `row` that `measure` gives for each feature, greatest `distance` first. Then it throws if any failed. */
export async function printRanked(features, measure) {
  const [results, failures] = [[], []];
  for (const feature of features) {
    await measure(feature).then(
      (result) => results.push(result),
      (error) => failures.push(`${feature.name}: ${error.message.split('\n', 3).join(' ')}`),
    );
  }
  if (results.length > 0) printTable(results.sort((a, b) => b.distance - a.distance).map(({ row }) => row));
  if (failures.length > 0) throw new Error(failures.join('\n'));
}
