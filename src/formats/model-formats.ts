export const MODEL_FORMATS = ['glb', 'gltf', 'obj', 'stl', 'ply', '3ds'] as const;
/** A format that can be read. */
export type ModelFormat = (typeof MODEL_FORMATS)[number];

export const WRITTEN_FORMATS = ['glb', 'gltf', 'obj', 'stl', 'xaml'] as const;
/** A format that can be written. */
export type WrittenFormat = (typeof WRITTEN_FORMATS)[number];

/** By the name's extension. Undefined if it is not a model file's. */
export function modelFormatOf(file: string): ModelFormat | undefined {
  return MODEL_FORMATS.find((format) => file.toLowerCase().endsWith(`.${format}`));
}
