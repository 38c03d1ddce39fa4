// The rows of the page. Each job names a task of pages/features.js, and `inNode` sets up the same work for Node.
import { readFile } from 'node:fs/promises';
import { addHandler, SceneInput } from 'viewport3d';
import { buildMap } from 'viewport3d/geo';
import { load, render } from 'viewport3d/node';
import { times } from '../support/random.js';
import { DRAWING } from './drawing.js';
import { cellOf, HEAVY_IN, tiles, words } from './inputs/markup.js';
import { nudge, pointerAt } from './inputs/motions.js';
import { geoJsonOf, regions } from './inputs/regions.js';
import { sizeOf } from './inputs/terrain.js';
import { LOADING } from './loading.js';
import { PIXELS, rowsFor, saved } from './support.js';

const WINDOW = { width: 1280, height: 720 };

/** On one thread, as in a page that is not isolated. */
function rendering(makeScene, size, { count = 1, options: given } = {}) {
  const options = { ...given, ...size, threads: 1, into: new Uint8Array(4 * size.width * size.height) };
  const scenes = [];
  return () => ({
    async first() {
      for (let i = 0; i < count; i++) await render((scenes[i] = await makeScene()), options);
    },
    async next() {
      for (const scene of scenes) {
        nudge(scene.root);
        await render(scene, options);
      }
    },
  });
}

function showing(file, size, more = {}) {
  return { task: 'show', file, size, ...more, inNode: rendering(() => load(file), size, more) };
}

/** The element shows what the row's command renders. */
const inPage = (row) => ({
  ...row,
  async prepare(amount) {
    const { command, options } = await row.prepare(amount);
    const [width, height] = command[command.indexOf('--size') + 1].split('x').map(Number);
    return showing(command[1], { width, height }, { options });
  },
});

const xamlFile = async (xaml) => (await saved('scene.xaml', xaml)).file;

const POINTED_AT = {
  mesh: { unit: 'triangles', sizes: [500, 25_000], write: HEAVY_IN.numbers },
  parts: { unit: 'models', sizes: [16, 400], write: HEAVY_IN.elements },
};

const pointers = rowsFor(POINTED_AT, (kind, { write, ...sizes }) => ({
  name: `pointer-${kind}`,
  ...sizes,
  async prepare(amount) {
    const file = await xamlFile(write(amount));
    async function inNode() {
      const scene = await load(file);
      await render(scene, WINDOW);
      addHandler(scene.root, 'MouseMove', () => undefined);
      const input = new SceneInput(scene, WINDOW);
      const move = (frame) => input.pointerMove({ at: pointerAt(frame, WINDOW) });
      return { first: () => move(0), next: move };
    }
    return { task: 'pointer', file, size: WINDOW, inNode };
  },
}));

function pinned(text, i, { length }) {
  const { x, y } = cellOf(i, length);
  return `<span data-position="${0.8 * x},${0.45 * y},0.3">${text}</span>`;
}

const CONTROLS = ['<Slider Value="3" />', '<CheckBox Content="On" />', '<TextBox Text="Name" />'];
const form = (count) =>
  `<UniformGrid xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation">
    ${times(count, (i) => CONTROLS[i % CONTROLS.length]).join('')}</UniformGrid>`;

const card = (count) =>
  `<div style="height:100%;background:gold;overflow:hidden">${words(count)
    .map((word) => `<b>${word} </b>`)
    .join('')}</div>`;

const OWN = {
  'many-elements': {
    unit: 'elements',
    sizes: [2, 30],
    prepare: async (count) => showing(await xamlFile(tiles(4)), { width: 48, height: 48 }, { count }),
  },
  'pinned-labels': {
    unit: 'labels',
    sizes: [5, 100],
    prepare: async (count) =>
      showing(await xamlFile(tiles(100)), WINDOW, { html: words(count).map(pinned).join('') }),
  },
  controls: {
    unit: 'controls',
    sizes: [6, 60],
    prepare: async (count) => showing(await xamlFile(form(count)), WINDOW),
  },
  'map-geojson': {
    unit: 'points',
    sizes: [1000, 12_000],
    async prepare(points) {
      const { file } = await saved('regions.geojson', JSON.stringify(geoJsonOf(regions(points))));
      const inNode = rendering(async () => buildMap(JSON.parse(await readFile(file, 'utf8'))), WINDOW);
      return { task: 'map', file, size: WINDOW, inNode };
    },
  },
  genie: {
    unit: 'nodes',
    sizes: [10, 200],
    prepare: (count) => ({ task: 'genie', html: card(count), size: { width: 800, height: 600 } }),
  },
  ripple: { ...PIXELS, prepare: (pixels) => ({ task: 'ripple', html: card(20), size: sizeOf(pixels) }) },
};

export const IN_PAGE = [
  ...[...LOADING, ...DRAWING].map(inPage),
  ...pointers,
  ...rowsFor(OWN, (name, row) => ({ name, ...row })),
];
