// Ways to spoil a good input.

/** Numbers at the edges of every type that a reader might put them in. */
export const ODD_NUMBERS = [
  ...['0', '-0', '-1', '1', '255', '65536', '1e6', '-1e6', '1e9', '2147483647', '-2147483648', '4294967296'],
  ...['1e20', '1e38', '1e308', '-1e308', '1e-7', '1e-30', '1e-320', 'NaN', 'Infinity', '-Infinity'],
];
const PIECES = [...`{}()[]<>,.:;=/\\'"#%&*+-^| \t\r\n\0eE`, '', '__proto__', 'constructor', '\xa0', '\xe9'];
const WORDS_OF_BYTES = [
  '\0\0\0\0',
  '\xff\xff\xff\x7f',
  '\xff\xff\xff\xff',
  '\0\0\xc0\x7f',
  '\x7f\xff\xff\xff',
  '\0\0\0\x01',
];
/** A stretch grows to this length, at which work by the square of it takes minutes. */
const PUMPED_LENGTH = 300_000;

function replaceMatch(dice, text, pattern, make) {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { 0: found, index } = dice.pick(matches);
  return text.slice(0, index) + make(found) + text.slice(index + found.length);
}

function replaceStretch(dice, text, longest, make) {
  const start = dice.below(text.length + 1);
  const end = start + dice.below(longest + 1);
  return text.slice(0, start) + make(text.slice(start, end)) + text.slice(end);
}

const pumped = (piece) => piece.repeat(PUMPED_LENGTH / (piece.length || 1));
const oddNumber = (dice, text) =>
  replaceMatch(dice, text, /(?<![\w/])-?\d+(\.\d+)?/g, () => dice.pick(ODD_NUMBERS));

const TEXT_EDITS = [
  oddNumber,
  oddNumber,
  oddNumber,
  (dice, text) => replaceStretch(dice, text, 4, () => dice.pick(PIECES)),
  (dice, text) =>
    replaceMatch(dice, text, /\w+/g, () => dice.pick([...(text.match(/\w+/g) ?? []), 'constructor'])),
  (dice, text) => replaceMatch(dice, text, /^.*\n/gm, (line) => line.repeat(dice.below(3))),
];
const BYTE_EDITS = [
  (dice, text) => replaceMatch(dice, text, /[^]/g, () => String.fromCharCode(dice.below(256))),
  (dice, text) => {
    const at = dice.below(text.length + 1);
    return text.slice(0, at) + dice.pick(WORDS_OF_BYTES) + text.slice(at + 4);
  },
];
const LAST_EDITS = [
  (dice, text) => text.slice(0, dice.below(text.length + 1)),
  (dice, text) => replaceStretch(dice, text, 6, pumped),
  (dice, text) =>
    replaceStretch(dice, text, 0, () => pumped(dice.pick([...PIECES, '1'])) + dice.pick(PIECES)),
];

function edited(dice, text, edits) {
  const spoilt = dice.some(0, 3, () => dice.pick(edits)).reduce((so, edit) => edit(dice, so), text);
  return dice.oneIn(8) ? dice.pick(LAST_EDITS)(dice, spoilt) : spoilt;
}

export const damagedText = (dice, text) => edited(dice, text, TEXT_EDITS);

export const damagedBytes = (dice, bytes) =>
  Buffer.from(edited(dice, Buffer.from(bytes).toString('latin1'), BYTE_EDITS), 'latin1');

const ODD_VALUES = [null, true, '', 'constructor', [], {}, [[]], [null], -1, 0, 1, 2, 0.5, 1e4, 1e9, 1e300];

/** JSON that is still JSON, with a few values removed, swapped or replaced. */
export function damagedJson(dice, value) {
  const copy = structuredClone(value);
  const placesIn = (holder) =>
    holder instanceof Object
      ? Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key])])
      : [];
  const places = placesIn(copy);
  dice.some(1, 3, () => {
    const [[holder, key], [other, otherKey]] = [dice.pick(places), dice.pick(places)];
    holder[key] = structuredClone(
      dice.pick([undefined, other[otherKey], dice.pick(ODD_VALUES), dice.pick(ODD_VALUES)]),
    );
  });
  return JSON.stringify(copy);
}
