// Writes 3MF: a zip with one model part, and the textures that the Materials and Properties extension names.
import { type Zippable, zipSync } from 'fflate';
import { InputError } from '../../diagnostics/input-error.js';
import { toGammaByte } from '../../math/color.js';
import { type Color, Matrix3D } from '../../math/index.js';
import { numberText } from '../../math/number-text.js';
import { TripleSet } from '../../mesh/triple-set.js';
import { GeometryModel3D, MeshGeometry3D } from '../../scene/index.js';
import { type Node3D, shownChildren } from '../../scene/placed-models.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import { xmlEscaped } from '../../xaml/write/elements.js';
import { TextBlob } from '../../xaml/write/text-blob.js';
import { type TextureSpec, WHITE } from '../material-spec.js';
import { bitmapOf, type Image, isNearest, OWN_MARK, type WriteContext, type Writer } from './context.js';
import { coordinatesIn, MaterialSpecs, type WrittenSpec } from './material-specs.js';
import { hasVertexAlpha, shapeOf } from './shape.js';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing';
const PACKAGE_SCHEMAS = 'http://schemas.openxmlformats.org/package/2006';
const MODEL_PATH = '3D/3dmodel.model';
const CONTENT_TYPES = {
  rels: 'application/vnd.openxmlformats-package.relationships+xml',
  model: 'application/vnd.ms-package.3dmanufacturing-3dmodel+xml',
  png: 'image/png',
  jpeg: 'image/jpeg',
};
const TILE_STYLES = { repeat: 'wrap', mirror: 'mirror', clamp: 'clamp' };
/** The id of the one group of base materials. */
const BASES = 1;

/** A model with the matrix that places it in the scene. */
type Placed = readonly [model: GeometryModel3D, matrix: Matrix3D];
/** The property group of a model's triangles, and each vertex's index in the group. */
type Properties = readonly [group: number, indexOf: (vertex: number) => number];

function hexOf(...bytes: number[]): string {
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0').toUpperCase()).join('')}`;
}

function relationships(type: string, targets: readonly string[]): string {
  const links = targets.map(
    (path, i) => `<Relationship Id="r${i}" Target="/${path}" Type="${SCHEMAS}/2013/01/${type}"/>`,
  );
  return `${DECLARATION}<Relationships xmlns="${PACKAGE_SCHEMAS}/relationships">${links.join('')}</Relationships>`;
}

/** Writes 3MF. Transforms go into the positions, and the parts form one build item, so a slicer keeps them together. */
export const write: Writer = (context) => {
  const writer = new ModelWriter(context);
  writer.addNodes(context.nodes, Matrix3D.identity);
  return () => writer.finish();
};

class ModelWriter {
  /** A resource must come before its first use, so each kind is collected apart. */
  private readonly bases = new Map<WrittenSpec, number>();
  private readonly textures = new Map<TextureSpec<Image>, number>();
  private readonly groups = new TextBlob();
  private readonly objects = new TextBlob();
  private readonly objectIds: number[] = [];
  private readonly specs: MaterialSpecs;
  private lastId = BASES;

  constructor(private readonly context: WriteContext) {
    this.specs = new MaterialSpecs(context);
  }

  /** The models of one group become one object, since a solid with several materials is several models. */
  addNodes(nodes: readonly Node3D[], outer: Matrix3D, outerName?: string): void {
    const together: Placed[] = [];
    for (const node of nodes) {
      const matrix = node.transformMatrix.append(outer);
      if (node.name && outerName) this.context.leaveOut('the hierarchy of named parts');
      if (!(node instanceof GeometryModel3D))
        this.addNodes(shownChildren(node), matrix, node.name ?? outerName);
      else if (node.name || node.transform?.value.isIdentity === false)
        this.addObject([[node, matrix]], node.name ?? outerName);
      else together.push([node, matrix]);
    }
    this.addObject(together, outerName);
  }

