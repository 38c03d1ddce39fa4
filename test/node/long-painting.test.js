import { parse, render } from 'viewport3d/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { NAMESPACES } from '../support/workspace.js';

// Node frees the pixels of finished canvases only while the event loop runs.
test('long painting lets the event loop run, even without a signal', async () => {
  const scene = await parse(
    `<Grid ${NAMESPACES}>${'<Rectangle Margin="1" Fill="#80FF0000" />'.repeat(20)}</Grid>`,
  );
  let [now, turns] = [0, 0];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  const timer = setInterval(() => turns++);
  onTestFinished(() => (clock.mockRestore(), clearInterval(timer)));
  await render(scene, { size: '8x8' });
  expect(turns).toBeGreaterThan(4);
});
