// Makes dist/playground, a static site that needs nothing outside its folder. It is also what `view` serves.
import { cp, writeFile } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';
import { INPUT, OUTPUT } from './build-browser.js';
import { declarationDocs } from './declaration-docs.js';
import { readGallery } from './gallery.js';
import { importLibrariesFrom } from './shared-libraries.js';

const SITE = 'dist/playground';

const COPIES = {
  'playground/site': '.',
  'docs/images/gallery': 'gallery',
  fonts: 'fonts',
  'dist/kernel.wasm': 'kernel.wasm',
  'dist/physical-kernel.wasm': 'physical-kernel.wasm',
  'dist/browser/cpu-worker.js': 'browser/cpu-worker.js',
  'dist/THIRD-PARTY-LICENSES.txt': 'THIRD-PARTY-LICENSES.txt',
};

/** In the package the fonts are a folder further up. */
const fontsInSite = {
  name: 'fonts-in-site',
  transform: {
    filter: { id: /font-files\.ts$/ },
    handler: (source) => source.replaceAll('../../fonts/', '../fonts/'),
  },
};

/** Returns the files that were bundled. */
export async function bundlePlayground() {
  const { output } = await build({
    ...INPUT,
    // The application's code imports the other entry points, which share the playground's classes.
    input: {
      playground: 'playground/main.ts',
      index: 'src/index.ts',
      web: 'src/web/index.ts',
      formats: 'src/formats/index.ts',
    },
    plugins: [fontsInSite, importLibrariesFrom(`${SITE}/browser`)],
    output: { ...OUTPUT, dir: `${SITE}/browser` },
  });
  return output.flatMap((chunk) => chunk.moduleIds ?? []).filter(isAbsolute);
}

/** Adds all but the scripts. The rest of dist/ must be there. */
export async function completePlayground() {
  for (const [from, to] of Object.entries(COPIES)) await cp(from, `${SITE}/${to}`, { recursive: true });
  const data = { gallery: await readGallery(), help: await declarationDocs(), session: null };
  for (const [name, value] of Object.entries(data))
    await writeFile(`${SITE}/${name}.json`, JSON.stringify(value));
}
