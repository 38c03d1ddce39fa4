import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { expect, test } from 'vitest';
import { squareGlb } from '../formats/support.js';
import { SCRIPT_TAG, STRICT_POLICY, untilShown } from '../support/browser.js';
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