  async finish(): Promise<Blob> {
    const { context, objectIds } = this;
    if (objectIds.length === 0)
      throw new InputError('3MF holds only triangles, and the scene has none', {
        wayOut: 'Write GLB or OBJ, which hold lines and points.',
      });
    const images: Record<string, Uint8Array> = {};
    const paths = new Map<Image, string>();
    const head = new TextBlob();
    head.add(
      `${DECLARATION}<model unit="${context.unit}" xmlns="${SCHEMAS}/core/2015/02" xmlns:m="${SCHEMAS}/material/2015/02">\n`,
    );
    head.add(`<metadata name="Description">${OWN_MARK}</metadata>\n<resources>\n`);
    if (this.bases.size > 0) {
      head.add(`<basematerials id="${BASES}">\n`);
      for (const [spec, index] of this.bases) {
        const { r, g, b, a } = colorOf(spec);
        const color = a < 255 ? hexOf(r, g, b, a) : hexOf(r, g, b);
        head.add(
          `<base name="${xmlEscaped(spec.name ?? `Material ${index + 1}`)}" displaycolor="${color}"/>\n`,
        );
      }
      head.add('</basematerials>\n');
    }
    for (const [{ image, wrapU, wrapV }, id] of this.textures) {
      if (!paths.has(image)) {
        const { type, bytes } = await context.encode((await bitmapOf(image)) ?? BLANK, ['png', 'jpeg']);
        paths.set(image, `3D/Textures/${id}.${type}`);
        images[`3D/Textures/${id}.${type}`] = bytes;
      }
      const path = paths.get(image) ?? '';
      const sampling = `tilestyleu="${TILE_STYLES[wrapU]}" tilestylev="${TILE_STYLES[wrapV]}"${isNearest(image) ? ' filter="nearest"' : ''}`;
      head.add(
        `<m:texture2d id="${id}" path="/${path}" contenttype="image/${path.replace(/.*\./, '')}" ${sampling}/>\n`,
      );
    }
    const components = objectIds.map((id) => `<component objectid="${id}"/>\n`).join('');
    const top = objectIds.length > 1 ? this.lastId + 1 : objectIds[0];
    const assembly =
      objectIds.length > 1
        ? `<object id="${top}" type="model"><components>\n${components}</components></object>\n`
        : '';
    const tail = `${assembly}</resources>\n<build><item objectid="${top}"/></build>\n</model>\n`;
    const model = new Blob([head.toBlob(), this.groups.toBlob(), this.objects.toBlob(), tail]);
    return zipped(new Uint8Array(await model.arrayBuffer()), images);
  }

