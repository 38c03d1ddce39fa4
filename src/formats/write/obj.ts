import { toGammaByte } from '../../math/color.js';
import { type Color, Matrix3D } from '../../math/index.js';
import { numberText } from '../../math/number-text.js';
import { type Geometry3D, GeometryModel3D, MeshGeometry3D } from '../../scene/index.js';
import { type Node3D, shownChildren } from '../../scene/placed-models.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import { TextBlob } from '../../xaml/write/text-blob.js';
import type { Export, Writer } from './export.js';
import { type Coat, coordinatesIn, type Finish, Finishes } from './finish.js';
import { shapeOf } from './shape.js';

export const write: Writer = (job) => {
  const content = new ObjWriter(job).write();
  return () => Promise.resolve(content);
};

/** One word, which no reader takes for a comment or a joined line. */
function wordFrom(name: string): string {
  return name.replace(/[\s#\\\p{Cc}]+/gu, '_');
}

function rgbText({ r, g, b }: Color, scale = 1): string {
  return [r, g, b].map((byte) => Number(((scale * byte) / 255).toFixed(4))).join(' ');
}

class ObjWriter {
  private readonly text = new TextBlob();
  private readonly library = new TextBlob();
  private readonly finishes: Finishes;
  private readonly names = new Map<Finish, string>();
  private readonly counts = { objects: 0, vertices: 0, coordinates: 0, normals: 0 };

  constructor(private readonly job: Export) {
    this.finishes = new Finishes(job);
  }

  write(): Blob {
    for (const node of this.job.nodes) this.addNode(node, Matrix3D.identity);
    if (this.names.size === 0) return this.text.toBlob();
    const name = `${this.job.stem}.mtl`;
    this.job.companions.set(name, () => Promise.resolve(this.library.toBlob()));
    return new Blob([`mtllib ${name}\n`, this.text.toBlob()]);
  }

  private addNode(node: Node3D, outer: Matrix3D, outerName?: string): void {
    const [matrix, name] = [node.transformMatrix.append(outer), node.name ?? outerName];
    for (const child of shownChildren(node)) this.addNode(child, matrix, name);
    if (!(node instanceof GeometryModel3D && node.geometry)) return;
    const { geometry, material, backMaterial } = node;
    const shown = material ?? backMaterial;
    const finish = this.finishes.of(shown, geometry);
    if (!finish) return;
    if (material && backMaterial && backMaterial !== material) this.job.losses.add('back materials');
    this.text.add(`o ${wordFrom(name ?? '') || `part${++this.counts.objects}`}\n`);
    // A material holds until the next, so only the first parts can do without.
    if (shown !== unpaintedMaterial || this.names.size > 0)
      this.text.add(`usemtl ${this.materialName(finish)}\n`);
    this.addGeometry(geometry, matrix, !material, finish);
  }

  private addGeometry(geometry: Geometry3D, matrix: Matrix3D, isBack: boolean, { base, glow }: Finish): void {
    const { text, counts } = this;
    const { corners, positions, normals, indices } = shapeOf(geometry, matrix, isBack, this.job);
    const texture = base?.texture ?? glow?.texture;
    const own = geometry instanceof MeshGeometry3D && geometry.textureCoordinates.count > 0;
    const uvs = texture || own ? coordinatesIn(texture?.mapping, geometry) : new Float32Array(0);
    const colors = geometry.colors.numbers;
    const triple = (numbers: ArrayLike<number>, at: number): string =>
      `${numberText(numbers[at])} ${numberText(numbers[at + 1])} ${numberText(numbers[at + 2])}`;
    const level = (at: number): string =>
      ((at < colors.length ? toGammaByte(colors[at]) : 255) / 255).toFixed(4);
    for (let i = 0; 3 * i < positions.length; i++) {
      const rgb = colors.length ? ` ${level(4 * i + 1)} ${level(4 * i + 2)} ${level(4 * i + 3)}` : '';
      text.add(`v ${triple(positions, 3 * i)}${rgb}\n`);
    }
    for (let at = 0; at < uvs.length; at += 2)
      text.add(`vt ${numberText(uvs[at])} ${numberText(Math.fround(1 - uvs[at + 1]))}\n`);
    for (let at = 0; at < normals.length; at += 3) text.add(`vn ${triple(normals, at)}\n`);
    // A vertex is at about six corners, so its words are made once.
    const names = Array.from({ length: positions.length / 3 }, (_, i) => {
      const vertex = counts.vertices + i + 1;
      if (corners < 3) return ` ${vertex}`;
      return [` ${vertex}`, uvs.length ? counts.coordinates + i + 1 : '', counts.normals + i + 1].join('/');
    });
    for (let at = 0; at < indices.length;) {
      let line = 'plf'[corners - 1];
      for (const end = at + corners; at < end; at++) line += names[indices[at]];
      text.add(`${line}\n`);
    }
    counts.vertices += positions.length / 3;
    counts.coordinates += uvs.length / 2;
    counts.normals += normals.length / 3;
  }

  private materialName(finish: Finish): string {
    const known = this.names.get(finish);
    if (known) return known;
    const name = `${wordFrom(finish.name ?? 'material')}_${this.names.size + 1}`;
    this.names.set(finish, name);
    const { base, glow, highlight, isUnlit } = finish;
    const lines = [
      `newmtl ${name}`,
      ...(base ? [...this.coatLines('Kd', base), `d ${Number(base.color.scA.toFixed(4))}`] : ['Kd 0 0 0']),
      ...(highlight ? [`Ks ${rgbText(highlight.color, highlight.color.scA)}`, `Ns ${highlight.power}`] : []),
      ...(glow ? this.coatLines('Ke', glow) : []),
      `illum ${isUnlit ? 0 : highlight ? 2 : 1}`,
    ];
    if (base?.texture && glow?.texture && !base.texture.mapping.equals(glow.texture.mapping))
      this.job.losses.add('the separate placing of emissive textures');
    this.library.add(`${lines.join('\n')}\n\n`);
    return name;
  }

  private coatLines(key: string, { color, texture }: Coat): string[] {
    const line = `${key} ${rgbText(color, key === 'Ke' ? color.scA : 1)}`;
    if (!texture) return [line];
    if (texture.tileMode.startsWith('Flip')) this.job.losses.add('mirrored tiling');
    return [
      line,
      `map_${key} ${texture.tileMode === 'None' ? '-clamp on ' : ''}${this.job.imageFile(texture.image)}`,
    ];
  }
}
