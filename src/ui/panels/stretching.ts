import { type Stretch, stretch, stretchScale } from '../../paint/brushes/tile-brush.js';
import { Size } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { enumeration, type Property, property } from '../../properties/index.js';

const stretchDirection = enumeration('StretchDirection', ['UpOnly', 'DownOnly', 'Both']);

/** The properties of an element that scales its content to fit. */
export function stretchProperties(): {
  [Name in keyof Stretching]: Property<Stretching[Name], Stretching[Name]>;
} {
  return { stretch: property(stretch, 'Uniform'), stretchDirection: property(stretchDirection, 'Both') };
}

const SCALE_RANGE = { UpOnly: [1, Infinity], DownOnly: [0, 1], Both: [0, Infinity] };

interface Stretching {
  readonly stretch: Stretch;
  readonly stretchDirection: ReturnType<typeof stretchDirection.from>;
}

/**
 * The horizontal and vertical scale that fits `content` into `room`. An infinite side takes the scale of the other
 * side.
 */
export function scaleToFit(element: Stretching, content: Size, room: Size): [number, number] {
  let [x, y] = (['width', 'height'] as const).map((side) =>
    room[side] === Infinity ? Infinity : content[side] && room[side] / content[side],
  );
  if (x === Infinity && y === Infinity) return [1, 1];
  if (x === Infinity) x = y;
  if (y === Infinity) y = x;
  const [least, most] = SCALE_RANGE[element.stretchDirection];
  [x, y] = stretchScale(element.stretch, x, y);
  return [clamp(x, least, most), clamp(y, least, most)];
}

export function stretchedSize(element: Stretching, content: Size, room: Size): Size {
  const [x, y] = scaleToFit(element, content, room);
  return new Size(content.width * x, content.height * y);
}
