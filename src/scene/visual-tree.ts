// 2D elements and 3D visuals form one tree. This file holds the little that the 3D side knows of the 2D side.
import { InputError } from '../diagnostics/input-error.js';
import type { Matrix } from '../math/index.js';
import type { DependencyObject } from '../properties/index.js';

/** A 2D element. */
export interface Visual2D extends DependencyObject {
  readonly visualParent: Visual2D | undefined;
  readonly visualMatrix: Matrix;
  transformToAncestor(ancestor?: never): Matrix;
}

/** A visual and its ancestors, nearest first. The walk continues through viewports and 3D surfaces. */
export function selfAndVisualAncestors(start: DependencyObject): DependencyObject[] {
  const found = [];
  let node = start as DependencyObject | undefined;
  for (
    ;
    node && 'transformToAncestor' in node;
    node = (node as DependencyObject as Visual2D).visualParent ?? node.parent
  )
    found.push(node);
  return found;
}

export function notAnAncestor(ancestor: DependencyObject, start: DependencyObject): InputError {
  return new InputError(`that ${ancestor.typeName} is not an ancestor of this ${start.typeName}`);
}
