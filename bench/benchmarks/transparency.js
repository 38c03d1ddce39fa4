import { createDrawer, timeDrawer } from '../scenes/viewport.js';
import { WORKLOADS } from '../scenes/workloads.js';
import { checkAgreement } from '../support/agreement.js';
import { atMost, milliseconds, printTable } from '../support/report.js';

export const title = "correct transparency against WPF's order, on 20 translucent layers";

const MOST_COST = 2;

export async function run({ frames }) {
  const scene = WORKLOADS.W5.build();
  const backToFront = createDrawer(scene);
  const frontToBack = createDrawer({ ...scene, objects: scene.objects.toReversed() });
  const rows = [];
  for (const aliased of [true, false]) {
    // WPF's order is right only from back to front. Correct transparency must give that picture either way.
    const wpf = await timeDrawer(backToFront, frames, { aliased, transparency: 'wpf' });
    for (const [order, draw] of Object.entries({
      'back to front': backToFront,
      'front to back': frontToBack,
    })) {
      const correct = await timeDrawer(draw, frames, { aliased, transparency: 'correct' });
      await checkAgreement(`correct transparency, ${order}`, wpf.picture, correct.picture);
      rows.push({
        Edges: aliased ? 'aliased' : '4x',
        'Layers listed': order,
        "WPF's order, back to front": milliseconds(wpf.time),
        Correct: milliseconds(correct.time),
        Cost: atMost(correct.time / wpf.time, MOST_COST),
      });
    }
  }
  printTable(rows);
}
