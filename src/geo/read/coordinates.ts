import { numberOf } from '../layers/columns.js';

const LONGEST = 40;
const AMOUNT = String.raw`(\d+(?:[.,]\d+)?)`;
const ANGLE = new RegExp(
  `^([-+−NSEW]?) ?${AMOUNT} ?(?:[°º] ?(?:${AMOUNT} ?['′’] ?(?:${AMOUNT} ?(?:["″”]|'') ?)?)?)?([NSEW]?)$`,
  'i',
);

/** Takes -93.26, 93.26 W, W93.26° or 93°15′36″W. NaN for anything else. */
export function coordinateOf(cell: unknown): number {
  const plain = numberOf(cell);
  if (!Number.isNaN(plain) || typeof cell !== 'string' || cell.length > LONGEST) return plain;
  const match = ANGLE.exec(cell.replace(/\s+/g, ' '));
  if (!match) return NaN;
  const [, before, whole, minutesText = '0', secondsText = '0', after] = match;
  const [degrees, minutes, seconds] = [whole, minutesText, secondsText].map((text) =>
    Number(text.replace(',', '.')),
  );
  if ((before && after) || minutes > 60 || seconds > 60) return NaN;
  return (degrees + minutes / 60 + seconds / 3600) * (/[-−SW]/i.test(before + after) ? -1 : 1);
}
