import type { GLTF } from '@gltf-transform/core';
import { quote } from '../../../diagnostics/input-error.js';
import type { ModelFile } from '../model-file.js';
import { itemSizeOf, unpackedBytes } from './size.js';

/** A vertex names its joints in 16 bits. */
const MAX_JOINTS = 65536;

/** Checks what glTF-Transform takes on trust: that counts fit their bytes, and that nodes form trees. */
export function checkStructure(json: GLTF.IGLTF, file: ModelFile): void {
  const { buffers = [], bufferViews = [], accessors = [], nodes = [], meshes = [], scenes = [] } = json;
  const { skins = [], animations = [], cameras = [] } = json;
  const item = <Item>(list: readonly Item[], index: number, kind: string): Item => {
    if (Number.isInteger(index) && index in list) return list[index];
    throw file.error(`there is no ${kind} ${quote(index)}: it has ${list.length}, counted from 0`);
  };

  const [unpackView, unpackAccessor] = [unpackedBytes(file), unpackedBytes(file)];
  for (const [index, { buffer, byteOffset = 0, byteLength, extensions }] of bufferViews.entries()) {
    if (!(byteOffset >= 0 && byteOffset + byteLength <= item(buffers, buffer, 'buffer').byteLength))
      throw file.error(`buffer view ${index} reaches past the end of its buffer`);
    const packed = extensions?.EXT_meshopt_compression as { count: number; byteStride: number } | undefined;
    if (packed) unpackView(packed.count * packed.byteStride);
  }
  // Many accessors may cover the same bytes, or none, and each gets an array of its own.
  for (const [index, accessor] of accessors.entries()) {
    const { bufferView, byteOffset = 0, count, sparse } = accessor;
    if (typeof accessor.type !== 'string' || typeof accessor.componentType !== 'number')
      throw file.error(`accessor ${index} needs a type and a componentType`);
    const size = itemSizeOf(accessor);
    const view = bufferView === undefined ? undefined : item(bufferViews, bufferView, 'buffer view');
    const fits = !view || byteOffset + (view.byteStride ?? size) * (count - 1) + size <= view.byteLength;
    if (!(fits && count >= (sparse?.count ?? 0)))
      throw file.error(`accessor ${index} counts ${quote(count)} items, more than its bytes can hold`);
    unpackAccessor(count * size);
  }
  for (const { attributes, indices, material, targets = [] } of meshes.flatMap((mesh) => mesh.primitives)) {
    for (const index of [attributes, ...targets].flatMap(Object.values<number>).concat(indices ?? []))
      item(accessors, index, 'accessor');
    if (material !== undefined) item(json.materials ?? [], material, 'material');
  }

  for (const { joints, inverseBindMatrices } of skins) {
    if (!(joints.length > 0 && joints.length <= MAX_JOINTS))
      throw file.error(`a skin has ${quote(joints.length)} joints, and must have from 1 to ${MAX_JOINTS}`);
    for (const joint of joints) item(nodes, joint, 'node');
    if (inverseBindMatrices !== undefined) item(accessors, inverseBindMatrices, 'accessor');
  }
  for (const { channels, samplers } of animations) {
    for (const { sampler, target } of channels) {
      const { input, output } = item(samplers, sampler, 'animation sampler');
      for (const index of [input, output]) item(accessors, index, 'accessor');
      if (target.node !== undefined) item(nodes, target.node, 'node');
    }
  }
  for (const [index, { type, perspective, orthographic }] of cameras.entries()) {
    const [size, near, far = Infinity] =
      type === 'perspective'
        ? [perspective?.yfov, perspective?.znear, perspective?.zfar]
        : [orthographic?.ymag, orthographic?.znear, orthographic?.zfar];
    if (![size, near, far].every((value) => typeof value === 'number'))
      throw file.error(`camera ${index} needs numbers for the size of its view and for its clipping planes`);
  }

  for (const { name } of [nodes, json.materials ?? [], skins, animations, cameras].flat())
    if (name && typeof name !== 'string') throw file.error(`${quote(name)} cannot be a name`);

  const parents = new Map<number, number>();
  for (const [index, { mesh, skin, camera, children = [] }] of nodes.entries()) {
    if (skin !== undefined) item(skins, skin, 'skin');
    if (camera !== undefined) item(cameras, camera, 'camera');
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
