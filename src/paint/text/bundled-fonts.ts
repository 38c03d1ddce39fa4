import type { Face } from '../painter/canvas-platform.js';

/** A family that text can be drawn in. Its metrics are in ems. */
export interface Family {
  /** The family's name on the canvas, which must not clash with a page's own fonts. */
  readonly alias: string;
  /** From the top of a line to its baseline. */
  readonly baseline: number;
  readonly lineSpacing: number;
}

/** A family whose files are in the package. */
export interface BundledFamily extends Family {
  /** Names in fonts/, each ending in its weight and style. */
  readonly files: readonly string[];
  /** The FontFamily names that select this family. */
  readonly names: readonly string[];
}

function subset(name: string, styles = ['normal', 'italic']): Pick<BundledFamily, 'alias' | 'files'> {
  const files = [400, 700].flatMap((weight) => styles.map((style) => `${name}-${weight}-${style}.woff2`));
  return { alias: `viewport3d ${name}`, files };
}

/** WPF puts half of a font's line gap above the letters. */
export function lineMetrics(ascent: number, descent: number, gap: number): Omit<Family, 'alias'> {
  return { baseline: ascent + gap / 2, lineSpacing: ascent + descent + gap };
}

/** Line metrics from those of the Windows font, which has 2048 units to the em. */
const measures = (ascent: number, descent: number, gap: number) =>
  lineMetrics(ascent / 2048, descent / 2048, gap / 2048);
const ARIAL = measures(1854, 434, 67);

const DEFAULT_FAMILY: BundledFamily = {
  alias: 'viewport3d selawik',
  files: [300, 350, 400, 600, 700].map((weight) => `selawik-${weight}-normal.ttf`),
  names: ['Segoe UI', 'Selawik'],
  ...measures(2210, 514, 0),
};

/** Used for a family that is not available. WPF gives such text these line metrics, whichever font supplies the letters. */
export const SUBSTITUTE_FAMILY: BundledFamily = { ...DEFAULT_FAMILY, baseline: 0.9, lineSpacing: 1.2 };

/** The families that FontFamily can name. The first is the default. */
export const BUNDLED_FAMILIES: readonly BundledFamily[] = [
  DEFAULT_FAMILY,
  {
    ...subset('arimo-latin'),
    names: ['Arial', 'Arimo', 'Helvetica', 'Tahoma', 'Microsoft Sans Serif', 'Global Sans Serif'],
    ...ARIAL,
  },
  {
    ...subset('tinos-latin'),
    names: ['Times New Roman', 'Tinos', 'Times', 'Georgia', 'Cambria', 'Global Serif'],
    ...measures(1825, 443, 87),
  },
  {
    ...subset('cousine-latin'),
    names: ['Courier New', 'Cousine', 'Courier', 'Consolas', 'Lucida Console', 'Global Monospace'],
    ...measures(1705, 615, 0),
  },
];

/** The weight and style in the name of a bundled font file. */
export function faceOf(file: string): Omit<Face, 'family'> {
  const [weight, style] = file.split(/[-.]/).slice(-3) as [string, Face['style']];
  return { weight: Number(weight), style };
}

/** The file that CSS font matching would choose for a weight and style. */
export function fileFor({ files }: BundledFamily, weight: number, style: Face['style']): string {
  const styled = files.filter((file) => faceOf(file).style === style);
  const choices = styled.length > 0 ? styled : files;
  return weight > 500
    ? (choices.find((file) => faceOf(file).weight >= weight) ?? choices[choices.length - 1])
    : (choices.findLast((file) => faceOf(file).weight <= weight) ?? choices[0]);
}

/** The families that are searched for letters that the chosen family lacks. */
export const FALLBACK_FAMILIES: readonly BundledFamily[] = [
  DEFAULT_FAMILY,
  { ...subset('arimo-greek', ['normal']), names: [], ...ARIAL },
  { ...subset('arimo-cyrillic', ['normal']), names: [], ...ARIAL },
];
