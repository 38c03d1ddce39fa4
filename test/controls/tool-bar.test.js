import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { NAMESPACES } from '../support/markup.js';

test("a checked button in a tool bar has real WPF's colour", async () => {
  const scene = await parse(`<ToolBar ${NAMESPACES}><CheckBox IsChecked="True" Width="60" /></ToolBar>`);
  const { data } = await render(scene, { width: 100, height: 30 });
  const at = 4 * (15 * 100 + 40);
  // Blending the translucent colour may round to the next level.
  const errors = [0xb2, 0xd8, 0xfd].map((level, i) => Math.abs(data[at + i] - level));
  expect(Math.max(...errors)).toBeLessThanOrEqual(1);
});
