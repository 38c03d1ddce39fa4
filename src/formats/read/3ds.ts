import { quote } from '../../diagnostics/input-error.js';
import { Matrix } from '../../math/index.js';
import { type Geometry3D, type MeshGeometry3D, type Model3D, Model3DGroup } from '../../scene/index.js';
import { drawnIndices } from '../../mesh/mesh-geometry.js';
import { compact, gather, gatherVertices, meshOver, verticesOf } from '../../mesh/vertex-arrays.js';
import { geometryOf } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { colorOf, modelOf, type Paint } from './paint.js';

// prettier-ignore
const ID = {
  main: 0x4d4d, editor: 0x3d3d, object: 0x4000, hidden: 0x4010, mesh: 0x4100,
  vertices: 0x4110, faces: 0x4120, faceMaterial: 0x4130, coordinates: 0x4140, smoothingGroups: 0x4150,
  material: 0xafff, name: 0xa000, diffuse: 0xa020, specular: 0xa030, shininess: 0xa040, strength: 0xa041,
  transparency: 0xa050, texture: 0xa200, fileName: 0xa300, scaleU: 0xa354, scaleV: 0xa356,
  floatColor: 0x10, byteColor: 0x11, linearByteColor: 0x12, wholePercent: 0x30, floatShare: 0x31,
};
const HEADER = 6;

/** A stretch of the file: some values, read in order, and then more chunks. */
class Chunk {
  private inner: Chunk[] | undefined;

  constructor(
    private readonly file: ModelFile,
    readonly id: number,
    private at: number,
    private readonly end: number,
  ) {}

  all(id: number): Chunk[] {
    const { file, end } = this;
    if (!this.inner) {
      this.inner = [];
      while (this.at + HEADER <= end) {
        const [start, length] = [this.at, file.view.getUint32(this.at + 2, true)];
        if (length < HEADER) throw file.error(`the chunk at byte ${start} is damaged`);
        this.inner.push(new Chunk(file, file.view.getUint16(start, true), start + HEADER, start + length));
        this.take(length);
      }
    }
    return this.inner.filter((chunk) => chunk.id === id);
  }

  first(id: number): Chunk | undefined {
    return this.all(id).at(0);
  }

  bytes(count: number): number[] {
    return [...this.file.bytes.subarray(this.take(count), this.at)];
  }

  /** Groups of `width` shorts, of which the first `kept` are read. */
  shorts(count: number, width = 1, kept = width): Uint32Array {
    const { view } = this.file;
    const start = this.take(2 * width * count);
    const shorts = new Uint32Array(kept * count);
    for (let i = 0, at = start; i < shorts.length; at += 2 * width)
      for (let part = 0; part < kept; part++) shorts[i++] = view.getUint16(at + 2 * part, true);
    return shorts;
  }

  /** As many of `count` as there are. */
  longs(count: number): Uint32Array {
    const longs = new Uint32Array(count);
    for (let i = 0; i < count && this.at + 4 <= this.end; i++)
      longs[i] = this.file.view.getUint32(this.take(4), true);
    return longs;
  }

  floats(count: number): Float64Array {
    const { view } = this.file;
    const start = this.take(4 * count);
    const floats = new Float64Array(count);
    for (let i = 0; i < count; i++) floats[i] = view.getFloat32(start + 4 * i, true);
    return floats;
  }

  count(): number {
    return this.file.view.getUint16(this.take(2), true);
  }

  text(): string {
    const length = this.file.bytes.subarray(this.at, this.end).indexOf(0);
    return this.file.characters(this.take(length < 0 ? Infinity : length + 1), this.at - 1);
  }

  private take(length: number): number {
    if (length > this.end - this.at)
      throw this.file.error(`it is cut short or damaged: what starts at byte ${this.at} does not fit`);
    return (this.at += length) - length;
  }
}

/** Vertices are stored where the scene has them, so the key frames are not needed. */
export async function read(file: ModelFile): Promise<Model3D> {
  if (file.characters(0, 2) !== 'MM') throw file.error('it does not begin as a 3DS file does');
  if (file.bytes.length < HEADER || file.view.getUint32(2, true) > file.bytes.length)
    throw file.error('it is cut short');
  const editor = new Chunk(file, ID.main, HEADER, file.view.getUint32(2, true)).first(ID.editor);
  const materials = new Map(editor?.all(ID.material).map((chunk) => [chunk.first(ID.name)?.text(), chunk]));
  const paints = new Map<string | undefined, Paint>();
  const root = new Model3DGroup();
  for (const object of editor?.all(ID.object) ?? []) {
    const name = object.text();
    const mesh = object.first(ID.mesh);
    if (!mesh || object.first(ID.hidden)) continue;
    const group = new Model3DGroup({ name });
    for (const [material, geometry] of partsOf(mesh, name, file)) {
      const chunk = materials.get(material);
      if (chunk && !paints.has(material))
        paints.set(material, { ...(await paintOf(chunk, file)), name: material });
      group.children.add(modelOf(geometry, paints.get(material)));
    }
    root.children.add(group);
  }
  return root;
}

