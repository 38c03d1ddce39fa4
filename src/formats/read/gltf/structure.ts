import { Accessor, type GLTF } from '@gltf-transform/core';
import type { ModelFile } from '../model-file.js';

/** Checks what glTF-Transform takes on trust: that counts fit their bytes, and that nodes form trees. */
export function checkStructure(json: GLTF.IGLTF, file: ModelFile): void {
  const { buffers = [], bufferViews = [], accessors = [], nodes = [], meshes = [], scenes = [] } = json;
  const item = <Item>(list: readonly Item[], index: number, kind: string): Item => {
    if (index in list) return list[index];
    throw file.error(`there is no ${kind} ${index}: it has ${list.length}, counted from 0`);
  };
  const checkUnpacked = (bytes: number): void => file.checkLimit('fileBytes', bytes / 2);

  let unpacked = 0;
  for (const [index, { buffer, byteOffset = 0, byteLength, extensions }] of bufferViews.entries()) {
    if (!(byteOffset >= 0 && byteOffset + byteLength <= item(buffers, buffer, 'buffer').byteLength))
      throw file.error(`buffer view ${index} reaches past the end of its buffer`);
    const packed = extensions?.EXT_meshopt_compression as { count: number; byteStride: number } | undefined;
    if (packed) checkUnpacked((unpacked += packed.count * packed.byteStride));
  }
  // Many accessors may cover the same bytes, or none, and each gets an array of its own.
  unpacked = 0;
  for (const [
    index,
    { bufferView, byteOffset = 0, count, type, componentType, sparse },
  ] of accessors.entries()) {
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const view = bufferView === undefined ? undefined : item(bufferViews, bufferView, 'buffer view');
    const fits = !view || byteOffset + (view.byteStride ?? size) * (count - 1) + size <= view.byteLength;
    if (!(fits && count >= (sparse?.count ?? 0)))
      throw file.error(`accessor ${index} counts ${count} items, more than its bytes can hold`);
    checkUnpacked((unpacked += count * size));
  }
  for (const { attributes, indices, material } of meshes.flatMap((mesh) => mesh.primitives)) {
    for (const index of Object.values(attributes).concat(indices ?? [])) item(accessors, index, 'accessor');
    if (material !== undefined) item(json.materials ?? [], material, 'material');
  }

  const parents = new Map<number, number>();
  for (const [index, { mesh, children = [] }] of nodes.entries()) {
    if (mesh !== undefined) item(meshes, mesh, 'mesh');
    for (const child of children) {
      item(nodes, child, 'node');
      if (parents.has(child)) throw file.error(`node ${child} has two parents`);
      parents.set(child, index);
    }
  }
  for (const root of scenes.flatMap((scene: Partial<GLTF.IScene>) => scene.nodes ?? []))
    item(nodes, root, 'node');
  let level = [...nodes.keys()].filter((index) => !parents.has(index));
  let reached = 0;
  for (let depth = 1; level.length > 0; depth++) {
    file.checkLimit('elementDepth', depth);
    reached += level.length;
    level = level.flatMap((index) => nodes[index].children ?? []);
  }
  if (reached < nodes.length) throw file.error('a node is among its own descendants');
}
