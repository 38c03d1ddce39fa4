import { Matrix } from '../../../math/index.js';
import { colorOf, type MaterialSpec, type TextureSpec } from '../../material-spec.js';
import type { ModelFile } from '../model-file.js';
import { withOpacityMap } from '../textures.js';
import { type Chunk, ID } from './chunks.js';

/** What a material may have that is not read, by chunk identifier. */
const UNREAD = new Map([
  [ID.additive, 'additive transparency'],
  [ID.wireframe, 'wireframe shading'],
  [0xa204, 'specular maps'],
  [0xa220, 'reflection maps'],
  [0xa230, 'bump maps'],
  [0xa33a, 'second diffuse maps'],
  [0xa33c, 'shininess maps'],
  [0xa33d, 'self-illumination maps'],
  [0xa33e, 'the masks of maps'],
]);
/** Flags of a map's tiling. */
const [MIRRORED, NOT_TILED] = [0x2, 0x10];
const DEFAULT_GREY = [0.7, 0.7, 0.7];

function rgbIn(chunk: Chunk | undefined): number[] | undefined {
  const bytes = (chunk?.first(ID.byteColor) ?? chunk?.first(ID.linearByteColor))?.bytes(3);
  const floats = (chunk?.first(ID.floatColor) ?? chunk?.first(ID.linearFloatColor))?.floats(3);
  return bytes?.map((byte) => byte / 255) ?? (floats && [...floats]);
}

/** A percentage, as a fraction of 1. */
function fractionIn(chunk: Chunk | undefined): number | undefined {
  const percent = chunk?.first(ID.wholePercent)?.short();
  return percent === undefined ? chunk?.first(ID.floatPercent)?.floats(1)[0] : percent / 100;
}

async function textureOf(map: Chunk | undefined, file: ModelFile): Promise<TextureSpec | undefined> {
  const name = map?.first(ID.fileName)?.text();
  const image = name ? await file.image(name) : undefined;
  if (!map || !image) return undefined;
  const value = (id: number, absent = 0): number => map.first(id)?.floats(1)[0] ?? absent;
  const tiling = map.first(ID.tiling)?.short() ?? 0;
  if ([ID.offsetU, ID.offsetV, ID.angle].some((id) => value(id)))
    file.leaveOut('the offsets and rotations of maps');
  if (tiling & NOT_TILED) file.leaveOut('the setting that a map is not tiled');
  const wrap = tiling & MIRRORED ? 'mirror' : 'repeat';
  const mapping = Matrix.identity.scale(value(ID.scaleU, 1), value(ID.scaleV, 1)).about(0.5, 0.5);
  return { image, mapping, wrapU: wrap, wrapV: wrap };
}

/** The material that a material chunk describes. */
export async function specOf(material: Chunk, name: string, file: ModelFile): Promise<MaterialSpec> {
  for (const [id, what] of UNREAD) if (material.first(id)) file.leaveOut(what);
  const colorMap = await textureOf(material.first(ID.texture), file);
  const opacityMap = await textureOf(material.first(ID.opacityMap), file);
  const texture = opacityMap ? withOpacityMap(colorMap, opacityMap, file) : colorMap;
  // A texture takes the place of the colour, which is then often black.
  const given = rgbIn(material.first(ID.diffuse));
  const isReplaced = material.first(ID.texture) && !given?.some(Boolean);
  const rgb = colorMap ? [1, 1, 1] : ((isReplaced ? undefined : given) ?? DEFAULT_GREY);
  const glow = fractionIn(material.first(ID.selfIllumination)) ?? 0;
  const strength = fractionIn(material.first(ID.strength)) ?? 0.5;
  const scaled = (parts: readonly number[], scale: number): number[] => parts.map((part) => part * scale);
  return {
    name,
    // Self-illumination replaces that fraction of the lit colour.
    base: {
      color: colorOf(scaled(rgb, 1 - glow), 1 - (fractionIn(material.first(ID.transparency)) ?? 0)),
      texture,
    },
    emissive: glow ? { color: colorOf(scaled(rgb, glow)), texture } : undefined,
    specular: {
      color: colorOf(scaled(rgbIn(material.first(ID.specular)) ?? [0, 0, 0], strength)),
      power: 2 ** (10 * (fractionIn(material.first(ID.shininess)) ?? 0.4)),
    },
    hasCutouts: opacityMap !== undefined,
  };
}
