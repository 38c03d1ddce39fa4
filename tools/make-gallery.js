// Draws each example with the built package, and writes docs/reference/gallery.md.
import { mkdir } from 'node:fs/promises';
import { load, render } from 'viewport3d/node';
import { readGallery } from './gallery.js';
import { writeFormatted } from './generated.js';

const PAGE = 'docs/reference/gallery.md';
const SIZE = { width: 600, height: 375 };

const OPENING = `# Gallery

Each example teaches one thing. Open them in the [playground](playground.md) with \`viewport3d view\`, or draw one with
\`viewport3d render examples/cube.xaml\`. Two guides are made from them: [normals](../normals.md) and [materials](../materials.md).

\`npm run gallery\` makes this page and its pictures from \`examples/gallery.json\` and each file's first comment.`;

const CLOSING = `## Larger examples

- [Effects](../../examples/effects/): genie, ripple, flip and cube, in a page and in XAML.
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

const sections = [...topics].map(
  ([topic, rows]) => `## ${topic}\n\n| Picture | Lesson |\n|-|-|\n${rows.join('\n')}`,
);
await writeFormatted(PAGE, [OPENING, ...sections, CLOSING].join('\n\n'));
