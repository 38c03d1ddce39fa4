import { Accessor, type GLTF } from '@gltf-transform/core';
import { checkFileLimit } from '../../../diagnostics/limits.js';
import { meshBytes } from '../../../scene/scene-size.js';
import type { ModelFile } from '../model-file.js';

/** The approximate memory that every primitive needs besides its vertices, in bytes. */
const BYTES_PER_PRIMITIVE = 2000;
/** The approximate bytes for each morph target, and for each use of a joint. */
const [BYTES_PER_TARGET, BYTES_PER_JOINT] = [200, 500];

type Attributes = Readonly<Record<string, number>>;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The bytes of one item of an accessor. */
export function itemSizeOf({ type, componentType }: GLTF.IAccessor): number {
  return Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
}

/** Gives a function that adds up bytes as they are unpacked, and throws once they are too many. */
export function unpackedBytes(file: ModelFile): (more: number) => void {
  let bytes = 0;
  // Accessors may share bytes, so a file may unpack to twice the limit on its size.
  return (more) =>
    checkFileLimit(file.limits, 'fileBytes', (bytes += Math.abs(more)) / 2, `${file.name}, unpacked,`);
}

/** Checks the limits before anything is built, counting every use of each shared mesh, skin and accessor. */
export function checkSize(json: GLTF.IGLTF, file: ModelFile): void {
  const { accessors = [], meshes = [], nodes = [], skins = [] } = json;
  const countOf = (index = -1): number => (index in accessors ? accessors[index].count : 0);
  const itemSize = (index = -1): number => (index in accessors ? itemSizeOf(accessors[index]) : 0);
  const bytesOf = ({ indices, attributes, targets = [], mode }: GLTF.IMeshPrimitive): number => {
    // Without normals, each corner of each triangle becomes a vertex. A strip or fan has three corners to an index.
    const corners = countOf(indices ?? attributes.POSITION) * (mode === 5 || mode === 6 ? 3 : 1);
    const vertices = Math.max(countOf(attributes.POSITION), 'NORMAL' in attributes ? 0 : corners);
    const vertexSize = sum([attributes, ...targets].flatMap(Object.values<number>).map(itemSize));
    return (
      BYTES_PER_PRIMITIVE +
      BYTES_PER_TARGET * targets.length +
      countOf(indices) * itemSize(indices) +
      vertices * vertexSize
    );
  };
  const sizes = meshes.map(({ primitives }) => ({
    isBuilt: false,
    isMorphed: primitives.some(({ targets }) => targets?.length),
    models: primitives.length,
    corners: sum(
      primitives.map(({ indices, attributes }) => Math.max(countOf(indices), countOf(attributes.POSITION))),
    ),
    bytes: sum(primitives.map(bytesOf)),
  }));
  const memoryOf = ({ indices, attributes }: GLTF.IMeshPrimitive) =>
    meshBytes(countOf(attributes.POSITION), countOf(indices) / 3);
  const unpack = unpackedBytes(file);
  let [models, corners, memory] = [0, 0, 0];
  for (const { mesh, skin, extensions } of nodes) {
    if (mesh === undefined) continue;
    const size = sizes[mesh];
    const instancing = extensions?.EXT_mesh_gpu_instancing as { attributes: Attributes } | undefined;
    const uses = Math.max(1, ...Object.values(instancing?.attributes ?? {}).map(countOf));
    file.checkLimit('models', (models += uses * Math.max(size.models, 1)));
    file.checkLimit('triangles', (corners += uses * size.corners) / 3);
    // A node that deforms a mesh gets a copy of its own, and its own matrix for each joint.
    if (!size.isBuilt || skin !== undefined || size.isMorphed) unpack(size.bytes);
    if (skin !== undefined) unpack(BYTES_PER_JOINT * skins[skin].joints.length);
    if (!size.isBuilt) file.account.check((memory += sum(meshes[mesh].primitives.map(memoryOf))), file.name);
    size.isBuilt = true;
  }
}
