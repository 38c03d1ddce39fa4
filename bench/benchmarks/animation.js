import { DoubleAnimation, Scene, Storyboard } from 'viewport3d';
import { createModels } from '../scenes/models.js';
import { createDrawer, drawerOf, timeDrawer } from '../scenes/viewport.js';
import { WORKLOADS } from '../scenes/workloads.js';
import { checkAgreement } from '../support/agreement.js';
import { printTable } from '../support/report.js';

export const title = "a whole frame of W4's 10,000 cubes, turned by a storyboard and by code";

const FPS = 60;
const LAST_FRAME = 3600;

/** W4 with an animation for each of its 20,000 angles, which gives them the values that `moveTo` would. */
function createAnimatedDrawer(workload) {
  const { viewport, spins, moveTo } = createModels(workload);
  const rotations = spins.flat();
  moveTo(LAST_FRAME);
  const animations = rotations.map(
    (target) =>
      new DoubleAnimation({ target, targetProperty: 'Angle', to: target.angle, duration: LAST_FRAME / FPS }),
  );
  moveTo(0);
  const scene = new Scene(viewport);
  new Storyboard(animations).begin();
  return drawerOf({ viewport, moveTo: (frame) => scene.seek(frame / FPS) });
}

export async function run({ frames }) {
  const workload = WORKLOADS.W4.build();
  const rows = [];
  for (const aliased of [true, false]) {
    const byStoryboard = await timeDrawer(createAnimatedDrawer(workload), frames, { aliased });
    const byCode = await timeDrawer(createDrawer(workload), frames, { aliased });
    await checkAgreement('the storyboard', byCode.picture, byStoryboard.picture);
    rows.push({
      Edges: aliased ? 'aliased' : '4x',
      'By a storyboard': `${byStoryboard.time.toFixed(1)} ms`,
      'By code': `${byCode.time.toFixed(1)} ms`,
    });
  }
  printTable(rows);
}
