// Writes data/, the boundaries and places that `us:` and `world:` sources draw. The packages that the data comes from
// take over 20 MB, most of it in other layouts. Run this tool after updating any of them.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { brotliCompressSync } from 'node:zlib';
import { writeBundledLicenses } from './bundled-licenses.js';
import { US_PACKAGES, usFiles } from './map-data/us.js';
import { WORLD_PACKAGES, worldFiles } from './map-data/world.js';

const require = createRequire(import.meta.url);

for (const [name, value] of Object.entries({ ...usFiles(), ...worldFiles() }))
  writeFileSync(`data/${name}.json.br`, brotliCompressSync(JSON.stringify(value)));
await writeBundledLicenses(
  [...US_PACKAGES, ...WORLD_PACKAGES].map((name) => require.resolve(`${name}/package.json`)),
  'data/LICENSES.txt',
);
