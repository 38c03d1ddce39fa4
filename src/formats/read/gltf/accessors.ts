import { type Accessor, MathUtils } from '@gltf-transform/core';
import { gather } from '../../../mesh/vertex-arrays.js';

/** All its items, or those numbered in `picks`. */
export function numbersOf(accessor: Accessor | null, picks?: ArrayLike<number>): Float64Array {
  const array = accessor?.getArray() as ArrayLike<number> | null | undefined;
  if (!accessor || !array) return new Float64Array(0);
  const numbers = picks ? gather(array, accessor.getElementSize(), picks) : new Float64Array(array);
  if (!accessor.getNormalized()) return numbers;
  const type = accessor.getComponentType();
  for (let at = 0; at < numbers.length; at++) numbers[at] = MathUtils.decodeNormalizedInt(numbers[at], type);
  return numbers;
}
