import { InputError } from '../../diagnostics/input-error.js';
import type { BoxFace, BoxLayout } from '../../mesh/box.js';
import { enumeration, int32, type ValueType } from '../../properties/index.js';

/** The faces of a box, as flags that combine with `|`. */
// prettier-ignore
export const BoxFaces = {
  positiveZ: 1, negativeZ: 2, negativeY: 4, positiveY: 8, positiveX: 16, negativeX: 32,
  top: 1, bottom: 2, left: 4, right: 8, front: 16, back: 32,
  all: 63,
} as const;

/** Faces of a box: names such as `'Top, Left'`, or flags such as `BoxFaces.top | BoxFaces.left`. */
export type BoxFaces = string | number;

const faceName = /* @__PURE__ */ enumeration('BoxFaces', Object.keys(BoxFaces) as (keyof typeof BoxFaces)[]);
const FLAG_ORDER: readonly BoxFace[] = ['+z', '-z', '-y', '+y', '+x', '-x'];

export const boxFaces: ValueType<number, BoxFaces> = {
  typeName: 'BoxFaces',
  from(input) {
    if (typeof input === 'string')
      return input.split(',').reduce((flags, name) => flags | BoxFaces[faceName.from(name as 'all')], 0);
    if (int32.from(input) > BoxFaces.all) throw new InputError(`${input} is not a combination of BoxFaces`);
    return input;
  },
};

/** The part of a layout that the flags name. */
export function selectFaces(layout: BoxLayout, flags: number): BoxLayout {
  return layout.filter(([face]) => flags & (1 << FLAG_ORDER.indexOf(face)));
}

/** Which way is up on each face of Helix's `addBox`. */
// prettier-ignore
export const BOX_LAYOUT: BoxLayout = [['+x', '+z'], ['-x', '+z'], ['-y', '+z'], ['+y', '+z'], ['+z', '+y'], ['-z', '+y']];

/** Which way is up on each face of Helix's `addCube`. */
// prettier-ignore
export const CUBE_LAYOUT: BoxLayout = [['+x', '+y'], ['-x', '+y'], ['-y', '+x'], ['+y', '-x'], ['+z', '+x'], ['-z', '+x']];
