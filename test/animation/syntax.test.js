import { Duration, KeyTime, PropertyPath, RepeatBehavior, TimeSpan } from 'viewport3d';
import { expect, test } from 'vitest';

test.each([
  ['2', 172_800],
  ['0:2', 120],
  [' 0:0:1.5 ', 1.5],
  ['0:0:.25', 0.25],
  ['-0:0:0.0000001', -1e-7],
  ['1.2:3:4', 93_784],
  ['1:2:3:4', 93_784],
  ['24:0:0', 2_073_600],
  ['0:0:10', 10],
  ['0', 0],
])('the time "%s" is %d seconds, and survives being written', (text, seconds) => {
  const span = TimeSpan.from(text);
  expect(span.totalSeconds).toBe(seconds);
  expect(TimeSpan.from(String(span))).toEqual(span);
});

test.each(['', '1.5', '0:60', '0:0:60', '0:0:', '0:0:1.12345678', '1s', NaN, null])(
  '%j is not a time',
  (input) => {
    expect(() => TimeSpan.from(input)).toThrow(/is not a TimeSpan/);
  },
);

test('a number is seconds, except as a count of repetitions', () => {
  const read = [
    Duration.from(2),
    KeyTime.from(2),
    RepeatBehavior.from(2),
    RepeatBehavior.from('2'),
    KeyTime.from('25%'),
  ];
  expect(read.map(String)).toEqual(['0:0:2', '0:0:2', '2x', '2.0:0:0', '25%']);
});

const property = (name, owner) => ({ kind: 'property', name, owner });
const index = (...keys) => ({ kind: 'index', keys });

test.each([
  ['', []],
  ['.', []],
  [
    'Transform.Children[0].ScaleX',
    [property('Transform'), property('Children'), index('0'), property('ScaleX')],
  ],
  [' (local:Gauge.Value) . (Angle)', [property('Value', 'local:Gauge'), property('Angle')]],
  ['[a^,b, (sys:Int32)2][x y]', [index('a,b', '2'), index('x y')]],
  ['Items/Name', [property('Items'), { kind: 'current' }, property('Name')]],
])('the path "%s" is read into its steps', (path, steps) => {
  expect(new PropertyPath(path).steps).toEqual(steps);
});

test.each([
  ['A..B', 3],
  ['A.', 3],
  ['(A.B', 1],
  ['A[0', 3],
  ['A[0]B', 5],
])('the path "%s" is refused at character %d', (path, place) => {
  expect(() => new PropertyPath(path)).toThrow(`at character ${place}`);
});
