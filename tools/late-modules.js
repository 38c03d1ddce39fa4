// A bundler plug-in that keeps code which plain 3D scenes never call out of a page's first download. Where the
// element's own modules import one of these, they get a stand-in for each function; see src/web/late-code.ts.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** What is listed together is fetched together. The element's own modules may import only functions from them. */
const GROUPS = [
  [
    'paint/drawing/outline',
    'paint/drawing/path-syntax',
    'paint/drawing/stroke',
    'render/frame/projected-bounds',
    'paint/textures/mappers',
    'scene/projected-box',
    'scene/space-transforms',
    'paint/canvas/content',
    'paint/canvas/fill',
    'ui/core/fit-transformed',
    'ui/core/hit-test',
    'paint/painter/bounds',
    'paint/painter/playback',
  ],
  [
    'xaml/builder/statics',
    'xaml/builder/templates',
    'xaml/builder/unknown-elements',
    'xaml/builder/wpf-members',
    'xaml/types/prerelease-members',
    'xaml/types/wpf-catalog',
    'xaml/types/wpf-stand-ins',
  ],
].map((names) => names.map((name) => resolve(`src/${name}.ts`)));

const LATE = GROUPS.flat();
const LATE_CODE = JSON.stringify(resolve('src/web/late-code.ts'));
const [STAND_IN, GROUP, ARRIVED] = ['\0stand-in:', '\0late-', '\0arrived'];

const RELATIVE_IMPORT = /^(?:import|export) (?!type )(?:[^;'=]*? from )?'(\.[^']*)';/gm;

const importAll = (files) => files.map((file) => `import ${JSON.stringify(file)};`).join('\n');
const functionsIn = (source) =>
  Array.from(source.matchAll(/^export function\*? (\w+)/gm), ([, name]) => name);

/** `element` is the entry point to keep small, and `whole` the one that is to hold everything. */
export function lateModules({ element, whole }) {
  const early = earlyModules(resolve(element));
  return {
    name: 'late-modules',
    resolveId(source, importer) {
      if (source.startsWith('\0')) return source;
      const file = importer && fileOf(source, importer);
      return early.has(importer) && LATE.includes(file) ? STAND_IN + LATE.indexOf(file) : null;
    },
    load(id) {
      if (id === ARRIVED) return 'export const arrived = [];';
      if (id.startsWith(GROUP)) return importAll(GROUPS[id.slice(GROUP.length)]);
      if (!id.startsWith(STAND_IN)) return null;
      const index = id.slice(STAND_IN.length);
      const group = GROUP + GROUPS.findIndex((files) => files.includes(LATE[index]));
      const functions = functionsIn(readFileSync(LATE[index], 'utf8')).map(
        (name, i) => `export const ${name} = (...given) => module()[${i}](...given);`,
      );
      return `import { arrived } from '${ARRIVED}'; import { fetchLateCode } from ${LATE_CODE};
        const module = () => arrived[${index}] ?? fetchLateCode(() => import('${group}'));
        ${functions.join('\n')}`;
    },
    transform(source, id) {
      if (id === resolve(whole)) return `${source}\n${importAll(LATE)}`;
      if (!LATE.includes(id)) return null;
      return `${source}\nimport { arrived } from '${ARRIVED}'; arrived[${LATE.indexOf(id)}] = [${functionsIn(source)}];`;
    },
  };
}

const fileOf = (source, importer) => resolve(importer, '..', source.replace(/\.js$/, '.ts'));

/** The modules that `entry` imports, directly or not, short of the late ones. */
function earlyModules(entry) {
  const early = new Set([entry]);
  for (const file of early) {
    for (const [, source] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT))
      if (!LATE.includes(fileOf(source, file))) early.add(fileOf(source, file));
  }
  return early;
}
