// Text in each of the small languages that XAML's attributes are written in.
import { ODD_NUMBERS } from './damage.js';

const number = (dice) =>
  dice.oneIn(7) ? dice.pick(ODD_NUMBERS) : dice.pick(['0', '1', '2', '3', '0.5', '0.25', '-1', '12', '90']);
const numbers = (dice, count) =>
  dice.some(count, count, () => number(dice)).join(dice.pick([',', ' ', ' , ']));
const tuple = (count) => (dice) => numbers(dice, count);

const PATH_ARGUMENTS = { M: 2, L: 2, H: 1, V: 1, C: 6, S: 4, Q: 4, T: 2, Z: 0 };

function pathData(dice) {
  const step = () => {
    if (dice.oneIn(4)) return `A${numbers(dice, 3)} ${dice.below(2)} ${dice.below(2)} ${numbers(dice, 2)}`;
    const [letter, count] = dice.pick(Object.entries(PATH_ARGUMENTS));
    return (dice.oneIn(2) ? letter : letter.toLowerCase()) + numbers(dice, count);
  };
  return `${dice.pick(['', 'F0 ', 'F1 '])}M${numbers(dice, 2)} ${dice.some(1, 6, step).join(' ')}`;
}

const STEPS = [
  'Children',
  'Content',
  'Transform',
  'Width',
  'ActualWidth',
  'DataContext',
  'Tag',
  'Text',
  'Items',
  'Count',
  'Parent',
  '(Grid.Row)',
  '(UIElement.Opacity)',
  'list',
  'size',
  'name',
  'constructor',
  '__proto__',
];

export function propertyPath(dice) {
  const step = () =>
    dice.pick(STEPS) + dice.pick(['', '', '', '[0]', '[-1]', '[a^,b]', '[(x:Int32)1,2]', '/']);
  return dice.some(1, 3, step).join('.');
}

const FORMAT_PIECES = [...'0#.,%;FNCPEGDX', 'E+00', '2', '99', '"a"', '°'];

export function stringFormat(dice) {
  const format = dice.some(1, 4, () => dice.pick(FORMAT_PIECES)).join('');
  return dice.pick([format, `{}{0:${format}}`, `{}{0,-9:${format}} {0}{{`, `{}{1}`]);
}

const time = (dice) =>
  dice.pick(['0:0:0', '0:0:1', '0:0:0.25', '0:0:0.0000001', '-0:0:1', '1.2:3:4.5', '10675199']);

/** Each makes text for one or more types. Which, is found by trying. */
export const GRAMMARS = [
  ...[1, 2, 3, 4, 6, 16].map(tuple),
  (dice) => numbers(dice, 18 * (1 + dice.below(2))),
  (dice) => dice.some(3, 12, () => (dice.oneIn(12) ? number(dice) : dice.below(6))).join(' '),
  (dice) => number(dice) + dice.pick(['*', 'in', 'px', 'cm']),
  (dice) => number(dice) + dice.pick(['x', '%']),
  (dice) => dice.pick(['Red', '#8f00', '#102030', 'Transparent', `sc#${numbers(dice, 4)}`]),
  (dice) => dice.pick(['Auto', 'Empty', 'Identity', 'Forever', 'Automatic', 'Uniform', 'Paced']),
  (dice) => dice.pick(['True', 'False']),
  (dice) => dice.pick(['Some words', 'Bold', '', ' ', 'a&#10;b', 'é\u0301👍\u202eשלום 中文', '_a']),
  time,
  pathData,
  propertyPath,
  stringFormat,
];
