import type { GLTF } from '@gltf-transform/core';
import { quote } from '../../../diagnostics/input-error.js';
import type { ModelFile } from '../model-file.js';

/** Extensions that are read, that are reported in other words, or that hold nothing of the scene. */
const HANDLED_EXTENSIONS = new Set([
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_mesh_primitive_restart',
  'KHR_mesh_quantization',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
  'KHR_xmp_json_ld',
]);

/** The maps that are drawn. */
const DRAWN_MAPS = new Set(['baseColorTexture', 'diffuseTexture', 'emissiveTexture']);
/** Vertex attributes that are read, or that serve only what is reported in other words. */
const HANDLED_ATTRIBUTES = /^(POSITION|NORMAL|TANGENT|COLOR_0|TEXCOORD_\d+|(JOINTS|WEIGHTS)_[01])$/;

/** Reports what the JSON shows that a file has and the scene will lack. */
export function reportLeftOut(json: GLTF.IGLTF, file: ModelFile): void {
  const { materials = [], meshes = [], scenes = [], extensionsUsed = [] } = json;
  const primitives = meshes.flatMap((mesh) => mesh.primitives);
  if (json.animations?.length) file.leaveOut('animations');
  if (json.skins?.length) file.leaveOut('skins, apart from their rest pose');
  if (primitives.some(({ targets }) => targets?.length))
    file.leaveOut('morph targets, apart from their default weights');
  if (json.cameras?.length) file.leaveOut('cameras');
  if (extensionsUsed.includes('KHR_lights_punctual')) file.leaveOut('lights');
  if (scenes.length > 1) file.leaveOut('scenes other than the default one');
  for (const material of materials) {
    for (const part of [
      material,
      material.pbrMetallicRoughness,
      ...Object.values(material.extensions ?? {}),
    ]) {
      for (const key of Object.keys(part ?? {}))
        if (key.endsWith('Texture') && !DRAWN_MAPS.has(key)) file.leaveOut('material maps', quote(key));
    }
  }
  for (const name of primitives.flatMap(({ attributes }) => Object.keys(attributes)))
    if (!HANDLED_ATTRIBUTES.test(name)) file.leaveOut('vertex attributes', quote(name));
  for (const name of extensionsUsed)
    if (!HANDLED_EXTENSIONS.has(name)) file.leaveOut('extensions', quote(name));
}
