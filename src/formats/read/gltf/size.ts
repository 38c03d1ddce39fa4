import { Accessor, type GLTF } from '@gltf-transform/core';
import { checkFileLimit } from '../../../diagnostics/limits.js';
import type { ModelFile } from '../model-file.js';

/** A primitive costs about what this many bytes of vertices do, however small it is. */
const BYTES_A_PRIMITIVE = 2000;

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

/** Checks the limits before anything is built, counting every use of each shared mesh and accessor. */
export function checkSize({ accessors = [], meshes = [], nodes = [] }: GLTF.IGLTF, file: ModelFile): void {
  const countOf = (index = -1): number => (index in accessors ? accessors[index].count : 0);
  const bytesOf = (index = -1): number => countOf(index) && countOf(index) * itemSizeOf(accessors[index]);
  const bytesIn = (attributes: Attributes): number => sum(Object.values(attributes).map(bytesOf));
  const sizes = meshes.map(({ primitives }) => ({
    isBuilt: false,
    models: primitives.length,
    corners: sum(
      primitives.map(({ indices, attributes }) => Math.max(countOf(indices), countOf(attributes.POSITION))),
    ),
    bytes: sum(
      primitives.map(
        ({ indices, attributes, targets = [] }) =>
          BYTES_A_PRIMITIVE + bytesOf(indices) + sum([attributes, ...targets].map(bytesIn)),
      ),
    ),
  }));
  const unpack = unpackedBytes(file);
  let [models, corners] = [0, 0];
  for (const { mesh, skin, weights, extensions } of nodes) {
    if (mesh === undefined) continue;
    const size = sizes[mesh];
    const instancing = extensions?.EXT_mesh_gpu_instancing as { attributes: Attributes } | undefined;
    const uses = Math.max(1, ...Object.values(instancing?.attributes ?? {}).map(countOf));
    file.checkLimit('models', (models += uses * Math.max(size.models, 1)));
    file.checkLimit('triangles', (corners += uses * size.corners) / 3);
    // A node that poses a mesh gets a copy of its own.
    if (!size.isBuilt || skin !== undefined || weights) unpack(size.bytes);
    size.isBuilt = true;
  }
}
