// The table of model formats. A new format that can be read needs a reader in read/ and a row here.
import type { Model3D } from '../scene/index.js';
import type { ModelFile } from './read/model-file.js';

/** A unit of length, as 3MF spells it. */
export type Unit = 'meter' | 'millimeter';

interface FormatRow {
  /** The axis that points up by the format's convention. */
  readonly up: 'y' | 'z';
  /** The unit of the scene's coordinates, for a format that has one. */
  readonly unit?: Unit;
  /** The bytes of memory that reading takes for each byte of the file, besides those of the meshes. */
  readonly growth: number;
  readonly load: () => Promise<{ readonly read: (file: ModelFile) => Model3D | Promise<Model3D> }>;
}

const COLLADA = {
  up: 'y',
  unit: 'meter',
  growth: 5,
  load: () => import('./read/collada/collada.js'),
} as const;
const CAD = { up: 'z', unit: 'millimeter', growth: 30, load: () => import('./read/cad.js') } as const;

// Only glTF, STEP and IGES are read by libraries. The loaders of three.js cannot be held to the limits, carry on past
// damage, and fail on ordinary FBX and COLLADA files, such as those with triangle strips or empty elements. They also
// load all of three.js, which takes longer than a small picture does. assimpjs takes many seconds over a rigged FBX.
const READERS = {
  glb: { up: 'y', unit: 'meter', growth: 2, load: () => import('./read/gltf/gltf.js') },
  gltf: { up: 'y', unit: 'meter', growth: 3, load: () => import('./read/gltf/gltf.js') },
  obj: { up: 'y', growth: 4, load: () => import('./read/obj.js') },
  stl: { up: 'z', growth: 0, load: () => import('./read/stl.js') },
  ply: { up: 'y', growth: 4, load: () => import('./read/ply.js') },
  '3ds': { up: 'z', growth: 4, load: () => import('./read/3ds/3ds.js') },
  '3mf': { up: 'z', unit: 'millimeter', growth: 1, load: () => import('./read/3mf/3mf.js') },
  fbx: { up: 'y', unit: 'meter', growth: 4, load: () => import('./read/fbx/fbx.js') },
  dae: COLLADA,
  zae: COLLADA,
  step: CAD,
  stp: CAD,
  iges: CAD,
  igs: CAD,
} as const;

/** A format that can be read, named by its extension. */
export type ModelFormat = keyof typeof READERS;
/** The formats that can be read. */
export const MODEL_FORMATS = Object.keys(READERS) as readonly ModelFormat[];

/** The formats that can be written. */
export const WRITTEN_FORMATS = ['glb', 'gltf', 'obj', 'stl', '3mf', 'xaml'] as const;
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

/** Whether a file's extension is STEP's or IGES's. */
export function isCadFile(file: string): boolean {
  const format = modelFormatOf(file);
  return format !== undefined && formatRow(format) === CAD;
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
