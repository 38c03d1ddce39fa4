// Writes src/scales/standard-palettes.ts from d3-scale-chromatic. Importing the package itself would build every
// palette's interpolator, which adds 5 ms to the start of each program. Run this tool after updating the package.
import { range } from 'd3-array';
import * as chromatic from 'd3-scale-chromatic';
import { writeFormatted } from './generated.js';

const SMOOTH = ['Viridis', 'Magma', 'Inferno', 'Plasma', 'Cividis', 'Turbo'];
/** Straight lines between this many steps follow a smooth palette to within a few levels of 255. */
const SMOOTH_STEPS = 128;

/** d3 writes a colour as #rrggbb or as rgb(r, g, b). */
const digitsOf = (css) =>
  css.startsWith('#') ? css.slice(1) : Buffer.from(css.match(/\d+/g).map(Number)).toString('hex');
const packed = (colors) => colors.map(digitsOf).join('');

const palettes = {};
for (const name of SMOOTH) {
  const colors = range(SMOOTH_STEPS + 1).map((step) => chromatic[`interpolate${name}`](step / SMOOTH_STEPS));
  palettes[name.toLowerCase()] = ['sequential', packed(colors)];
}
for (const [name, scheme] of Object.entries(chromatic).filter(([name]) => name.startsWith('scheme'))) {
  // ColorBrewer's sequential schemes have up to 9 classes, and its diverging ones up to 11.
  const kind = typeof scheme[0] === 'string' ? 'qualitative' : scheme[11] ? 'diverging' : 'sequential';
  palettes[name.slice('scheme'.length)] = [
    kind,
    ...(kind === 'qualitative' ? [scheme] : scheme.slice(3)).map(packed),
  ];
}

await writeFormatted(
  'src/scales/standard-palettes.ts',
  `// tools/make-palettes.js writes this file from d3-scale-chromatic, whose licence is in THIRD-PARTY-LICENSES.txt.
// ColorBrewer's palettes are by Cynthia Brewer, Mark Harrower and The Pennsylvania State University (Apache 2.0).

/** What a palette is for, and its sets of colours from the smallest up. Each colour is six hexadecimal digits. */
export type PackedPalette = readonly [kind: 'sequential' | 'diverging' | 'qualitative', ...sets: string[]];

/** The palettes of matplotlib, ColorBrewer and d3, by name. */
export const STANDARD_PALETTES: Record<string, PackedPalette> = ${JSON.stringify(palettes)};`,
);
