// STEP and IGES describe exact curved surfaces, which only a CAD kernel can turn into triangles. The optional package
// occt-import-js is OpenCASCADE compiled to WebAssembly.
import type { Assembly, Mesh, OpenCascade } from 'occt-import-js';
import { InputError } from '../../diagnostics/input-error.js';
import { Color, Matrix3D } from '../../math/index.js';
import type { Model3D } from '../../scene/index.js';
import { type MaterialSpec, satinSpec } from '../material-spec.js';
import { placedGroup, splitIntoModels } from './geometry.js';
import type { ModelFile } from './model-file.js';

/** Triangles stay within this share of the model's size of the true surface, and turn by at most this many radians. */
const TESSELLATION = { linearUnit: 'millimeter', linearDeflection: 0.001, angularDeflection: 0.3 };

/** Starts a kernel for one file, so that its memory is freed afterwards and a crash cannot affect the next file. */
async function startKernel(file: ModelFile): Promise<OpenCascade> {
  const { default: start } = await import('occt-import-js').catch((error: unknown) => {
    if (!String((error as { code?: string }).code).includes('MODULE_NOT_FOUND')) throw error;
    throw new InputError(`reading ${file.name} needs the package occt-import-js`, {
      wayOut: 'Install it beside viewport3d: npm install occt-import-js',
    });
  });
  // The build for browsers has an empty module in the package's place.
  if (typeof start !== 'function') {
    throw new InputError(
      `${file.name} is a CAD file, which only Node can read, with the package occt-import-js`,
      {
        wayOut: 'Convert it for the page: viewport3d convert part.step -o part.3mf',
      },
    );
  }
  return start({ print: () => undefined, printErr: () => undefined });
}

/** Reads STEP or IGES, in millimetres. Each assembly and part becomes a group of its name. */
export async function read(file: ModelFile): Promise<Model3D> {
  const start = file.characters(0, 1024);
  // A page has no CAD kernel, so the playground's server sends it a CAD file's triangles as 3MF.
  if (/^PK\cC\cD.{26}\[Content_Types]/s.test(start)) return (await import('./3mf/3mf.js')).read(file);
  const isStep = start.includes('ISO-10303-21');
  if (isStep ? start.includes("'IFC") : !/^.{72}S/m.test(start))
    throw file.error('it does not start as STEP or IGES does');
  const end = file.characters(Math.max(file.parts.length - 1024, 0), file.parts.length);
  if (!isStep && !/^.{72}T/m.test(end)) throw file.error('it is cut short');
  const kernel = await startKernel(file);
  let result;
  try {
    result = kernel[isStep ? 'ReadStepFile' : 'ReadIgesFile'](file.bytes, TESSELLATION);
  } catch {
    // The kernel throws a bare pointer, or traps.
  }
  if (!result?.success) throw file.error('it is damaged or cut short, or too large for OpenCASCADE');

  const specs = new Map<string, MaterialSpec>();
  const specOf = (rgb: readonly number[] | null | undefined): MaterialSpec | undefined => {
    if (!rgb) return undefined;
    // OpenCASCADE gives colours in linear light.
    const spec = specs.get(String(rgb)) ?? satinSpec(Color.fromScRgb(1, rgb[0], rgb[1], rgb[2]));
    specs.set(String(rgb), spec);
    return spec;
  };
  const modelsOf = ({ attributes, index, color, brep_faces: faces, name }: Mesh): Model3D => {
    const bySurface = new Array<MaterialSpec | undefined>(index.array.length / 3).fill(specOf(color));
    for (const face of faces) {
      if (face.last < face.first) file.leaveOut('surfaces that OpenCASCADE cannot cut into triangles');
      if (face.color) bySurface.fill(specOf(face.color), face.first, face.last + 1);
    }
    const vertices = {
      positions: new Float64Array(attributes.position.array),
      normals: attributes.normal && new Float64Array(attributes.normal.array),
      indices: new Uint32Array(index.array),
    };
    return placedGroup(
      splitIntoModels(file, vertices, { specOf: (at) => bySurface[at] }),
      Matrix3D.identity,
      name,
    );
  };
  const { root, meshes } = result;
  const groupOf = (node: Assembly): Model3D =>
    placedGroup(
      [...node.meshes.map((at) => modelsOf(meshes[at])), ...node.children.map(groupOf)],
      Matrix3D.identity,
      node.name,
    );
  return groupOf(root);
}
