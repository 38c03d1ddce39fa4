import { Color } from '../../math/index.js';
import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import type { ImageLike } from '../../paint/brushes/images.js';
import type { BrushPaint } from '../../paint/textures/mapping.js';
import {
  boolean,
  declareClass,
  double,
  enumeration,
  nullable,
  property,
  type ValueType,
} from '../../properties/index.js';
import { MaterialLayer } from '../materials.js';
import { MaterialMap } from './material-map.js';
import { type Surface, surfaceOf } from './surface.js';

const optionalMap: ValueType<MaterialMap | null, MaterialMap | ImageLike | null> = nullable(MaterialMap);
const white = new SolidColorBrush('White');
white.freeze();

/**
 * glTF's metal-roughness material, shaded for each pixel in linear light. The base colour is the product of `color`,
 * `brush`, `baseColorMap` and the mesh's colours. Every map multiplies the property that it is named after.
 *
 * @example new PhysicalMaterial({ color: 'Gold', metallic: 1, roughness: 0.2 })
 */
export class PhysicalMaterial extends declareClass(
  'PhysicalMaterial',
  MaterialLayer,
  {
    /** A brush that is not solid serves as the base colour map, unless `baseColorMap` is set. */
    brush: property(optionalBrush, white, { affects: 'structure' }),
    /** An sRGB image, with alpha. */
    baseColorMap: property(optionalMap, null),
    /** Opaque ignores the base colour's alpha, Mask cuts holes where it is below `alphaCutoff`, and Blend fades by it. */
    alphaMode: property(enumeration('AlphaMode', ['Opaque', 'Mask', 'Blend']), 'Opaque'),
    alphaCutoff: property(double, 0.5),
    /** Shows the base colour as it is, with no lighting and no tone mapping. */
    isUnlit: property(boolean, false),

    /** 0 for plastic, wood or stone, and 1 for bare metal. */
    metallic: property(double, 0),
    /** From 0 for a mirror finish to 1 for a matte finish. */
    roughness: property(double, 0.5),
    /** Green is roughness, and blue is metallic. */
    metallicRoughnessMap: property(optionalMap, null),

    /** Normals in tangent space, with green pointing up the image. */
    normalMap: property(optionalMap, null),
    /** Multiplies the slopes in `normalMap`. */
    normalScale: property(double, 1),
    /** Red is the share of the environment's light that reaches the surface. */
    occlusionMap: property(optionalMap, null),
    occlusionStrength: property(double, 1),

    emissiveColor: property(Color, 'Black'),
    /** Multiplies `emissiveColor`, and may be more than 1. */
    emissiveStrength: property(double, 1),
    /** An sRGB image. */
    emissiveMap: property(optionalMap, null),

    /** The index of refraction, which sets how much a surface that is not metal reflects. */
    ior: property(double, 1.5),
    /** Multiplies the reflection of a surface that is not metal. */
    specular: property(double, 1),
    /** Alpha is `specular`. */
    specularMap: property(optionalMap, null),
    /** Tints that reflection where the surface faces the viewer. */
    specularColor: property(Color, 'White'),
    /** An sRGB image. */
    specularColorMap: property(optionalMap, null),

    /** The strength of a layer of varnish, from 0 to 1. */
    clearcoat: property(double, 0),
    /** Red is `clearcoat`. */
    clearcoatMap: property(optionalMap, null),
    clearcoatRoughness: property(double, 0),
    /** Green is `clearcoatRoughness`. */
    clearcoatRoughnessMap: property(optionalMap, null),
    /** The varnish's own normals. Without this map, the varnish follows the mesh's normals. */
    clearcoatNormalMap: property(optionalMap, null),
    clearcoatNormalScale: property(double, 1),

    /** The colour of the soft shine at the edges of cloth. */
    sheenColor: property(Color, 'Black'),
    /** An sRGB image. */
    sheenColorMap: property(optionalMap, null),
    sheenRoughness: property(double, 0),
    /** Alpha is `sheenRoughness`. */
    sheenRoughnessMap: property(optionalMap, null),

    /** The share of light that passes through the surface, as through glass. The base colour tints it. */
    transmission: property(double, 0),
    /** Red is `transmission`. */
    transmissionMap: property(optionalMap, null),
    /** How far light travels inside the glass, in the mesh's units. At 0, the glass is a thin wall that bends no light. */
    thickness: property(double, 0),
    /** Green is `thickness`. */
    thicknessMap: property(optionalMap, null),
    /** The colour that white light has after `attenuationDistance` inside the glass. */
    attenuationColor: property(Color, 'White'),
    attenuationDistance: property(double, Infinity),
  },
  { positional: ['color', 'metallic', 'roughness'] },
) {
  /** @internal */
  override surfaceWith(brush: BrushPaint): Surface {
    return surfaceOf(this, brush);
  }
}
