// The applications in examples/, worked as a user would.
import { expect, test } from 'vitest';
import { project, SceneInput } from 'viewport3d';
import { importCode, load, render } from 'viewport3d/node';
import { textsIn } from '../support/markup.js';

async function open(name) {
  const folder = `examples/applications/${name}`;
  const scene = await load(`${folder}/MainWindow.xaml`, {
    code: await importCode(`${folder}/MainWindow.ts`),
  });
  const input = new SceneInput(scene);
  const click = (element) => input.click(element.transformToAncestor().transform([8, 8]));
  return { scene, window: scene.root, input, click };
}

test('the plot follows its list and slider, and Reset is enabled only when it would do something', async () => {
  const { scene, window, click } = await open('plot');
  expect([window.surface.contentBounds.sizeX, window.resetButton.isEnabled]).toEqual([4, false]);
  click(window.formulaList.containers[1]);
  expect(window.surface.contentBounds.sizeZ).toBeCloseTo(1, 2);
  window.frequencySlider.value = 2;
  expect(textsIn(window)).toContain('Frequency 2.0');
  click(window.resetButton);
  expect([window.frequencySlider.value, window.resetButton.isEnabled, scene.warnings]).toEqual([
    4,
    false,
    [],
  ]);
});

test('the editor selects, drags, adds and deletes', async () => {
  const { scene, window, input, click } = await open('editor');
  const at = (point) => project(scene, point).toArray().slice(0, 2);
  const readout = () => window.positionLabel.readout.text;
  expect(readout()).toBe('At 0.0, 0.0, 0.6');
  input.pointerDown({ at: at([0, 0, 2.4]) });
  input.pointerMove({ at: at([0, 0, 3.4]) });
  input.pointerUp({ at: at([0, 0, 3.4]) });
  expect(readout()).toBe('At 0.0, 0.0, 1.6');
  input.click(at([-3, 0, 0.6]));
  expect(readout()).toBe('At -3.0, 0.0, 0.6');
  click(window.deleteButton);
  expect([readout(), window.shapes.children.count, window.deleteButton.isEnabled]).toEqual([
    'Nothing is selected',
    1,
    false,
  ]);
  click(window.addBoxButton);
  expect([readout(), scene.warnings]).toEqual(['At 3.0, 0.0, 0.6', []]);
});

test('the simulation gives the same picture however its time is reached', async () => {
  const [direct, stepped] = [await open('simulation'), await open('simulation')];
  for (const time of [0.31, 0.9, 1.234]) stepped.scene.seek(time);
  const [a, b] = await Promise.all([direct, stepped].map(({ scene }) => render(scene, { time: 2 })));
  expect(Buffer.compare(a.data, b.data)).toBe(0);
  expect(textsIn(direct.window)).toContain('20 balls');
  expect(direct.window.ballGroup.descendantBounds.sizeX).toBeGreaterThan(3);
  direct.click(direct.window.clearButton);
  direct.scene.seek(2.15);
  expect(textsIn(direct.window)).toContain('1 ball');
});
