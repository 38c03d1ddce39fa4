import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { NAMESPACES } from '../support/markup.js';

test.each(['Rectangle', 'Ellipse'])('a signal stops the painting of 2,000 %ss', async (shape) => {
  const shapes = `<${shape} Margin="1" Fill="#10FF0000" />`.repeat(2000);
  const scene = await parse(`<Grid ${NAMESPACES} Width="1000" Height="1000">${shapes}</Grid>`);
  const drawing = render(scene, { signal: AbortSignal.timeout(500) }).then(() => 'finished');
  await expect(drawing).rejects.toMatchObject({ name: 'TimeoutError' });
});
