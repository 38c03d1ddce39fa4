import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NodeIO, Document } from '@gltf-transform/core';
import sharp from 'sharp';
import { model, page, times, viewport, visualOf } from '../../test/limits/markup.js';
import { addMesh } from '../scenes/model-files.js';
import { outputPath } from '../support/paths.js';
import { measureProcess, nodeCommand, renderCommand } from '../support/processes.js';
import { atMost, megabytes, printTable } from '../support/report.js';

export const title = 'six textures of 8192x8192 pixels, drawn at 256x256';

const SIDE = 8192;
const SIZE = { width: 256, height: 256 };
const MOST_BYTES = 500e6;

const SQUARE = { uvs: [0, 1, 1, 1, 1, 0, 0, 0], indices: [0, 1, 2, 0, 2, 3] };
/** The corners of square number `i` of six, in two rows. */
const cornersOf = (i) =>
  [0, 1, 2, 3].map((corner) => [
    130 * ((i % 3) + SQUARE.uvs[2 * corner] - 1.5),
    130 * (Math.floor(i / 3) - SQUARE.uvs[2 * corner + 1]),
    0,
  ]);

function brushes(names) {
  const square = (i) =>
    model({
      material: `<DiffuseMaterial><DiffuseMaterial.Brush><ImageBrush ImageSource="${names[i]}" /></DiffuseMaterial.Brush></DiffuseMaterial>`,
    }).replace(
      /<MeshGeometry3D .*/,
      `<MeshGeometry3D Positions="${cornersOf(i).join(' ')}" TextureCoordinates="${SQUARE.uvs}" TriangleIndices="${SQUARE.indices}" />`,
    );
  return page('', viewport(visualOf('<AmbientLight />') + times(6, (i) => visualOf(square(i)))));
}

const images = (names) =>
  page('', `<UniformGrid Columns="3">${times(6, (i) => `<Image Source="${names[i]}" />`)}</UniformGrid>`);

const obj = (names) => ({
  'a.obj': `mtllib a.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n${times(
    6,
    (i) =>
      `v ${cornersOf(i)
        .map((corner) => corner.join(' '))
        .join('\nv ')}\nusemtl m${i}\nf -4/1 -3/2 -2/3 -1/4`,
  )}`,
  'a.mtl': times(6, (i) => `newmtl m${i}\nKd 1 1 1\nmap_Kd ${names[i]}`),
});

async function glb(names, bytes) {
  const gltf = new Document();
  gltf.createBuffer();
  gltf.getRoot().setDefaultScene(gltf.createScene());
  for (const [i, name] of names.entries()) {
    const texture = gltf.createTexture(name).setImage(bytes).setMimeType('image/jpeg');
    const mesh = {
      positions: new Float32Array(cornersOf(i).flat()),
      normals: new Float32Array(12).map((_, at) => (at % 3 === 2 ? 1 : 0)),
      uvs: new Float32Array(SQUARE.uvs),
      indices: new Uint32Array(SQUARE.indices),
    };
    addMesh(gltf, mesh, gltf.createMaterial().setBaseColorTexture(texture));
  }
  return { 'a.glb': await new NodeIO().writeBinary(gltf) };
}

export const workloads = [
  { name: 'brushes-jpeg', format: 'jpeg', files: brushes },
  { name: 'brushes-png', format: 'png', files: brushes },
  { name: 'brushes-webp', format: 'webp', files: brushes },
  { name: 'images-jpeg', format: 'jpeg', files: images },
  { name: 'obj-jpeg', format: 'jpeg', files: obj },
  { name: 'glb-jpeg', format: 'jpeg', files: glb },
];

/** Smooth noise, which compresses about as well as a photograph. */
async function texture(format) {
  const noise = { type: 'gaussian', mean: 128, sigma: 50 };
  const tile = await sharp({ create: { width: 256, height: 256, channels: 3, noise } })
    .png()
    .toBuffer();
  const enlarged = await sharp(tile).resize(1024).png().toBuffer();
  const repeats = { right: SIDE - 1024, bottom: SIDE - 1024, extendWith: 'repeat' };
  return sharp(enlarged)
    .extend(repeats)
    .toFormat(format, format === 'webp' ? { effort: 0 } : {})
    .toBuffer();
}

export async function run({ workloads }) {
  const [folder, textures, rows] = [outputPath('textures'), {}, []];
  for (const { name, format, files } of workloads) {
    await mkdir(folder, { recursive: true });
    const bytes = (textures[format] ??= await texture(format));
    const names = Array.from({ length: 6 }, (_, i) => `${i}.${format}`);
    const entries = [...Object.entries(await files(names, bytes)), ...names.map((each) => [each, bytes])];
    for (const [each, content] of entries) await writeFile(join(folder, each), content);
    const file = join(folder, entries[0][0]);
    const command = await measureProcess(renderCommand([file], outputPath(`${name}.png`), SIZE));
    const library = await measureProcess(
      nodeCommand(
        'processes/draw-or-refuse.js',
        file,
        JSON.stringify({ size: `${SIZE.width}x${SIZE.height}` }),
      ),
    );
    await rm(folder, { recursive: true });
    const describe = ({ seconds, peakBytes }) => `${seconds.toFixed(2)} s, ${megabytes(peakBytes)}`;
    rows.push({
      Scene: name,
      'Each file': megabytes(bytes.length),
      Command: describe(command),
      Library: describe(library),
      [`Against ${megabytes(MOST_BYTES)}`]: atMost(
        Math.max(command.peakBytes, library.peakBytes) / MOST_BYTES,
        1,
      ),
    });
  }
  printTable(rows);
}
