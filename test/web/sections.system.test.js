import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { MeshBuilder } from 'viewport3d';
import { saveModel } from 'viewport3d/node';
import { SCRIPT_TAG, untilShown } from '../support/browser.js';
import { workspace } from '../support/workspace.js';
import { colorAt, useBrowser } from './support.js';

const site = useBrowser();

async function boxFolder() {
  const [builder, folder] = [new MeshBuilder(), workspace()];
  builder.addBox([0, 0, 0], 2, 2, 2);
  await saveModel(builder.toMesh(), folder.path('box.stl'));
  return folder;
}

/** A plain cap is amber, and an unpainted surface is grey-blue. */
async function showsCap(page, x, y) {
  const [red, , blue] = await colorAt(page, x, y);
  return red > blue + 20;
}

test('the attribute cut shows a section, and a plane that misses gives the extent', async () => {
  site.files.set('/box.stl', await readFile((await boxFolder()).path('box.stl')));
  const page = await site.open('<viewport-3d src="box.stl" cut="x=0.5"></viewport-3d>', { head: SCRIPT_TAG });
  await untilShown(page);
  expect(await showsCap(page, 400, 300)).toBe(true);
  const cutAt = (cut) =>
    page.evaluate(async (cut) => {
      const view = Object.assign(document.querySelector('viewport-3d'), { cut });
      await view.presenter.draw();
      return view.error?.message;
    }, cut);
  expect(await cutAt('x=5')).toContain('x from -1 to 1');
  expect(await cutAt('')).toBeUndefined();
  expect(await showsCap(page, 400, 300)).toBe(false);
});

test("view --cut shows a section in the file's own axes", async ({ onTestFinished }) => {
  const server = (await boxFolder()).start('view box.stl --cut z=0.5');
  onTestFinished(() => server.kill());
  const page = await site.open();
  await page.goto(
    await new Promise((resolve) => server.stdout.once('data', (text) => resolve(String(text).trim()))),
  );
  await untilShown(page);
  const look = await page.evaluate(
    () => document.querySelector('viewport-3d').presenter.root.camera.lookDirection.normalize().z,
  );
  expect(look).toBeLessThan(-0.6);
  const { width, height } = await page.locator('viewport-3d').first().boundingBox();
  expect(await showsCap(page, Math.round(width / 2), Math.round(height / 2))).toBe(true);
});
