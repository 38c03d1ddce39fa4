import { readFile } from 'node:fs/promises';

const EXAMPLES = new URL('../examples/', import.meta.url);
const read = (name) => readFile(new URL(name, EXAMPLES), 'utf8');

/** The entries of examples/gallery.json, each with its text, its data, and its first comment as its lesson. */
export async function readGallery() {
  const entries = JSON.parse(await read('gallery.json'));
  return Promise.all(
    entries.map(async ({ name, file = `${name}.xaml`, dataFile, ...entry }) => {
      const text = await read(file);
      const lesson = /<!--(.*?)-->/s.exec(text)[1].replace(/\s+/g, ' ').trim();
      const data = dataFile && JSON.parse(await read(dataFile));
      return { name, file, lesson, ...entry, text, data };
    }),
  );
}
