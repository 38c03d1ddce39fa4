// Applications in a page: through the element, and through `viewport3d view`.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { importCode, load } from 'viewport3d/node';
import { middleColor, startView } from '../playground/support.js';
import { startBrowser, untilShown } from '../support/browser.js';
import { windowXaml } from './support.js';

let site;
beforeAll(async () => {
  site = await startBrowser();
});
afterAll(() => site.close());
const soon = (read) => expect.poll(read, { timeout: 30_000 });

/** Bundles an example as its user would, and shows it. */
async function openExample(name, attributes = `code="/${name}.js"`) {
  const folder = `examples/applications/${name}`;
  const options = { bundle: true, format: 'esm', external: ['viewport3d'], write: false };
  const { outputFiles } = await build({ entryPoints: [`${folder}/MainWindow.ts`], ...options });
  site.files.set(`/${name}.js`, outputFiles[0].text);
  const page = await site.open(
    `<viewport-3d src="/${folder}/MainWindow.xaml" ${attributes} backend="cpu" style="width:800px;height:500px"></viewport-3d>`,
  );
  await untilShown(page);
  const read = (expression) =>
    page.evaluate(`(({ root, clock }) => ${expression})(document.querySelector('viewport-3d').scene)`);
  const click = async (element) => {
    const [x, y] = await read(`${element}.transformToAncestor().transform([8, 8]).toArray()`);
    await page.mouse.click(x, y);
  };
  return { page, read, click };
}

test('the plot answers its list', async () => {
  const { page, read, click } = await openExample('plot');
  await soon(async () => {
    await click('root.formulaList.containers[1]');
    return read('root.dataContext.formula.name');
  }).toBe('Egg box');
  expect(await read('root.surface.contentBounds.sizeZ')).toBeCloseTo(1, 2);
  expect(page.errors).toEqual([]);
});

test("the editor's arrow drags the box", async () => {
  const { page, read, click } = await openExample('editor');
  const at = (z) => read(`viewport3d.project(root, [0, 0, ${z}], { size: '800x500' }).toArray().slice(0, 2)`);
  await soon(async () => {
    await page.mouse.move(...(await at(2.4)));
    return read('root.view.isMouseOver');
  }).toBe(true);
  await page.mouse.down();
  await page.mouse.move(...(await at(3.4)), { steps: 3 });
  await page.mouse.up();
  await soon(() => read('root.positionLabel.readout.text')).toBe('At 0.0, 0.0, 1.6');
  await click('root.deleteButton');
  await soon(() => read('root.shapes.children.count')).toBe(1);
  expect(page.errors).toEqual([]);
});

test('the simulation, given as a module, plays to the very state that Node computes', async () => {
  const { page, read } = await openExample('simulation', 'autoplay');
  await page.evaluate(
    `import('/simulation.js').then((code) => void (document.querySelector('viewport-3d').code = code))`,
  );
  await soon(() => read('root.balls?.length ?? 0')).toBeGreaterThan(4);
  const [time, heights] = await read('[clock.time, root.balls.map(({ position }) => position.offsetZ)]');
  const folder = 'examples/applications/simulation';
  const scene = await load(`${folder}/MainWindow.xaml`, {
    code: await importCode(`${folder}/MainWindow.ts`),
  });
  scene.seek(time);
  expect(scene.root.balls.map(({ position }) => position.offsetZ)).toEqual(heights);
  expect(page.errors).toEqual([]);
});

test('view reloads when any module is saved, and shows an error at its own file and line', async () => {
  const { url, path } = await startView(
    {
      'MainWindow.xaml': windowXaml(
        '<Border x:Name="box" Background="White" MouseDown="press" />',
        'Loaded="paint"',
      ),
      'MainWindow.ts': `import { Window, type Border } from 'viewport3d';
        import { color } from './parts/color';
        export class MainWindow extends Window {
          declare box: Border;
          paint(): void { this.box.background = color(); }
          press(): void { throw new RangeError('pressed'); }
        }`,
      'parts/color.ts': `export const color = (): string => 'Red';`,
    },
    ...['MainWindow.xaml', '--code', 'MainWindow.ts'],
  );
  const page = await site.open();
  await page.goto(url);
  const fault = () => page.locator('#fault').textContent();
  const save = (text) => writeFileSync(path('parts/color.ts'), text);
  await soon(() => middleColor(page)).toEqual([255, 0, 0]);
  save(`\nexport const color = (): string => null!.x;`);
  await soon(fault).toMatch(/^color.ts:2: TypeError/);
  save(`\n\nexport const = 1;`);
  await soon(fault).toMatch(/^color.ts:3: Unexpected token/);
  save(`export const color = () => 'Blue';`);
  await soon(() => middleColor(page)).toEqual([0, 0, 255]);
  const pressAndRead = async () => {
    await page.locator('#picture').click();
    return fault();
  };
  // The message appears only after a pause, so the clicks must leave one.
  await expect
    .poll(pressAndRead, { timeout: 30_000, interval: 1000 })
    .toMatch(/^MainWindow.ts:6: RangeError: pressed/);
  const outside = await fetch(`${url}code/a${path('../outside.txt')}`);
  expect([outside.status, (await outside.json()).reason]).toEqual([
    422,
    expect.stringContaining('is outside'),
  ]);
});
