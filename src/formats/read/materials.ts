// Turns a file's materials into WPF's layers.
import { type Brush, ImageBrush, MatrixTransform } from '../../paint/brushes/index.js';
import { Color } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import {
  DiffuseMaterial,
  EmissiveMaterial,
  type Geometry3D,
  type Material,
  MaterialGroup,
  MeshGeometry3D,
  SpecularMaterial,
} from '../../scene/index.js';
import { PointGeometry3D, PointMaterial, UnlitMaterial } from '../../scene/extensions.js';
import { satinMaterial, unpaintedMaterial } from '../../scene/unpainted.js';
import {
  colorOf,
  HIGHLIGHT_BRUSH,
  type MaterialSpec,
  rememberSpec,
  type TextureSpec,
  WHITE,
} from '../material-spec.js';
import type { ModelFile } from './model-file.js';

const UNPAINTED_STROKE = Color.from('#4A586C');
const UNPAINTED_LIT_POINT = Color.from('#A9B8CC');
const LINE_WIDTH = 1.5;
/** Lighting is computed at vertices, which miss a tighter highlight. A broader highlight washes the colour out. */
const [MIN_POWER, MAX_POWER] = [8, 100];

/** The colour in whole bytes, which XAML can write briefly. */
function rounded({ a, r, g, b }: Color, alpha = a): Color {
  return Color.fromArgb(alpha, r, g, b);
}

function isBlack({ r, g, b }: Color): boolean {
  return r + g + b === 0;
}

function brushOf(texture: TextureSpec, opacity = 1): Brush {
  const { image, mapping } = texture.padded ?? texture;
  // Within the image, mirroring gives the same edges as clamping does.
  const flips = (texture.wrapU === 'repeat' ? '' : 'X') + (texture.wrapV === 'repeat' ? '' : 'Y');
  const tileMode = flips ? (`Flip${flips}` as 'FlipXY') : 'Tile';
  const brush = new ImageBrush({ imageSource: image, viewportUnits: 'Absolute', tileMode, opacity });
  if (!mapping.isIdentity && mapping.inverse) brush.transform = new MatrixTransform(mapping.inverse);
  return brush;
}

function specularLayer({ specular, pbr, hasCutouts }: MaterialSpec, base: Color): Material | undefined {
  // A highlight would show where the surface is cut away.
  if (!specular || isBlack(specular.color) || hasCutouts || base.a === 0) return undefined;
  // With no surroundings to reflect, a metal keeps its diffuse colour, and gets a stronger highlight of that colour.
  const brush = pbr
    ? colorOf(
        [base.r, base.g, base.b].map(
          (part) => (1 - pbr.roughness) * (0.3 + (0.4 * pbr.metalness * part) / 255),
        ),
      )
    : HIGHLIGHT_BRUSH;
  if (isBlack(brush)) return undefined;
  const specularPower = clamp(specular.power, MIN_POWER, MAX_POWER);
  return new SpecularMaterial({ brush: rounded(brush), color: rounded(specular.color), specularPower });
}

function emissiveLayer({ emissive, emissiveStrength: scale = 1 }: MaterialSpec): Material | undefined {
  if (!emissive) return undefined;
  const { scR, scG, scB } = emissive.color;
  const color = rounded(Color.fromScRgb(1, scale * scR, scale * scG, scale * scB));
  if (isBlack(color)) return undefined;
  return new EmissiveMaterial(
    emissive.texture ? { brush: brushOf(emissive.texture), color } : { brush: color },
  );
}

/** WPF's layers for a material. */
export function surfaceMaterial(spec: MaterialSpec): Material {
  const { color, texture } = spec.base ?? { color: WHITE };
  const base = texture
    ? { brush: brushOf(texture, color.scA), color: rounded(color, 255) }
    : { brush: rounded(color) };
  const layers = spec.isUnlit
    ? [new UnlitMaterial(base)]
    : [
        new DiffuseMaterial({ ...base, ambientColor: base.color }),
        specularLayer(spec, color),
        emissiveLayer(spec),
      ].filter((layer) => layer !== undefined);
  const material = layers.length > 1 ? new MaterialGroup(layers) : layers[0];
  material.name = spec.name;
  rememberSpec(material, spec);
  return material;
}

/** The materials of one file. Meshes that have the same spec share a material. */
export class Materials {
  private readonly whole = new Map<MaterialSpec, Material>();
  private readonly untextured = new Map<MaterialSpec, Material>();

  constructor(private readonly file: ModelFile) {}

  /** The material for a geometry. Without a spec it is a neutral colour, or white under vertex colours. */
  get(geometry: Geometry3D, spec: MaterialSpec | undefined): Material {
    const hasColors = geometry.colors.count > 0;
    const isMesh = geometry instanceof MeshGeometry3D;
    const losesTextures =
      Boolean(spec?.base?.texture ?? spec?.emissive?.texture) &&
      !(isMesh && geometry.textureCoordinates.count > 0);
    if (losesTextures) this.file.leaveOut('the textures of parts that have no texture coordinates');
    if (!isMesh) {
      const isPoints = geometry instanceof PointGeometry3D;
      const isUnlit = !isPoints || geometry.normals.count === 0;
      const base = {
        color: spec?.base?.color ?? (hasColors ? WHITE : isUnlit ? UNPAINTED_STROKE : UNPAINTED_LIT_POINT),
      };
      const material = isPoints
        ? new PointMaterial(rounded(base.color))
        : new UnlitMaterial(rounded(base.color), LINE_WIDTH);
      rememberSpec(material, { name: spec?.name, base, isUnlit });
      return material;
    }
    if (!spec) return hasColors ? satinMaterial(WHITE) : unpaintedMaterial;
    const made = losesTextures ? this.untextured : this.whole;
    const material = made.get(spec) ?? surfaceMaterial(losesTextures ? withoutTextures(spec) : spec);
    made.set(spec, material);
    return material;
  }
}

function withoutTextures(spec: MaterialSpec): MaterialSpec {
  const { base, emissive } = spec;
  const mtlStatements = undefined;
  return {
    ...spec,
    base: base && { color: base.color },
    emissive: emissive?.texture ? undefined : emissive,
    mtlStatements,
  };
}
