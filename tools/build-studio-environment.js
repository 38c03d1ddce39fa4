// Describes the default environment, a photographer's studio, and prefilters it so that no picture has to.
// The studio turns with the camera: X is to the right, Y is up and Z is towards the viewer.
import { build } from 'esbuild';
import { writeFile } from 'node:fs/promises';

const [WIDTH, HEIGHT] = [512, 256];
/** The default view looks down by this many degrees, so the studio leans towards the viewer by as much. */
const TILT = 22;

/** Rectangular lights. Angles are in degrees, with the azimuth from the viewer round to the right. */
const SOFTBOXES = [
  { azimuth: -44, elevation: 47, width: 42, height: 34, radiance: 5.4 }, // key
  { azimuth: 58, elevation: 18, width: 18, height: 48, radiance: 1.7 }, // fill
  { azimuth: 128, elevation: 52, width: 36, height: 20, radiance: 1.8 }, // back
  { azimuth: -112, elevation: 16, width: 12, height: 48, radiance: 2.2 }, // rim
];

const radians = (degrees) => (degrees * Math.PI) / 180;
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const mix = (a, b, share) => a + (b - a) * share;

function smoothStep(from, to, value) {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

function direction(azimuth, elevation) {
  const [a, e] = [azimuth, elevation].map(radians);
  return [Math.sin(a) * Math.cos(e), Math.sin(e), Math.cos(a) * Math.cos(e)];
}

const softboxes = SOFTBOXES.map(({ azimuth, elevation, width, height, radiance }) => {
  const [centre, right, up] = [
    direction(azimuth, elevation),
    direction(azimuth + 90, 0),
    direction(azimuth, elevation + 90),
  ];
  const [halfWidth, halfHeight] = [width, height].map((angle) => Math.tan(radians(angle / 2)));
  const edge = (offset, half) => smoothStep(half + 0.035, half - 0.035, Math.abs(offset));
  return (ray) => {
    const depth = dot(ray, centre);
    if (depth < 0.5) return 0;
    const [u, v] = [dot(ray, right) / depth, dot(ray, up) / depth];
    // A real softbox is brightest in its middle.
    const falloff = 1.2 - 0.3 * ((u / halfWidth) ** 2 + (v / halfHeight) ** 2);
    return radiance * Math.max(0, falloff) * edge(u, halfWidth) * edge(v, halfHeight);
  };
});

/** From 1 in a direction to 0 at this many degrees from it. */
function glow(azimuth, elevation, degrees) {
  const [centre, edge] = [direction(azimuth, elevation), Math.cos(radians(degrees))];
  return (ray) => smoothStep(edge, 1, dot(ray, centre)) ** 2;
}

// Flat metal shows only a small patch of the room, so the patches that a box's faces show have gradients.
const [leftPool, rightPool, backGlow] = [glow(-48, -14, 48), glow(98, -16, 40), glow(190, 27, 40)];
// An object's outline reflects what is right behind it. Darkness there keeps glass and chrome apart from a white page.
const behind = glow(180, -TILT, 75);

/** A pale floor, and walls that are darkest just above it, which gives polished metal a horizon. */
function room(ray) {
  const [, y, z] = ray;
  const walls = mix(0.05, 0.4, smoothStep(-0.1, 0.85, y)) + 0.26 * smoothStep(0.4, 1, z);
  const floor = mix(0.46, 0.22, smoothStep(-0.1, -1, y)) + 0.5 * leftPool(ray) + 0.2 * rightPool(ray);
  return mix(floor, walls, smoothStep(-0.08, 0.02, y)) * (1 - 0.88 * behind(ray)) + 0.75 * backGlow(ray);
}

function* rows() {
  const [cos, sin] = [Math.cos(radians(TILT)), Math.sin(radians(TILT))];
  const row = new Float32Array(4 * WIDTH);
  for (let line = 0; line < HEIGHT; line++) {
    for (let column = 0; column < WIDTH; column++) {
      const [x, y, z] = direction(270 - (360 * (column + 0.5)) / WIDTH, 90 - (180 * (line + 0.5)) / HEIGHT);
      const ray = [x, y * cos + z * sin, z * cos - y * sin];
      const grey = softboxes.reduce((sum, softbox) => sum + softbox(ray), room(ray));
      row.fill(grey, 4 * column, 4 * column + 3);
    }
    yield row;
  }
}

async function importPrefilter() {
  const contents = "export * from './prefilter.ts'; export * from './levels.ts';";
  const stdin = { contents, resolveDir: 'src/render/environment' };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString('base64')}`);
}

/** Writes the module that src/render/environment/studio-map.ts unpacks. The small kernels must be built first. */
export async function buildStudioEnvironment() {
  const { prefilter, levelsOf } = await importPrefilter();
  const map = prefilter({ width: WIDTH, height: HEIGHT, rows: rows() });
  const ranges = [];
  const bytes = levelsOf(map).map((texels) => {
    const greys = texels.filter((_, at) => at % 4 === 0);
    const [darkest, brightest] = [Math.min, Math.max].map((pick) => greys.reduce((a, b) => pick(a, b)));
    ranges.push([darkest, brightest]);
    return Uint8Array.from(greys, (grey) =>
      Math.round((255 * Math.log(grey / darkest)) / Math.log(brightest / darkest)),
    );
  });
  const exports = { compiled: Buffer.concat(bytes).toString('base64'), ranges, sizes: map.sizes };
  const lines = Object.entries(exports).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`,
  );
  await writeFile('src/render/environment/studio/compiled.js', lines.join(''));
}
