import {
  type BitmapSource,
  type Brush,
  ImageBrush,
  MatrixTransform,
  type TileBrush,
} from '../../paint/brushes/index.js';
import { Color, Matrix } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import {
  DiffuseMaterial,
  EmissiveMaterial,
  type Geometry3D,
  GeometryModel3D,
  type Material,
  MaterialGroup,
  MeshGeometry3D,
  SpecularMaterial,
} from '../../scene/index.js';
import { UnlitMaterial } from '../../scene/materials.js';
import { satinMaterial, unpaintedMaterial } from '../../scene/unpainted.js';

export interface Texture {
  readonly image: BitmapSource;
  readonly tileMode?: TileBrush['tileMode'];
  /** From the mesh's texture coordinates to the image's unit square. */
  readonly mapping?: Matrix;
}

/** A file's material, in the terms that WPF's can carry. */
export interface Paint {
  name?: string;
  /** Multiplies the texture. Its alpha is the opacity. */
  color: Color;
  texture?: Texture;
  specular?: Color;
  specularPower?: number;
  emissive?: Color;
  emissiveTexture?: Texture;
  isUnlit?: boolean;
}

export const WHITE = Color.from('White');
const UNPAINTED_STROKE = Color.from('#4A586C');
const [LINE_WIDTH, POINT_SIZE] = [1.5, 3];
/** Light is worked out at vertices, which miss a tight highlight; and a broad one washes the colour out. */
const [LEAST_POWER, MOST_POWER] = [8, 100];

/** From sRGB parts between 0 and 1. */
export function colorOf([red, green, blue]: readonly number[], alpha = 1): Color {
  const byte = (part: number): number => Math.round(255 * clamp(part, 0, 1)) || 0;
  return Color.fromArgb(byte(alpha), byte(red), byte(green), byte(blue));
}

function brushOf({ image, tileMode = 'Tile', mapping = Matrix.identity }: Texture, opacity = 1): Brush {
  const brush = new ImageBrush({ imageSource: image, viewportUnits: 'Absolute', tileMode, opacity });
  if (!mapping.isIdentity && mapping.inverse) brush.transform = new MatrixTransform(mapping.inverse);
  return brush;
}

function isLight(color: Color | undefined): color is Color {
  return color !== undefined && color.r + color.g + color.b > 0;
}

function surfaceMaterial(paint: Paint, hasCoordinates: boolean): Material {
  const { color, specular, specularPower = 24, emissive } = paint;
  const [texture, glow] = hasCoordinates ? [paint.texture, paint.emissiveTexture] : [];
  const tint = Color.fromRgb(color.r, color.g, color.b);
  const base = texture ? { brush: brushOf(texture, color.scA), color: tint } : { brush: color };
  if (paint.isUnlit) return new UnlitMaterial(base);
  const layers: Material[] = [new DiffuseMaterial({ ...base, ambientColor: base.color })];
  if (isLight(specular) && color.a > 0)
    layers.push(new SpecularMaterial(specular, clamp(specularPower, LEAST_POWER, MOST_POWER)));
  if (isLight(emissive) && (glow ?? !paint.emissiveTexture))
    layers.push(new EmissiveMaterial(glow ? { brush: brushOf(glow), color: emissive } : { brush: emissive }));
  return layers.length > 1 ? new MaterialGroup(layers) : layers[0];
}

const materials = new WeakMap<Paint, Map<boolean, Material>>();

function materialFor(geometry: Geometry3D, paint: Paint | undefined): Material {
  const hasColors = geometry.colors.count > 0;
  if (!(geometry instanceof MeshGeometry3D)) {
    const thickness = 'lineIndices' in geometry ? LINE_WIDTH : POINT_SIZE;
    return new UnlitMaterial(paint?.color ?? (hasColors ? WHITE : UNPAINTED_STROKE), thickness);
  }
  if (!paint) return hasColors ? satinMaterial(WHITE) : unpaintedMaterial;
  const hasCoordinates = geometry.textureCoordinates.count > 0;
  const known = materials.get(paint) ?? new Map<boolean, Material>();
  const material = known.get(hasCoordinates) ?? surfaceMaterial(paint, hasCoordinates);
  material.name = paint.name;
  materials.set(paint, known.set(hasCoordinates, material));
  return material;
}

/** Most formats do not say which side shows, so both do. */
export function modelOf(geometry: Geometry3D, paint?: Paint, isTwoSided = true): GeometryModel3D {
  const material = materialFor(geometry, paint);
  const backMaterial = isTwoSided && geometry instanceof MeshGeometry3D ? material : null;
  return new GeometryModel3D({ geometry, material, backMaterial });
}
