import { type Stretch, stretch, stretchScale } from '../../brushes/tile-brush.js';
import { Size } from '../../math/index.js';
import { enumeration, property } from '../../properties/index.js';

const stretchDirection = enumeration('StretchDirection', ['UpOnly', 'DownOnly', 'Both']);

/** The properties of an element that scales its content to fit. */
export const stretchProperties = () => ({
  stretch: property(stretch, 'Uniform'),
  stretchDirection: property(stretchDirection, 'Both'),
});

interface Stretching {
  readonly stretch: Stretch;
  readonly stretchDirection: ReturnType<typeof stretchDirection.from>;
}

/** The scale, across and down, for `content` in `room`. An endless side follows the other. */
export function scaleToFit(element: Stretching, content: Size, room: Size): [number, number] {
  let [x, y] = (['width', 'height'] as const).map((side) =>
    room[side] === Infinity ? Infinity : content[side] && room[side] / content[side],
  );
  if (x === Infinity && y === Infinity) return [1, 1];
  if (x === Infinity) x = y;
  if (y === Infinity) y = x;
  const limit = { UpOnly: Math.max, DownOnly: Math.min, Both: (scale: number) => scale }[element.stretchDirection];
  [x, y] = stretchScale(element.stretch, x, y);
  return [limit(x, 1), limit(y, 1)];
}

export function stretchedSize(element: Stretching, content: Size, room: Size): Size {
  const [x, y] = scaleToFit(element, content, room);
  return new Size(content.width * x, content.height * y);
}
