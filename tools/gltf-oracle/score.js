// node tools/gltf-oracle/score.js SEED [cpu|gpu]
// Makes the cases for a seed, draws them with three.js and with viewport3d, and compares the pictures.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { load, render } from 'viewport3d/node';
import { openGltfPeer } from '../../bench/peers/three-gltf.js';
import { outputPath } from '../../bench/support/paths.js';
import { execute } from '../../bench/support/processes.js';
import { readPicture } from '../../test/support/pictures.js';
import { difference } from './compare.js';

const [seed, backend = 'cpu'] = process.argv.slice(2);
if (seed === undefined) throw new Error('Give a seed: node tools/gltf-oracle/score.js SEED [cpu|gpu]');
const folder = outputPath(`gltf-seed-${seed}`);
await execute([process.execPath, fileURLToPath(new URL('make-cases.js', import.meta.url)), folder, seed]);

const peer = await openGltfPeer('SwiftShader');
try {
  for (const { png, ...named } of JSON.parse(await readFile(join(folder, 'cases.json'), 'utf8'))) {
    const { model, ...options } = { ...named, environment: join(folder, named.environment) };
    const reference = await peer.snapshot({ ...options, model: join(folder, model) });
    const ours = await render(await load(join(folder, model)), { ...options, backend, shadow: false });
    await writeFile(join(folder, png), reference);
    await ours.save(join(folder, `ours-${png}`));
    const { mean, patch, passes } = difference(await readPicture(reference), ours);
    console.log(`${model}: mean ${mean.toFixed(1)}, patch ${patch.toFixed(1)}${passes ? '' : ', FAILS'}`);
    if (!passes) process.exitCode = 1;
  }
} finally {
  await peer.close();
}
console.log(`The pictures are in ${folder}.`);
