const NAMES = 'White Black Gray Red Lime Blue Gold Teal Orchid Tomato SteelBlue Transparent'.split(' ');

const hex = (bytes) => `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;

/** A colour in any notation, none of whose channels is below `darkest` unless it is named. */
export function color(dice, darkest = 0) {
  const bytes = (count) => dice.several(count, count, () => dice.integer(darkest, 255));
  return dice.weighted(
    [10, () => hex(bytes(3))],
    [4, () => hex([dice.integer(40, 255), ...bytes(3)])],
    [4, () => dice.pick(...NAMES)],
    [1, () => `sc#${dice.number(0.3, 1.1)},${dice.tuple(3, darkest / 255 - 0.1, 1.3)}`],
  );
}
