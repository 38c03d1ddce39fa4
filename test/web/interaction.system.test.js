/* global view, viewport3d, heard */
// Input that arrives while the page changes: typing, late handlers, clicks on models, and swipes.
import { expect, test } from 'vitest';
import { squareGlb } from '../formats/support.js';
import { untilShown } from '../support/browser.js';
import { NAMESPACES, squareScene } from '../support/workspace.js';
import { frames, tag, useBrowser } from './support.js';

const site = useBrowser();

async function show(attributes, xaml, options) {
  const page = await site.open(`<script>window.heard = []</script>${tag(attributes, xaml)}`, options);
  await untilShown(page);
  return page;
}

const untilHeard = (page, expected) =>
  expect.poll(() => page.evaluate(() => heard), { timeout: 20_000 }).toEqual(expected);

test('typing survives changes to other data, and gives way to a new value of its own', async () => {
  const page = await show(
    `data='{"name": "", "amount": 7, "tick": 0}'`,
    `<StackPanel ${NAMESPACES}><TextBox x:Name="name" Text="{Binding name}"/><TextBox x:Name="absent" Text="{Binding absent}"/>
      <TextBox x:Name="amount" Text="{Binding amount, UpdateSourceTrigger=PropertyChanged}"/></StackPanel>`,
  );
  const change = async (values) => {
    await page.evaluate((values) => viewport3d.dataChanged(Object.assign(view.data, values)), values);
    await frames(page);
  };
  for (const [name, keys] of [
    ['name', 'Ada'],
    ['absent', 'x'],
    ['amount', '1.50'],
  ]) {
    await page.getByRole('textbox', { name }).press('Control+a');
    for (const key of keys) {
      await page.keyboard.type(key);
      await change({ tick: key });
    }
    expect(await page.evaluate((name) => view.scene.findName(name).text, name)).toBe(keys);
  }
  expect(await page.evaluate(() => view.data)).toMatchObject({ name: 'Ada', amount: 1.5 });
  await change({ amount: 9 });
  expect(await page.getByRole('textbox', { name: 'amount' }).inputValue()).toBe('9');
});

test.each(['', 'controls'])(
  'a model or a handler that arrives under a still mouse is clicked (%s)',
  async (attributes) => {
    const page = await show(attributes, squareScene());
    await page.mouse.move(40, 40);
    await frames(page);
    await page.evaluate(
      () => viewport3d.addHandler(view.scene.root, 'MouseUp', () => heard.push('viewport')) && undefined,
    );
    await page.mouse.down();
    await page.mouse.up();
    await untilHeard(page, ['viewport']);
    await page.evaluate(() => {
      const model = view.scene.findName('square').clone();
      model.transform = new viewport3d.TranslateTransform3D(0, 0, 1);
      const element = new viewport3d.ModelUIElement3D({ model });
      viewport3d.addHandler(element, 'MouseUp', () => heard.push('element'));
      view.scene.root.children.add(element);
    });
    await page.mouse.down();
    await page.mouse.up();
    await untilHeard(page, ['viewport', 'element', 'viewport']);
  },
);

test("a GLB's model gets its handlers' events, and the element fires modelclick and modelhover", async () => {
  site.files.set('/door.glb', await squareGlb(({ node }) => node.setName('door')));
  const page = await show('src="door.glb" controls');
  await page.evaluate(() => {
    for (const type of ['modelclick', 'modelhover'])
      document.addEventListener(type, ({ name, model }) => {
        const entry = `${type} ${name} ${model?.typeName}`;
        if (entry !== heard.at(-1)) heard.push(entry);
      });
  });
  await page.mouse.move(40, 40);
  await untilHeard(page, ['modelhover null undefined', 'modelhover door GeometryModel3D']);
  await page.evaluate(() => {
    heard.length = 0;
    viewport3d.addHandler(view.scene.findName('door'), 'MouseDown', () => heard.push('door'));
    viewport3d.addHandler(view.scene.root, 'MouseDown', () => heard.push('root'));
  });
  await page.mouse.down();
  await page.mouse.up();
  await page.mouse.move(400, 400);
  await untilHeard(page, ['door', 'root', 'modelclick door GeometryModel3D', 'modelhover null undefined']);

  // Neither a click beside the model nor a drag of the camera is a click on the model.
  await page.mouse.click(2, 2);
  await page.mouse.move(40, 40);
  await page.mouse.down();
  await page.mouse.move(50, 40, { steps: 2 });
  await page.mouse.move(40, 40, { steps: 2 });
  await page.mouse.up();
  expect((await page.evaluate(() => heard)).filter((entry) => entry.startsWith('modelclick'))).toHaveLength(
    1,
  );
});

test('a finger scrolls a ListBox without selecting, taps to select, and scrolls the page at its end', async () => {
  const items = Array.from(
    { length: 30 },
    (_, i) => `<ListBoxItem Height="20" x:Name="item${i}">${i}</ListBoxItem>`,
  );
  const page = await show('', `<ListBox ${NAMESPACES}>${items.join('')}</ListBox>`, { hasTouch: true });
  await page.evaluate(() => (document.body.style.height = '3000px'));
  await page.getByRole('listbox').waitFor({ state: 'attached' });
  const session = await page.context().newCDPSession(page);
  const swipe = async (...ys) => {
    for (const [i, y] of ys.entries())
      await session.send('Input.dispatchTouchEvent', {
        type: i ? 'touchMove' : 'touchStart',
        touchPoints: [{ x: 20, y }],
      });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await frames(page);
  };
  const state = () => page.evaluate(() => [view.scene.root.selectedIndex, scrollY]);
  await swipe(70, 50, 30, 10);
  expect(await state()).toEqual([-1, 0]);
  await swipe(10);
  expect(await state()).toEqual([3, 0]);
  await page.evaluate(() => (view.scene.root.height = 1000));
  await frames(page);
  await swipe(70, 50, 30, 10);
  await page.waitForFunction(() => scrollY > 0);
});
