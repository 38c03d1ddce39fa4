import { createDrawer, timeDrawer } from '../scenes/viewport.js';
import { WORKLOADS } from '../scenes/workloads.js';
import { checkAgreement } from '../support/agreement.js';
import { atMost, milliseconds, printTable } from '../support/report.js';

export const title = "correct transparency against WPF's order, on 20 translucent layers";

const MOST_COST = 2;

export async function run({ frames }) {
  const draw = createDrawer(WORKLOADS.W5.build());
  const rows = [];
  for (const aliased of [true, false]) {
    const wpf = await timeDrawer(draw, frames, { aliased, transparency: 'wpf' });
    const correct = await timeDrawer(draw, frames, { aliased, transparency: 'correct' });
    // The layers are listed back to front, so both are right.
    await checkAgreement('correct transparency', wpf.picture, correct.picture);
    rows.push({
      Edges: aliased ? 'aliased' : '4x',
      "WPF's order": milliseconds(wpf.time),
      Correct: milliseconds(correct.time),
      Cost: atMost(correct.time / wpf.time, MOST_COST),
    });
  }
  printTable(rows);
}
