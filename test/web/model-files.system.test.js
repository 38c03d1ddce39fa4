import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { expect, test } from 'vitest';
import * as exchange from '../formats/exchange-files.js';
import { addVariants, animate, ktx2Glb, UASTC } from '../formats/gltf-samples.js';
import { hueOf, squareGlb } from '../formats/support.js';
import { SCRIPT_TAG, STRICT_POLICY, untilShown } from '../support/browser.js';
import { io as fullIo } from '../support/gltf-io.js';
import { flatImage } from '../support/workspace.js';
import { colorAt, useBrowser } from './support.js';

const site = useBrowser({ headers: STRICT_POLICY });

async function expectRed(src) {
  const page = await site.open(`<viewport-3d src="${src}"></viewport-3d>`, { head: SCRIPT_TAG });
  await untilShown(page);
  const [red, green, blue] = await colorAt(page, 400, 300);
  expect(red).toBeGreaterThan(100 + Math.max(green, blue));
}

test('an OBJ is shown in a studio, with its material and texture, whatever query its URL has', async () => {
  site.files.set(
    '/my models/a.obj',
    'mtllib a.mtl\nusemtl red\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/2 4/2\n',
  );
  site.files.set('/my models/a.mtl', 'newmtl red\nKd 1 1 1\nmap_Kd red%1.png\n');
  site.files.set('/my models/red%1.png', await flatImage('red').png().toBuffer());
  await expectRed('my models/a.obj?v=2');
});

test('a GLB packed with Draco is unpacked', async () => {
  const encoder = { 'draco3d.encoder': await draco.createEncoderModule() };
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]).registerDependencies(encoder);
  const glb = await squareGlb(({ document, material }) => {
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    material.setBaseColorFactor([1, 0, 0, 1]);
  }, io);
  site.files.set('/a.glb', glb);
  await expectRed('a.glb');
});

test('3MF, FBX and COLLADA files are shown with their textures', async () => {
  const png = await flatImage('red').png().toBuffer();
  const coordinates =
    '<m:texture2d id="6" path="/t.png"/><m:texture2dgroup id="7" texid="6"><m:tex2coord u="0" v="0"/></m:texture2dgroup>';
  const object = `<object id="1" pid="7" pindex="0">${exchange.meshXml(exchange.SQUARE)}</object>`;
  const textured = { shape: exchange.SQUARE, texture: 'C:\\Art\\t.png' };
  const files = {
    'a.3mf': exchange.zipOf(exchange.packageOf(exchange.modelXml(coordinates + object), { 't.png': png })),
    'a.fbx': exchange.binaryFbx(
      exchange.fbxRecords({ ...textured, content: png, material: { DiffuseColor: [0, 1, 0] } }),
    ),
    'a.dae': exchange.collada(textured),
  };
  site.files.set('/t.png', png);
  for (const [name, content] of Object.entries(files)) {
    site.files.set(`/${name}`, content);
    await expectRed(name);
  }
});

test('a KTX2 texture is transcoded', async () => {
  site.files.set('/ktx2.glb', await ktx2Glb(UASTC));
  const page = await site.open('<viewport-3d src="ktx2.glb"></viewport-3d>', { head: SCRIPT_TAG });
  await untilShown(page);
  expect([hueOf(await colorAt(page, 330, 200)), hueOf(await colorAt(page, 330, 380))]).toEqual(['r', 'g']);
});

test("attributes choose a glTF model's variant and animation, and autoplay repeats the animation", async () => {
  const glb = await squareGlb((parts) => {
    addVariants(parts);
    animate(parts, parts.node, 'translation', [0, 0.05], [0, 0, 0, 0.1, 0, 0]);
    animate(parts, parts.node, 'scale', [0], [1, 1, 1], { name: 'still' });
  }, fullIo);
  site.files.set('/moving.glb', glb);
  const page = await site.open(
    '<viewport-3d id="view" src="moving.glb" variant="Green" autoplay></viewport-3d>',
    { head: SCRIPT_TAG },
  );
  await untilShown(page);
  const hue = () => expect.poll(async () => hueOf(await colorAt(page, 400, 300)), { timeout: 30_000 });
  await page.waitForFunction(() => window.view.scene.time > 0.2 && window.view.scene.clock.isRunning);
  await hue().toBe('g');
  await page.evaluate(() => Object.assign(window.view, { variant: 'Red', animation: 'still' }) && undefined);
  await hue().toBe('r');
  expect(await page.evaluate(() => window.view.scene.clock.isRunning)).toBe(false);
  await page.evaluate(() => window.view.removeAttribute('variant'));
  await hue().toBe('b');
});
