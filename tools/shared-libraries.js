// Large third-party code that few runs need. Each library is built once, and the bundles for Node, the
// command, browsers and the playground all import that one file. This keeps the installed package small.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, isAbsolute, posix, resolve } from 'node:path';
import { build } from 'rolldown';
import { asciiOnly, computedImports } from './for-bundlers.js';
import { portableBasis } from './portable-basis.js';

/** The libraries are inside the playground's folder, because that must work as a site on its own. */
const FOLDER = 'dist/playground/libraries';

/** Each file's name, with a package or a module of ours. Such a module may import only packages. */
const LIBRARIES = {
  basis: './src/formats/read/basis-library.ts',
  'coordinate-systems': './src/geo/earth/crs/packed-tables.js',
  exr: './src/formats/environment/exr-library.ts',
  fontkit: 'fontkit',
  proj4: 'proj4',
  snapdom: '@zumer/snapdom',
  sucrase: 'sucrase',
  xmldom: './src/formats/xml-dom.ts',
  zip: './src/formats/read/zip-library.ts',
};

/** Only browsers and the playground share these. Common files need them, so Node starts sooner with its own copy. */
const BROWSER_LIBRARIES = {
  clipper: 'clipper2-ts',
  draco: 'draco3dgltf',
  'gltf-core': '@gltf-transform/core',
  'gltf-extensions': '@gltf-transform/extensions',
  'studio-map': './src/render/environment/studio/compiled.js',
  'wpf-names': './src/xaml/types/wpf-names.ts',
};

/** What packages import in browsers, in place of what they name. */
export const PACKAGE_ALIASES = {
  draco3dgltf$: resolve('tools/browser-draco.js'),
  // The glTF packages name these, but ask for them only in Node.
  ...Object.fromEntries(['fs', 'path', 'node:fs', 'node:path'].map((name) => [name, false])),
};

/** Copies of the kernels and fonts as JavaScript; see src/web/platform/embedded-files.ts. */
const EMBEDDED = { 'embedded-kernels': ['dist', /\.wasm$/], 'embedded-fonts': ['fonts', /\.(ttf|woff2)$/] };
const SOURCES = {
  ...LIBRARIES,
  ...BROWSER_LIBRARIES,
  ...Object.fromEntries(Object.keys(EMBEDDED).map((name) => [name, `./src/web/platform/${name}.js`])),
};

const withoutExtension = (path) => path.replace(/\.[jt]s$/, '');
const idOf = (specifier, folder) =>
  specifier.startsWith('.') ? withoutExtension(resolve(folder, specifier)) : specifier;
const NAMES = new Map(Object.entries(SOURCES).map(([name, source]) => [idOf(source, '.'), name]));

/** Matches every import that may be of a library. */
const CANDIDATES = new RegExp(
  `(${Object.values(SOURCES)
    .map((source) => withoutExtension(basename(source)))
    .join('|')})(\\.js)?$`,
);

/** The path by which a bundle in `bundleFolder` imports the library, or undefined. */
function libraryPath(specifier, folder, bundleFolder) {
  const name = NAMES.get(idOf(specifier, folder));
  const isShared = name && (bundleFolder.endsWith('/browser') || !(name in BROWSER_LIBRARIES));
  return isShared ? posix.relative(bundleFolder, `${FOLDER}/${name}.js`) : undefined;
}

/** The esbuild plugin, for the command. A library's path resolves in the given namespace. */
export function importLibraries(namespace) {
  return {
    name: 'shared libraries',
    setup({ onResolve }) {
      onResolve({ filter: CANDIDATES, namespace: 'file' }, ({ path, resolveDir }) => {
        const library = libraryPath(path, resolveDir, 'dist/cli');
        return library && { path: library, namespace };
      });
    },
  };
}

/** The Rolldown plugin, for a bundle that is written to `bundleFolder`. */
export const importLibrariesFrom = (bundleFolder) => ({
  name: 'shared-libraries',
  resolveId: {
    filter: { id: CANDIDATES },
    handler(specifier, importer) {
      const library = importer && libraryPath(specifier, resolve(importer, '..'), bundleFolder);
      return library ? { id: library, external: 'absolute' } : null;
    },
  },
});

/** Builds each library for browsers, which also runs in Node. Returns the files that were bundled. */
export async function buildLibraries() {
  const { output } = await build({
    input: { ...LIBRARIES, ...BROWSER_LIBRARIES },
    resolve: { alias: PACKAGE_ALIASES },
    platform: 'browser',
    moduleTypes: { '.wasm': 'binary' },
    plugins: [portableBasis, asciiOnly, computedImports],
    output: { dir: FOLDER, minify: true, comments: false },
  });
  return output.flatMap((chunk) => chunk.moduleIds ?? []).filter(isAbsolute);
}

/** The kernels must have been built. */
export async function buildEmbeddedFiles() {
  await mkdir(FOLDER, { recursive: true });
  for (const [name, [folder, pattern]] of Object.entries(EMBEDDED)) {
    const files = {};
    for (const file of await readdir(folder))
      if (pattern.test(file)) files[file] = await readFile(`${folder}/${file}`, 'base64');
    await writeFile(`${FOLDER}/${name}.js`, `export default ${JSON.stringify(files)};\n`);
  }
}
