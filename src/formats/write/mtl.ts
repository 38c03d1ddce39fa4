import type { Color } from '../../math/index.js';
import { TextBlob } from '../../xaml/write/text-blob.js';
import type { TextureSpec } from '../material-spec.js';
import { type Image, OWN_MARK, type WriteContext } from './context.js';
import type { WrittenSpec } from './material-specs.js';

/** The largest specular exponent that MTL allows. */
const MAX_POWER = 1000;

/** A name as one word, which no reader takes for a comment or a joined line. */
export function wordFrom(name: string): string {
  return name.replace(/[\s#\\\p{Cc}]+/gu, '_');
}

function rounded(value: number): number {
  return Number(value.toFixed(6));
}

function toGamma(linear: number): number {
  const level = linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
  return Math.min(Math.max(level, 0), 1) || 0;
}

/** A linear colour part as an sRGB level from 0 to 1. */
export function gammaText(linear: number): string {
  return String(rounded(toGamma(linear)));
}

/** The sRGB levels of a colour, after `strength` has scaled its light. Alpha then dims them, as it dims an added layer. */
function levelsOf({ scR, scG, scB }: Color, alpha = 1, strength = 1): number[] {
  return [scR, scG, scB].map((part) => rounded(alpha * toGamma(strength * part)));
}

/** The MTL file of an OBJ file. */
export class MtlWriter {
  private readonly text = new TextBlob();
  private readonly names = new Map<WrittenSpec, string>();
  private readonly namesTaken = new Set<string>();

  constructor(private readonly context: WriteContext) {
    this.text.add(`# ${OWN_MARK}\n`);
  }

  get isEmpty(): boolean {
    return this.names.size === 0;
  }

  toBlob(): Blob {
    return this.text.toBlob();
  }

  /** A material's name in the file. The material is added if it is new. */
  nameOf(spec: WrittenSpec): string {
    const known = this.names.get(spec);
    if (known) return known;
    let name = wordFrom(spec.name ?? '') || `material_${this.names.size + 1}`;
    while (this.namesTaken.has(name)) name += `_${this.names.size + 1}`;
    this.names.set(spec, name);
    this.namesTaken.add(name);
    const numbers = Array.from(spec.mtlStatements ?? this.statementsOf(spec), (statement) =>
      statement.flat().join(' '),
    );
    this.text.add(`\n${[`newmtl ${name}`, ...numbers, ...this.mapLines(spec)].join('\n')}\n`);
    return name;
  }

  private statementsOf({
    base,
    emissive,
    emissiveStrength = 1,
    specular,
    pbr,
    isUnlit,
  }: WrittenSpec): Map<string, number[]> {
    const statements = new Map([['Kd', base ? levelsOf(base.color) : [0, 0, 0]]]);
    if (base) statements.set('d', [rounded(base.color.scA)]);
    else this.context.leaveOut('the additive blending of a material with no diffuse layer');
    if (isUnlit) return statements.set('illum', [0]);
    if (specular) {
      statements.set('Ks', levelsOf(specular.color, specular.color.scA));
      statements.set('Ns', [rounded(Math.min(specular.power, MAX_POWER))]);
    }
    if (pbr && (pbr.roughness < 1 || pbr.metalness > 0))
      statements.set('Pr', [rounded(pbr.roughness)]).set('Pm', [rounded(pbr.metalness)]);
    const glow = emissive && levelsOf(emissive.color, emissive.color.scA, emissiveStrength);
    if (glow?.some(Boolean)) statements.set('Ke', glow);
    if (emissive && emissiveStrength * Math.max(...emissive.color.toArray().slice(1)) > 1)
      this.context.leaveOut('emissive strength beyond full brightness');
    return statements.set('illum', [specular ? 2 : 1]);
  }

  private mapLines({ base, emissive, hasCutouts }: WrittenSpec): string[] {
    const color = base?.texture;
    const glow = emissive?.color.toArray().slice(1).some(Boolean) ? emissive.texture : undefined;
    if (color && glow && !color.mapping.equals(glow.mapping))
      this.context.leaveOut('the separate placement of emissive textures');
    // Other programs use a texture's alpha only if map_d names the texture too.
    const maps = { map_Kd: color, map_d: hasCutouts ? color : undefined, map_Ke: glow };
    return Object.entries(maps).flatMap(([keyword, texture]) =>
      texture ? `${keyword} ${this.mapText(texture)}` : [],
    );
  }

  private mapText({ image, wrapU, wrapV }: TextureSpec<Image>): string {
    if (wrapU === 'mirror' || wrapV === 'mirror') this.context.leaveOut('mirrored tiling');
    else if (wrapU !== wrapV) this.context.leaveOut('tiling in one direction only');
    return `${wrapU === 'clamp' && wrapV === 'clamp' ? '-clamp on ' : ''}${this.context.imageFile(image)}`;
  }
}
