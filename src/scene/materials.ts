import { optionalBrush } from '../paint/brushes/brush.js';
import { Color, type Matrix3D } from '../math/index.js';
import type { Geometry3D } from '../mesh/mesh-geometry.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  instanceOf,
  nullable,
  property,
} from '../properties/index.js';
import type { BrushPaint } from '../paint/textures/mapping.js';
import type { Surface } from './physical/surface.js';

/** The base of materials, which say how a surface responds to light. */
export abstract class Material extends declareClass('Material', DependencyObject, {}, { abstract: true }) {}

export const optionalMaterial = nullable(instanceOf(Material));

/** A material that is drawn in one pass over the mesh. */
export abstract class MaterialLayer extends declareClass(
  'MaterialLayer',
  Material,
  {
    /** Without a brush the layer is skipped. */
    brush: property(optionalBrush, null, { affects: 'structure' }),
    /** Multiplies the light that the layer reflects or emits, except for ambient light. */
    color: property(Color, 'White'),
  },
  { abstract: true },
) {
  /** @internal Set on the material of a label's text. */
  declare isLabel?: boolean;
  /** @internal A viewport that shows a layer with this flag is drawn with correct transparency. */
  declare needsSorting?: boolean;
  /** @internal Only a physically based material has this method. It is a method so that other scenes load none of its code. */
  surfaceWith?(brush: BrushPaint): Surface;
  /** @internal The side of a geometry's points in device pixels. Only a PointMaterial has this method. */
  pointSide?(geometry: Geometry3D, toDevice: Matrix3D, deviceScale: number): number;
}

/** Whether a material shows a label's text. */
export function showsLabel(material: Material | null): boolean {
  return layersOf(material).some((layer) => layer.isLabel);
}

/** A matte material. It covers what is behind it, and always writes depth. */
export class DiffuseMaterial extends declareClass(
  'DiffuseMaterial',
  MaterialLayer,
  {
    /** Multiplies the ambient light. */
    ambientColor: property(Color, 'White'),
  },
  { positional: ['brush'] },
) {}

/** Adds highlights, and never writes depth. */
export class SpecularMaterial extends declareClass(
  'SpecularMaterial',
  MaterialLayer,
  { specularPower: property(double, 40) },
  { positional: ['brush', 'specularPower'] },
) {}

/** Adds its brush's colour regardless of the lights, and never writes depth. */
export class EmissiveMaterial extends declareClass(
  'EmissiveMaterial',
  MaterialLayer,
  {},
  { positional: ['brush'] },
) {}

/** Paints its brush regardless of the lights, and writes depth. Lines need this material. */
export class UnlitMaterial extends declareClass(
  'UnlitMaterial',
  MaterialLayer,
  {
    /** The width of lines and the side of points, in the viewport's units. */
    thickness: property(double, 1),
    /**
     * Lines and points are drawn slightly nearer than they are, so that a surface on which they lie does not hide them.
     * This scales that distance, which is 1.5 times the thickness.
     */
    depthBias: property(double, 1),
  },
  { positional: ['brush', 'thickness'] },
) {}

export class MaterialCollection extends collectionOf('MaterialCollection', instanceOf(Material)) {}

/** Draws its children in order. */
export class MaterialGroup extends declareClass(
  'MaterialGroup',
  Material,
  { children: collectionProperty(MaterialCollection, { affects: 'structure' }) },
  { content: 'children', positional: ['children'] },
) {}

/** The layers of a material that have a brush, in drawing order. Each makes one pass. */
export function layersOf(material: Material | null): MaterialLayer[] {
  if (material instanceof MaterialGroup) return material.children.items.flatMap(layersOf);
  return material instanceof MaterialLayer && material.brush ? [material] : [];
}
