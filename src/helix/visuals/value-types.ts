import { Point3D, Vector3D } from '../../math/index.js';
import { double, int32, type ValueType } from '../../properties/index.js';
import { restricted } from '../../ui/core/layout-values.js';

// The property types that the visuals share. Each refuses the values from which no shape can be made.
const isFinite = (value: Point3D | Vector3D): boolean => value.toArray().every(Number.isFinite);

export const finite = restricted(double, Number.isFinite, 'a finite number');
export const size = restricted(double, (n) => n >= 0 && n < Infinity, 'a finite size of 0 or more');
export const point = restricted(Point3D, isFinite, 'three finite numbers');
export const vector = restricted(Vector3D, isFinite, 'three finite numbers');

/** A number of divisions, with a minimum. */
export function divisions(least: number): ValueType<number, number | string> {
  return restricted(int32, (count) => count >= least, `a whole number of ${least} or more`);
}

/** The options of a class whose model is built again when any of its own properties changes. */
export const REBUILDS = { affects: 'structure' } as const;
export const ABSTRACT = { ...REBUILDS, abstract: true } as const;
