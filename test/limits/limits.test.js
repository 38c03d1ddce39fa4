// `npm run bench -- limits` gives the same input to the default limits, and measures the time and memory.
import { readFileSync } from 'node:fs';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { defaultLimits } from 'viewport3d';
import { expect, test } from 'vitest';
import { squareGlb } from '../formats/support.js';
import { io } from '../support/gltf-io.js';
import { flatImage, workspace } from '../support/workspace.js';
import { draw } from './draw.js';
import { EDGES } from './edges.js';
import { gltf } from './markup.js';
import { SWELLING } from './swelling.js';

const drawFiles = (files, options) =>
  draw(workspace(files).path(Object.keys(files)[0]), { size: '16x16', ...options });

test.each(EDGES)(
  'the limit $name admits its amount, and refuses more',
  async ({ limit, small, files, options }) => {
    const drawAmount = async (amount) =>
      drawFiles(await files(amount), { ...options(amount), limits: { [limit]: small } });
    await drawAmount(small);
    await expect(drawAmount(small + 1)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(`limit of ${small.toLocaleString('en-US')} [^]*--limit ${limit}=N`),
    });
  },
);

// memory.test.js tries the limit on memory.
test('each limit is tried at its edge, and documented with its default', () => {
  const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const rows = [...page.matchAll(/^\| `(\w+)` +\| ([\d,]+) /gm)];
  expect(Object.fromEntries(rows.map(([, name, most]) => [name, Number(most.replaceAll(',', ''))]))).toEqual(
    defaultLimits,
  );
  expect(new Set(['memory', ...EDGES.map(({ limit }) => limit)])).toEqual(
    new Set(Object.keys(defaultLimits)),
  );
});

test.each(SWELLING)(
  'a small file that swells by $name is refused, or costs little',
  async ({ files, refusal, options, lowered }) => {
    const drawing = drawFiles(await files(), { ...options, limits: lowered });
    if (!refusal) await expect(drawing).resolves.toBeUndefined();
    else
      await expect(drawing).rejects.toMatchObject({
        name: 'InputError',
        reason: expect.stringContaining(refusal),
      });
  },
);

test("Draco's data is counted as it is, whatever its accessors say", async () => {
  const strip = await squareGlb(({ document, accessor, primitive }) => {
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    const positions = Array.from({ length: 5000 }, (_, i) => [i >> 1, i % 2, 0]);
    const indices = positions.slice(2).flatMap((_, i) => [i, i + 1 + (i % 2), i + 2 - (i % 2)]);
    primitive.setAttribute('TEXCOORD_0', null).setAttribute('POSITION', accessor('VEC3', positions.flat()));
    primitive.setIndices(accessor('SCALAR', indices, Uint16Array));
  }, io);
  const { json, resources } = await io.binaryToJSON(strip);
  for (const accessor of json.accessors) accessor.count = 3;
  json.buffers[0].uri = 'a.bin';
  const files = { 'a.gltf': JSON.stringify(json), 'a.bin': resources['@glb.bin'] };
  await drawFiles(files);
  await expect(drawFiles(files, { limits: { fileBytes: 20_000 } })).rejects.toThrow(
    'unpacked, has more than',
  );
});

test("a glTF's image counts once, however many materials use it", async () => {
  const clear = await flatImage('#f008', 100, 100).ensureAlpha(0.5).png().toBuffer();
  const materials = [0.1, 0.2, 0.3].map((alphaCutoff) => ({
    alphaMode: 'MASK',
    alphaCutoff,
    pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
  }));
  const primitives = materials.map((_, material) => ({ material, attributes: { POSITION: 0 } }));
  const parts = {
    images: [{ uri: 'a.png' }],
    textures: [{ source: 0 }],
    materials,
    meshes: [{ primitives }],
  };
  const files = { ...gltf(parts), 'a.png': clear };
  await drawFiles(files, { limits: { pixels: 10_000 } });
  await expect(drawFiles(files, { limits: { pixels: 9_999 } })).rejects.toThrow('9,999 pixels');
});
