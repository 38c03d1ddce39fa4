import { optionalBrush } from '../paint/brushes/brush.js';
import { Color } from '../math/index.js';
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

/** The base of what says how a surface takes light. */
export abstract class Material extends declareClass('Material', DependencyObject, {}, { abstract: true }) {}

export const optionalMaterial = nullable(instanceOf(Material));

/** A material that is one pass over the mesh. */
export abstract class MaterialLayer extends declareClass(
  'MaterialLayer',
  Material,
  {
    /** Without a brush the layer is skipped. */
    brush: property(optionalBrush, null, { affects: 'structure' }),
    /** Multiplies the light that the layer gives back, ambient light excepted. */
    color: property(Color, 'White'),
  },
  { abstract: true },
) {}

/** Paints over what is behind it, and always writes depth. */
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

/** Adds its brush whatever the light, and never writes depth. */
export class EmissiveMaterial extends declareClass(
  'EmissiveMaterial',
  MaterialLayer,
  {},
  { positional: ['brush'] },
) {}

/** Paints its brush whatever the light, and writes depth. It is the material for lines and points. */
export class UnlitMaterial extends declareClass(
  'UnlitMaterial',
  MaterialLayer,
  {
    /** The width of lines and the side of points, in the viewport's units. */
    thickness: property(double, 1),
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

/** The passes that a material makes, in order: its leaves that have a brush. */
export function layersOf(material: Material | null): MaterialLayer[] {
  if (material instanceof MaterialGroup) return material.children.items.flatMap(layersOf);
  return material instanceof MaterialLayer && material.brush ? [material] : [];
}
