// Draws each example with the built package, for the gallery, the README and the manual. Writes the gallery's page.
import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import sharp from 'sharp';
import { load, render } from 'viewport3d/node';
import { readGallery } from './gallery.js';
import { writeFormatted } from './generated.js';

const PAGE = 'docs/reference/gallery.md';
const SIZE = { width: 600, height: 375 };

/** The width of the pictures that programs draw. */
const PROGRAM_WIDTH = 900;
const WINDOW = 'examples/applications/plot/MainWindow';

const OPENING = `# Gallery

Each example teaches one thing. Open them in the [playground](playground.md) with \`viewport3d view\`, or draw one with
\`viewport3d render examples/cube.xaml\`. Two guides are made from them: [normals](../normals.md) and [materials](../materials.md).
The maps are programs, such as \`node examples/maps/world.js\`.

\`npm run gallery\` makes this page and its pictures from \`examples/gallery.json\` and each file's first comment.`;

const CLOSING = `## Larger examples

- [Figures](../figures.md): plots with axes and colour bars, in code and in XAML.
- [Effects](../../examples/effects/): genie, ripple, flip and cube, in a page and in XAML.
- [Applications](../../examples/applications/): three WPF windows with their code-behind.
- [Ball bearings](../../examples/bearing.js): metal parts, built in code.
- [Thumbnails](../../examples/thumbnails/): a service and a queue's worker, for other people's files.
- [Minnesota](../../examples/minnesota/): boundaries made into a solid map.`;

const cellsOf = ({ name, file, title, lesson }) =>
  `| <img src="../images/gallery/${name}.webp" width="300" alt="${title}"> | [**${title}**](../../examples/${file})<br>${lesson} |`;

await mkdir('docs/images/gallery', { recursive: true });
const topics = new Map();
for (const example of await readGallery()) {
  const { name, file, topic, data, time, transparency } = example;
  const picture = await render(await load(`examples/${file}`, { data }), { ...SIZE, time, transparency });
  await picture.save(`docs/images/gallery/${name}.webp`, { quality: 92 });
  topics.set(topic, [...(topics.get(topic) ?? []), cellsOf(example)]);
}

const folder = await mkdtemp(join(tmpdir(), 'gallery-'));

/** Runs a program whose last argument is the picture to write, and saves that picture under docs/images. */
async function drawWith([script, ...args], name) {
  execFileSync(process.execPath, [resolve(script), ...args, 'drawn.png'], { cwd: folder });
  await sharp(await readFile(join(folder, 'drawn.png')))
    .resize(PROGRAM_WIDTH)
    .webp({ quality: 75, smartSubsample: true })
    .toFile(`docs/images/${name}.webp`);
}

const windowFiles = [resolve(`${WINDOW}.xaml`), '--code', resolve(`${WINDOW}.ts`)];
await drawWith(['dist/cli/main.js', 'render', ...windowFiles, '--size=630x420', '--scale=2', '-o'], 'window');
await drawWith(['examples/bearing.js'], 'bearing');
await drawWith(['examples/minnesota/minnesota.js'], 'minnesota');

// A map is a program, whose first line reads "// Title: what the program shows."
for (const script of (await readdir('examples/maps')).filter((name) => name.endsWith('.js'))) {
  const [name, file] = [`map-${script.slice(0, -3)}`, `maps/${script}`];
  const [, title, first, rest] = /^\/\/ (.*?): (.)(.*)/.exec(await readFile(`examples/${file}`, 'utf8'));
  await drawWith([`examples/${file}`], `gallery/${name}`);
  topics.set('Maps', [
    ...(topics.get('Maps') ?? []),
    cellsOf({ name, file, title, lesson: first.toUpperCase() + rest }),
  ]);
}
await rm(folder, { recursive: true });

const sections = [...topics].map(
  ([topic, rows]) => `## ${topic}\n\n| Picture | Lesson |\n|-|-|\n${rows.join('\n')}`,
);
await writeFormatted(PAGE, [OPENING, ...sections, CLOSING].join('\n\n'));
