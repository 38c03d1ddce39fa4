// The limit on memory adds up estimates. `npm run bench -- limits` compares them with real memory at the default.
import { load, parse, render } from 'viewport3d/node';
import { readXaml } from 'viewport3d';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/pictures.js';
import { flatImage, texturedScene, workspace } from '../support/workspace.js';
import { draw } from './draw.js';
import { FILLING } from './filling.js';
import { model, multiplied, nested, page, showing } from './markup.js';

const REFUSAL = /would need [\d,]+ MB or more[^]*--limit memory=N/;
const drawFiles = (files, options) =>
  draw(workspace(files).path(Object.keys(files)[0]), { size: '16x16', ...options });

test.each(FILLING)(
  '$name is drawn within a limit on memory, and twice as much is refused',
  async ({ most, files, options }) => {
    const share = 1 / 1000;
    const limits = { memory: share * 4e9 };
    const drawAmount = async (amount) => drawFiles(await files(amount), { ...options(amount), limits });
    await drawAmount(Math.floor(0.7 * share * most));
    await expect(drawAmount(Math.ceil(2 * share * most))).rejects.toThrow(REFUSAL);
  },
);

test("a scene's objects, its models and its picture count together", async () => {
  const limits = { memory: 5e6 };
  const [borders, models] = ['<Border />'.repeat(1100), multiplied('Model3DGroup', model(), 800)];
  await drawFiles(page(models, borders), { limits });
  await drawFiles(page(models, showing('all')), { limits });
  await drawFiles(page(''), { limits, size: '750x750' });
  await expect(drawFiles(page(models, borders + showing('all')), { limits })).rejects.toThrow(REFUSAL);
  await expect(drawFiles(page('', borders), { limits, size: '750x750' })).rejects.toThrow(REFUSAL);
});

test('scenes that are read through the same files count apart', async () => {
  const text = page('', '<Border />'.repeat(1100))['a.xaml'];
  const options = { file: 'a.xaml', files: { locate: async () => undefined }, limits: { memory: 5e6 } };
  await readXaml(text, options);
  await expect(readXaml(text, options)).resolves.toBeDefined();
});

test('a large image counts by the detail that the view needs', async () => {
  const image = await flatImage('red', 4000, 2000).jpeg().toBuffer();
  const options = { size: '64x64', limits: { memory: 20e6 } };
  const file = workspace({ 'a.xaml': texturedScene('a.jpg'), 'a.jpg': image }).path('a.xaml');
  const scene = await load(file, { limits: options.limits });
  await render(scene, options);
  await expect(render(scene, { ...options, set: { 'camera.Width': 0.01 } })).rejects.toThrow(REFUSAL);
});

test('large layers are drawn in bands that leave no seam', async () => {
  const content = nested(
    2,
    '<Border Opacity="0.5">',
    '</Border>',
    '<Grid><Ellipse Fill="Black" /><Border Width="9" HorizontalAlignment="Left" Background="Blue" /></Grid>',
  );
  const picture = await render(await parse(page('', content)['a.xaml']), { size: '4200x4200' });
  const column = (x) => new Set(Array.from({ length: 4180 }, (_, y) => pixelAt(picture, x, 10 + y).join()));
  expect(column(2100)).toEqual(new Set(['191,191,191,255']));
  expect(column(4)).toEqual(new Set(['191,191,255,255']));
  expect(pixelAt(picture, 4190, 4190).join()).toBe('255,255,255,255');
});