  /** Equal positions share a vertex, since a slicer finds a closed surface by its vertices' numbers. */
  private addObject(models: readonly Placed[], name?: string): void {
    const { context, objects } = this;
    const isPainted = models.some(
      ([{ material, backMaterial, geometry }]) =>
        (material ?? backMaterial) !== unpaintedMaterial || geometry?.colors.count,
    );
    const points = new TripleSet();
    const triangles = new TextBlob();
    let first: string | undefined;
    for (const [{ geometry, material, backMaterial }, matrix] of models) {
      const spec = geometry && this.specs.of(material ?? backMaterial, geometry);
      if (!spec) continue;
      if (!(geometry instanceof MeshGeometry3D)) {
        context.leaveOut('lines and points');
        continue;
      }
      if (material && backMaterial && material !== backMaterial) context.leaveOut('back materials');
      const { positions, indices } = shapeOf(geometry, matrix, !material, context);
      const [group, indexOf] = isPainted && indices.length > 0 ? this.propertiesOf(geometry, spec) : [];
      const pointOf = (vertex: number) =>
        points.add(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
      for (let at = 0; at < indices.length; at += 3) {
        const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]];
        const [v1, v2, v3] = [pointOf(a), pointOf(b), pointOf(c)];
        // The specification forbids a triangle that has a vertex twice.
        if (v1 === v2 || v2 === v3 || v3 === v1) continue;
        const others = indexOf && group !== BASES ? ` p2="${indexOf(b)}" p3="${indexOf(c)}"` : '';
        triangles.add(
          `<triangle v1="${v1}" v2="${v2}" v3="${v3}"${indexOf ? ` pid="${group}" p1="${indexOf(a)}"` : ''}${others}/>\n`,
        );
        first ??= indexOf ? ` pid="${group}" pindex="${indexOf(a)}"` : '';
      }
    }
    if (first === undefined) return;
    this.objectIds.push(++this.lastId);
    objects.add(
      `<object id="${this.lastId}" type="model"${name ? ` name="${xmlEscaped(name)}"` : ''}${first}><mesh>\n<vertices>\n`,
    );
    for (let at = 0, xyz = points.triples; at < xyz.length; at += 3)
      objects.add(
        `<vertex x="${numberText(xyz[at])}" y="${numberText(xyz[at + 1])}" z="${numberText(xyz[at + 2])}"/>\n`,
      );
    objects.add('</vertices>\n<triangles>\n');
    objects.append(triangles);
    objects.add('</triangles>\n</mesh></object>\n');
  }

  /** A triangle has a texture, colours at its corners, or a base material, but only one of those. */
  private propertiesOf(mesh: MeshGeometry3D, spec: WrittenSpec): Properties {
    const { context, groups, bases, textures } = this;
    const color = colorOf(spec);
    const texture = (spec.base ?? spec.emissive)?.texture;
    const colors = mesh.colors.numbers;
    if (
      spec.pbr ??
      (spec.emissive && spec.emissive.color.r + spec.emissive.color.g + spec.emissive.color.b > 0)
    )
      context.leaveOut("materials' glow, gloss and maps other than the colour's");
    if (texture) {
      if (colors.length > 0 || !color.equals(WHITE)) context.leaveOut('colours that tint a texture');
      if (!textures.has(texture)) textures.set(texture, ++this.lastId);
      const uvs = coordinatesIn(texture.mapping, mesh);
      groups.add(`<m:texture2dgroup id="${++this.lastId}" texid="${textures.get(texture)}">\n`);
      for (let at = 0; at < uvs.length; at += 2)
        groups.add(
          `<m:tex2coord u="${numberText(uvs[at])}" v="${numberText(Math.fround(1 - uvs[at + 1]))}"/>\n`,
        );
      groups.add('</m:texture2dgroup>\n');
      return [this.lastId, (vertex) => vertex];
    }
    if (colors.length === 0) {
      const index = bases.get(spec) ?? bases.size;
      bases.set(spec, index);
      return [BASES, () => index];
    }
    if (hasVertexAlpha(mesh) || color.a < 255) context.leaveOut('the alpha of vertex colours');
    const palette = new TripleSet();
    const tint = [color.r, color.g, color.b];
    const level = (vertex: number, part: number): number =>
      Math.round((toGammaByte(colors.at(4 * vertex + 1 + part) ?? 1) * tint[part]) / 255);
    const indices = new Uint32Array(mesh.positions.count).map((_, i) =>
      palette.add(level(i, 0), level(i, 1), level(i, 2)),
    );
    groups.add(`<m:colorgroup id="${++this.lastId}">\n`);
    for (let at = 0, rgb = palette.triples; at < rgb.length; at += 3)
      groups.add(`<m:color color="${hexOf(rgb[at], rgb[at + 1], rgb[at + 2])}"/>\n`);
    groups.add('</m:colorgroup>\n');
    return [this.lastId, (vertex) => indices[vertex]];
  }
}

/** Stands in for an image that a lenient reader has left out. */
const BLANK = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

function colorOf({ base, emissive }: WrittenSpec): Color {
  return (base ?? emissive)?.color ?? WHITE;
}

/** The package: the model part, its textures, and the files that list them. */
function zipped(model: Uint8Array, images: Readonly<Record<string, Uint8Array>>): Blob {
  const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
  const defaults = Object.entries(CONTENT_TYPES).map(
    ([extension, type]) => `<Default Extension="${extension}" ContentType="${type}"/>`,
  );
  const entries: Zippable = {
    '[Content_Types].xml': utf8(
      `${DECLARATION}<Types xmlns="${PACKAGE_SCHEMAS}/content-types">${defaults.join('')}</Types>`,
    ),
    '_rels/.rels': utf8(relationships('3dmodel', [MODEL_PATH])),
    [MODEL_PATH]: model,
  };
  const paths = Object.keys(images);
  if (paths.length > 0) entries['3D/_rels/3dmodel.model.rels'] = utf8(relationships('3dtexture', paths));
  for (const path of paths) entries[path] = [images[path], { level: 0 }];
  // A fixed date makes the same scene give the same bytes.
  return new Blob([zipSync(entries, { level: 4, mtime: new Date(2000, 0, 1) })]);
}
