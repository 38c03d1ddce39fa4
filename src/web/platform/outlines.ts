import { create } from 'fontkit';
import { fontWeight } from '../../paint/text/font-weight.js';
import { BUNDLED_FAMILIES, FALLBACK_FAMILIES, fileFor } from '../../paint/text/bundled-fonts.js';
import { describeFontFile } from '../../paint/text/font-file.js';
import { outlines } from './canvas.js';
import { fetchPackageFile } from './embedded-files.js';
import { FONT_FILES } from './font-files.js';

const describe = (bytes: Uint8Array) => describeFontFile(create(bytes));

async function fetchFont(file: string): Promise<void> {
  outlines.bundled.set(file, describe(await fetchPackageFile(FONT_FILES[file], file)));
}

/** Fetches and parses the bundled font of that family and weight, and its fallback fonts. */
export async function fetchOutlines(family: string, weight: number | string): Promise<void> {
  const isNamed = (name: string) => name.toLowerCase() === family.trim().toLowerCase();
  const families = [...BUNDLED_FAMILIES.filter(({ names }) => names.some(isNamed)), ...FALLBACK_FAMILIES];
  const files = new Set(families.map((each) => fileFor(each, fontWeight.from(weight), 'normal')));
  await Promise.all([...files].filter((file) => !outlines.bundled.has(file)).map(fetchFont));
  outlines.describe = describe;
}