/** A mesh's triangles, by their material's name. */
function* partsOf(mesh: Chunk, name: string, file: ModelFile): Generator<[string | undefined, Geometry3D]> {
  const [vertices, coordinates, faces] = [ID.vertices, ID.coordinates, ID.faces].map((id) => mesh.first(id));
  if (!vertices || !faces) return;
  const positions = vertices.floats(3 * vertices.count());
  const uvs = coordinates?.floats(2 * coordinates.count());
  for (let at = 1; uvs && at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];
  const corners = faces.shorts(faces.count(), 4, 3);
  const check = (indices: Uint32Array, count: number, kind: string): Uint32Array => {
    const wrong = indices.find((index) => index >= count);
    if (wrong === undefined) return indices;
    throw file.error(`the object ${quote(name)} has no ${kind} ${wrong}: it has ${count}, counted from 0`);
  };
  check(corners, positions.length / 3, 'vertex');
  const materials = new Array<string | undefined>(corners.length / 3).fill(undefined);
  for (const list of faces.all(ID.faceMaterial)) {
    const material = list.text();
    for (const face of check(list.shorts(list.count()), materials.length, 'face')) materials[face] = material;
  }
  const picks = new Map<string | undefined, number[]>();
  materials.forEach((material, face) => {
    if (!picks.get(material)?.push(face)) picks.set(material, [face]);
  });
  // Exporters that know nothing of smoothing groups write none, or zeros.
  const groups = faces.first(ID.smoothingGroups)?.longs(materials.length);
  const whole = geometryOf({
    positions,
    textureCoordinates: uvs && uvs.length / 2 >= positions.length / 3 ? uvs : undefined,
    indices: corners,
    joins: groups?.some(Boolean) ? (first, second) => (groups[first] & groups[second]) !== 0 : undefined,
  }) as MeshGeometry3D;
  for (const [material, picked] of picks) yield [material, picks.size === 1 ? whole : partOf(whole, picked)];
}

/** Cut from a mesh that has its normals, so that no seam shows between materials. */
function partOf(whole: MeshGeometry3D, triangles: readonly number[]): MeshGeometry3D {
  const indices = new Uint32Array(gather(drawnIndices(whole), 3, triangles));
  return meshOver(gatherVertices(verticesOf(whole), compact(indices)), indices);
}

function rgbIn(chunk: Chunk | undefined): number[] | undefined {
  const bytes = (chunk?.first(ID.byteColor) ?? chunk?.first(ID.linearByteColor))?.bytes(3);
  const floats = chunk?.first(ID.floatColor)?.floats(3);
  return bytes?.map((byte) => byte / 255) ?? (floats && [...floats]);
}

function shareIn(chunk: Chunk | undefined): number | undefined {
  const percent = chunk?.first(ID.wholePercent)?.count();
  return percent === undefined ? chunk?.first(ID.floatShare)?.floats(1)[0] : percent / 100;
}

async function paintOf(material: Chunk, file: ModelFile): Promise<Paint> {
  const map = material.first(ID.texture);
  const imageName = map?.first(ID.fileName)?.text();
  const image = imageName ? await file.image(imageName) : undefined;
  const [scaleU, scaleV] = [ID.scaleU, ID.scaleV].map((id) => map?.first(id)?.floats(1)[0] ?? 1);
  const strength = 0.5 * (shareIn(material.first(ID.strength)) ?? 0.5);
  // A texture takes the place of the colour.
  const rgb = image ? [1, 1, 1] : (rgbIn(material.first(ID.diffuse)) ?? [0.7, 0.7, 0.7]);
  return {
    color: colorOf(rgb, 1 - (shareIn(material.first(ID.transparency)) ?? 0)),
    texture: image && { image, mapping: Matrix.identity.scale(scaleU, scaleV).about(0.5, 0.5) },
    specular: colorOf((rgbIn(material.first(ID.specular)) ?? [0, 0, 0]).map((part) => part * strength)),
    specularPower: 2 ** (10 * (shareIn(material.first(ID.shininess)) ?? 0.4)),
  };
}
