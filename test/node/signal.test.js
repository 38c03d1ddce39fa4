import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { NAMESPACES } from '../support/markup.js';

test.each(['Rectangle', 'Ellipse'])('a signal stops the painting of 2,000 %ss', async (shape) => {
  const shapes = `<${shape} Margin="1" Fill="#10FF0000" />`.repeat(2000);
  const scene = await parse(`<Grid ${NAMESPACES} Width="1000" Height="1000">${shapes}</Grid>`);
  const [into, stop] = [new Uint8Array(4e6), new AbortController()];
  // The timer can find paint in the picture only if the painting lets the event loop run.
  const timer = setInterval(() => into[3] > 0 && stop.abort('enough'));
  const drawing = render(scene, { into, signal: stop.signal }).finally(() => clearInterval(timer));
  await expect(drawing.then(() => 'finished')).rejects.toBe('enough');
});
