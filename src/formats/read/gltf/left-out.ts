import type { GLTF } from '@gltf-transform/core';
import { quote } from '../../../diagnostics/input-error.js';
import { MATERIAL_PARTS, UNDRAWN_PARTS } from '../../gltf-materials.js';
import type { ModelFile } from '../model-file.js';

/** Extensions that are read, or that hold nothing of the scene. */
const HANDLED_EXTENSIONS = new Set([
  ...[...MATERIAL_PARTS, ...UNDRAWN_PARTS].flatMap(({ extension }) => extension?.[0] ?? []),
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_mesh_primitive_restart',
  'KHR_mesh_quantization',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
  'KHR_xmp_json_ld',
]);

const HANDLED_ATTRIBUTES = /^(POSITION|NORMAL|TANGENT|COLOR_0|(TEXCOORD|JOINTS|WEIGHTS)_\d+)$/;
const MORPHED_ATTRIBUTES = /^(POSITION|NORMAL|TANGENT)$/;

/** Reports what the JSON shows that a file has and the scene will lack. */
export function reportLeftOut(
  { meshes = [], scenes = [], extensionsUsed = [] }: GLTF.IGLTF,
  file: ModelFile,
): void {
  if (scenes.length > 1) file.leaveOut('scenes other than the default one');
  for (const { attributes, targets = [] } of meshes.flatMap((mesh) => mesh.primitives)) {
    for (const name of Object.keys(attributes))
      if (!HANDLED_ATTRIBUTES.test(name)) file.leaveOut('vertex attributes', quote(name));
    for (const name of targets.flatMap(Object.keys))
      if (!MORPHED_ATTRIBUTES.test(name)) file.leaveOut('morphed attributes', quote(name));
  }
  for (const name of extensionsUsed)
    if (!HANDLED_EXTENSIONS.has(name)) file.leaveOut('extensions', quote(name));
}

/** Lists the data that does not affect a picture and is not kept. Only `convert` reports this data. */
export function droppedMetadataOf(json: GLTF.IGLTF): string[] {
  const { meshes = [], images = [] } = json;
  const owners = [
    json,
    ...(Object.values(json) as unknown[]),
    ...meshes.map((mesh) => mesh.primitives),
  ].flat() as ({
    extras?: unknown;
  } | null)[];
  // The names of morph targets are extras too, and are kept.
  const hasExtras = owners.some((owner) =>
    Object.keys(owner?.extras ?? {}).some((key) => key !== 'targetNames'),
  );
  return [
    ...(hasExtras ? ['custom properties (extras)'] : []),
    ...(meshes.some(({ name }) => name) ? ['the names of meshes'] : []),
    ...(images.some(({ name }) => name) ? ['the names of images'] : []),
  ];
}
