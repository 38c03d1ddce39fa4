import { stat, writeFile } from 'node:fs/promises';
import { readPicture } from '../../test/support/pictures.js';
import { createDrawer } from '../scenes/viewport.js';
import { SIZE, WORKLOADS } from '../scenes/workloads.js';
import { roundedNumbers, writeXaml } from '../scenes/xaml.js';
import { checkAgreement } from '../support/agreement.js';
import { outputPath } from '../support/paths.js';
import { execute, measureProcess, nodeCommand } from '../support/processes.js';
import { atMost, megabytes, milliseconds, printTable } from '../support/report.js';
import { medianOf } from '../support/timing.js';

export const title = 'loading and rendering a XAML file of a million triangles';

const TARGETS = { time: 3, memory: 8 };

export async function run({ runs }) {
  const scene = WORKLOADS.W3.build();
  const xaml = await writeXaml('million', scene);
  const [json, png] = [outputPath('million.json'), outputPath('million.png')];
  await writeFile(json, JSON.stringify(Object.values(scene.mesh).map(roundedNumbers)));

  const parsing = await medianOf(runs, async () =>
    Number(await execute(nodeCommand('processes/parse-json.js', json))),
  );
  const command = nodeCommand('processes/load-and-render.js', xaml, SIZE.width, SIZE.height, png);
  let peak = 0;
  const ours = await medianOf(runs, async () => {
    const { stdout, peakBytes } = await measureProcess(command);
    peak = Math.max(peak, peakBytes);
    return Number(stdout);
  });
  await checkAgreement(
    'built in code, and read from XAML',
    await createDrawer(scene)(0),
    await readPicture(png),
  );

  const { size } = await stat(xaml);
  printTable([
    {
      Measure: 'Time',
      viewport3d: milliseconds(ours),
      Against: `${milliseconds(parsing)}, JSON.parse of the same numbers`,
      Ratio: atMost(ours / parsing, TARGETS.time),
    },
    {
      Measure: 'Peak memory',
      viewport3d: megabytes(peak),
      Against: `${megabytes(size)}, the file`,
      Ratio: atMost(peak / size, TARGETS.memory),
    },
  ]);
}
