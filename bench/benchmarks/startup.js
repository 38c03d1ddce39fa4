import { readPicture } from '../../test/support/pictures.js';
import { threeSnapshotCommand } from '../peers/three.js';
import { SIZE, WORKLOADS } from '../scenes/workloads.js';
import { writeXaml } from '../scenes/xaml.js';
import { checkAgreement, checkShowsModel } from '../support/agreement.js';
import { outputPath } from '../support/paths.js';
import { nodeCommand, renderCommand, timeToFile } from '../support/processes.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';

export const title = 'process start to a 1920x1080 PNG of a small XAML scene';
export const workloads = [WORKLOADS.cube, WORKLOADS.W1];

/** The command's least lead, by workload. The library has no code cache, and no target. */
const LEAST_LEADS = { cube: 6, W1: 9 };

export async function run({ workloads, quick, runs }) {
  const rows = [];
  for (const { name, description, build } of workloads) {
    const [ourFile, peerFile] = ['ours', 'three'].map((side) => outputPath(`startup-${name}-${side}.png`));
    const xaml = await writeXaml(name, build());
    const ours = await timeToFile(renderCommand([xaml], ourFile, SIZE), ourFile, runs);
    await checkShowsModel(ourFile, SIZE);
    const program = nodeCommand('processes/render-file.js', xaml, `${SIZE.width}x${SIZE.height}`, ourFile);
    const library = await timeToFile(program, ourFile, runs);
    await checkShowsModel(ourFile, SIZE);
    const row = { Scene: description, Command: milliseconds(ours), Library: milliseconds(library) };
    rows.push(row);
    if (quick) continue;

    const command = await threeSnapshotCommand('workload', { name, aliased: false }, peerFile);
    const peer = await timeToFile(command, peerFile, runs);
    await checkAgreement(`${name}, three.js`, await readPicture(peerFile), await readPicture(ourFile));
    row['three.js, headless shell'] = milliseconds(peer);
    row["The command's lead"] = atLeast(peer / ours, LEAST_LEADS[name]);
  }
  printTable(rows);
}
