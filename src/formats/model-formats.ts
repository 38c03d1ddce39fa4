// The table of model formats. A new format that can be read needs a reader in read/ and a row here.
import type { Model3D } from '../scene/index.js';
import type { ModelFile } from './read/model-file.js';

interface FormatRow {
  /** The axis that points up by the format's convention. */
  readonly up: 'y' | 'z';
  readonly load: () => Promise<{ readonly read: (file: ModelFile) => Model3D | Promise<Model3D> }>;
}

// Only glTF is read by a library. The loaders of three.js load all of three.js, which takes longer than a small
// picture does, need a DOM for textures, and carry on past damage. assimpjs starts more slowly still.
const READERS = {
  glb: { up: 'y', load: () => import('./read/gltf/gltf.js') },
  gltf: { up: 'y', load: () => import('./read/gltf/gltf.js') },
  obj: { up: 'y', load: () => import('./read/obj.js') },
  stl: { up: 'z', load: () => import('./read/stl.js') },
  ply: { up: 'y', load: () => import('./read/ply.js') },
  '3ds': { up: 'z', load: () => import('./read/3ds/3ds.js') },
} as const;

/** A format that can be read, named by its extension. */
export type ModelFormat = keyof typeof READERS;
/** The formats that can be read. */
export const MODEL_FORMATS = Object.keys(READERS) as readonly ModelFormat[];

/** The formats that can be written. */
export const WRITTEN_FORMATS = ['glb', 'gltf', 'obj', 'stl', 'xaml'] as const;
/** A format that can be written. */
export type WrittenFormat = (typeof WRITTEN_FORMATS)[number];

/** A format's row of the table. */
export function formatRow(format: ModelFormat): FormatRow {
  return READERS[format];
}

/** The format that a file's extension names, or undefined if the extension is not a model file's. */
export function modelFormatOf(file: string): ModelFormat | undefined {
  return MODEL_FORMATS.find((format) => file.toLowerCase().endsWith(`.${format}`));
}

/**
 * The start of the companions' names. MTL files and URIs have no safe way to write some characters, so those are
 * replaced. A hash of the name is then added, so that `part 1.obj` and `part_1.obj` have different companions.
 */
export function companionStem(name: string, format: string): string {
  const stem = name.replace(new RegExp(`\\.${format}$`, 'i'), '');
  const safe = stem.replace(/[^\p{L}\p{M}\p{N}_.-]+|^-/gu, '_');
  if (safe === stem) return stem;
  const hash = new TextEncoder()
    .encode(stem)
    .reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return `${safe}-${(hash >>> 0).toString(16).padStart(8, '0')}`;
}
