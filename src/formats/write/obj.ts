import { Matrix3D } from '../../math/index.js';
import { numberText } from '../../math/number-text.js';
import { type Geometry3D, GeometryModel3D, type Material, MeshGeometry3D } from '../../scene/index.js';
import { type Node3D, shownChildren } from '../../scene/placed-models.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import { TextBlob } from '../../xaml/write/text-blob.js';
import { OWN_MARK, type WriteContext, type Writer } from './context.js';
import { coordinatesIn, MaterialSpecs, type WrittenSpec } from './material-specs.js';
import { gammaText, MtlWriter, wordFrom } from './mtl.js';
import { hasVertexAlpha, shapeOf } from './shape.js';

/** Writes Wavefront OBJ, with an MTL file if there are materials. Transforms go into the positions. */
export const write: Writer = (context) => {
  const content = new ObjWriter(context).write();
  return () => Promise.resolve(content);
};

class ObjWriter {
  private readonly text = new TextBlob();
  private readonly library: MtlWriter;
  private readonly specs: MaterialSpecs;
  private readonly counts = { objects: 0, vertices: 0, coordinates: 0, normals: 0 };

  constructor(private readonly context: WriteContext) {
    this.specs = new MaterialSpecs(context);
    this.library = new MtlWriter(context);
  }

  write(): Blob {
    const { context, library } = this;
    for (const node of context.nodes) this.addNode(node, Matrix3D.identity);
    const name = `${context.stem}.mtl`;
    if (!library.isEmpty) context.companions.set(name, () => Promise.resolve(library.toBlob()));
    return new Blob([`# ${OWN_MARK}\n`, library.isEmpty ? '' : `mtllib ${name}\n`, this.text.toBlob()]);
  }

  private addNode(node: Node3D, outer: Matrix3D, outerName?: string): void {
    const [matrix, name] = [node.transformMatrix.append(outer), node.name ?? outerName];
    if (node.name && outerName) this.context.leaveOut('the hierarchy of named parts');
    for (const child of shownChildren(node)) this.addNode(child, matrix, name);
    if (!(node instanceof GeometryModel3D && node.geometry)) return;
    const { geometry, material, backMaterial } = node;
    // A back with a material of its own becomes a second set of faces, wound the other way.
    const back = geometry instanceof MeshGeometry3D && backMaterial !== material ? backMaterial : null;
    let isNamed = false;
    for (const [side, shown] of [material, back].entries()) {
      const spec = this.specs.of(shown, geometry);
      if (!spec) continue;
      if (!isNamed) this.text.add(`o ${wordFrom(name ?? '') || `part${++this.counts.objects}`}\n`);
      isNamed = true;
      this.useMaterial(shown, spec);
      this.addGeometry(geometry, matrix, side === 1, spec);
    }
  }

  private useMaterial(material: Material | null, spec: WrittenSpec): void {
    // A material holds until the next one, so only the first parts can do without any.
    if (material !== unpaintedMaterial || !this.library.isEmpty)
      this.text.add(`usemtl ${this.library.nameOf(spec)}\n`);
  }

  private addGeometry(
    geometry: Geometry3D,
    matrix: Matrix3D,
    isBack: boolean,
    { base, emissive }: WrittenSpec,
  ): void {
    const { text, counts, context } = this;
    const { corners, positions, normals, indices } = shapeOf(geometry, matrix, isBack, context);
    const texture = base?.texture ?? emissive?.texture;
    const hasOwnUvs = geometry instanceof MeshGeometry3D && geometry.textureCoordinates.count > 0;
    const uvs = texture || hasOwnUvs ? coordinatesIn(texture?.mapping, geometry) : new Float32Array(0);
    const colors = geometry.colors.numbers;
    if (hasVertexAlpha(geometry)) context.leaveOut('the alpha of vertex colours');
    const triple = (numbers: ArrayLike<number>, at: number): string =>
      `${numberText(numbers[at])} ${numberText(numbers[at + 1])} ${numberText(numbers[at + 2])}`;
    // Converting a colour level to text is cached, because millions of vertices mostly share 256 levels.
    const levels = new Map<number, string>();
    const level = (at: number): string => {
      const linear = at < colors.length ? colors[at] : 1;
      if (!levels.has(linear) && levels.size < 4096) levels.set(linear, gammaText(linear));
      return levels.get(linear) ?? gammaText(linear);
    };
    for (let i = 0; 3 * i < positions.length; i++) {
      const rgb = colors.length ? ` ${level(4 * i + 1)} ${level(4 * i + 2)} ${level(4 * i + 3)}` : '';
      text.add(`v ${triple(positions, 3 * i)}${rgb}\n`);
    }
    for (let at = 0; at < uvs.length; at += 2)
      text.add(`vt ${numberText(uvs[at])} ${numberText(Math.fround(1 - uvs[at + 1]))}\n`);
    for (let at = 0; at < normals.length; at += 3) text.add(`vn ${triple(normals, at)}\n`);
    // About six corners use each vertex, so its text is made only once.
    const names = Array.from({ length: positions.length / 3 }, (_, i) => {
      const vertex = counts.vertices + i + 1;
      if (normals.length === 0) return ` ${vertex}`;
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
}
