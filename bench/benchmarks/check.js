import { check, render } from 'viewport3d/node';
import { createDrawer } from '../scenes/viewport.js';
import { WORKLOADS } from '../scenes/workloads.js';
import { atMost, milliseconds, printTable } from '../support/report.js';
import { medianOf, timeFrames } from '../support/timing.js';

export const title = 'check against render, on a new scene and on one that keeps moving';
export const workloads = Object.values(WORKLOADS);

const MOST_COST = 3;
const NEW_SCENES = 3;

async function timesOf(scene, look, frames) {
  const moving = await timeFrames(createDrawer(scene, look), frames);
  const first = await medianOf(NEW_SCENES, async () => {
    const draw = createDrawer(scene, look);
    const start = performance.now();
    await draw(0);
    return performance.now() - start;
  });
  return { new: first, moving };
}

export async function run({ workloads, frames }) {
  const rows = [];
  for (const workload of workloads) {
    const scene = workload.build();
    const [rendered, checked] = [await timesOf(scene, render, frames), await timesOf(scene, check, frames)];
    for (const state of ['new', 'moving']) {
      rows.push({
        Workload: workload.name,
        Scene: state,
        render: milliseconds(rendered[state]),
        check: milliseconds(checked[state]),
        Cost: atMost(checked[state] / rendered[state], MOST_COST),
      });
    }
  }
  printTable(rows);
}
