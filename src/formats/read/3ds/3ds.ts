import { quote } from '../../../diagnostics/input-error.js';
import { groupsOf } from '../../../math/groups.js';
import { Matrix3D } from '../../../math/index.js';
import { type Model3D, Model3DGroup } from '../../../scene/index.js';
import type { MaterialSpec } from '../../material-spec.js';
import { placedGroup, splitIntoModels } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { twinTriangles } from '../twin-faces.js';
import { Chunk, HEADER, ID } from './chunks.js';
import { specOf } from './materials.js';
import { type Instance, instancesIn } from './nodes.js';

/** Gives a material by its name. */
type MaterialSource = (name: string) => Promise<MaterialSpec | undefined>;

/** The chunks that describe what surrounds the scene: background images, colours and fog. */
const ENVIRONMENT = [0x1101, 0x1201, 0x1301, 0x2201, 0x2301, 0x2303];

/** Reads Autodesk 3DS. Each object becomes a group of its name. */
export async function read(file: ModelFile): Promise<Model3D> {
  if (file.characters(0, 2) !== 'MM') throw file.error('it does not begin as a 3DS file does');
  if (file.bytes.length < HEADER || file.view.getUint32(2, true) > file.bytes.length)
    throw file.error('it is cut short');
  const main = new Chunk(file, ID.main, HEADER, file.view.getUint32(2, true));
  const editor = main.first(ID.editor);
  if (ENVIRONMENT.some((id) => editor?.first(id))) file.leaveOut('the background and fog');
  const instances = instancesIn(main.first(ID.keyframer), file);
  const materials = materialsIn(editor, file);
  const objects = editor?.all(ID.object).map((object) => ({ object, name: object.text() })) ?? [];
  const namesakes = groupsOf(objects, ({ name }) => name).filter(({ length }) => length > 1);
  // Exporters cut names short, and a node cannot say which of several objects with one name it means.
  for (const [{ name }] of namesakes) instances.delete(name);

  const groups: Model3D[] = [];
  for (const { object, name } of objects) {
    const mesh = object.first(ID.mesh);
    if (object.first(ID.light)) file.leaveOut('lights');
    if (object.first(ID.camera)) file.leaveOut('cameras');
    if (!mesh) continue;
    if (object.first(ID.hidden)) file.leaveOut('hidden objects', quote(name));
    else groups.push(placed(await modelsOf(mesh, name, materials, file), name, mesh, instances.get(name)));
  }
  return new Model3DGroup(groups);
}

function materialsIn(editor: Chunk | undefined, file: ModelFile): MaterialSource {
  const chunks = new Map(editor?.all(ID.material).map((chunk) => [chunk.first(ID.name)?.text(), chunk]));
  const specs = new Map<string, MaterialSpec>();
  return async (name) => {
    const chunk = chunks.get(name);
    if (!chunk) file.leaveOut('materials that the file does not define', quote(name));
    else if (!specs.has(name)) specs.set(name, await specOf(chunk, name, file));
    return specs.get(name);
  };
}

/**
 * Vertices are stored in the scene's space, and the mesh's matrix says how they were moved there. Each instance
 * undoes that matrix and applies its own. A matrix that mirrors leaves the mesh's own X axis reversed.
 */
function placed(models: Model3D[], name: string, mesh: Chunk, instances: readonly Instance[] = []): Model3D {
  const m = mesh.first(ID.meshMatrix)?.floats(12);
  const stored = m
    ? Matrix3D.from([
        ...m.subarray(0, 3),
        0,
        ...m.subarray(3, 6),
        0,
        ...m.subarray(6, 9),
        0,
        ...m.subarray(9),
        1,
      ])
    : Matrix3D.identity;
  const toOwnSpace = stored.inverse?.scale([Math.sign(stored.determinant), 1, 1]);
  if (!toOwnSpace || instances.length === 0) return placedGroup(models, Matrix3D.identity, name);
  if (instances.length === 1) {
    // The stored pose is kept if only rounding differs, or if it is the frame at which an animation was saved.
    const matrix = toOwnSpace.append(instances[0].matrix);
    const isStill = matrix.elements.every((part, i) => Math.abs(part - Matrix3D.identity.elements[i]) < 1e-5);
    return placedGroup(models, isStill || instances[0].isAnimated ? Matrix3D.identity : matrix, name);
  }
  const uses = instances.map((each) => placedGroup(models, toOwnSpace.append(each.matrix), each.name));
  return placedGroup(uses, Matrix3D.identity, name);
}

async function modelsOf(
  mesh: Chunk,
  name: string,
  materials: MaterialSource,
  file: ModelFile,
): Promise<Model3D[]> {
  const [vertices, coordinates, faces] = [ID.vertices, ID.coordinates, ID.faces].map((id) => mesh.first(id));
  if (!vertices || !faces) return [];
  const positions = vertices.floats(3 * vertices.short());
  const uvs = coordinates?.floats(2 * coordinates.short());
  for (let at = 1; uvs && at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];
  const checked = (numbers: Uint32Array, count: number, kind: string): Uint32Array => {
    const wrong = numbers.find((index) => index >= count);
    if (wrong === undefined) return numbers;
    throw file.error(`the object ${quote(name)} has no ${kind} ${wrong}: it has ${count}, counted from 0`);
  };
  // Each face has three vertex numbers and then a word of flags.
  const indices = checked(faces.shorts(faces.short(), 4, 3), positions.length / 3, 'vertex');
  const specs = new Array<MaterialSpec | undefined>(indices.length / 3).fill(undefined);
  for (const list of faces.all(ID.faceMaterial)) {
    const material = list.text();
    const numbers = checked(list.shorts(list.short()), specs.length, 'face');
    const spec = numbers.length ? await materials(material) : undefined;
    for (const face of numbers) specs[face] = spec;
  }
  // Exporters that know nothing of smoothing groups write none, or zeros.
  const groups = faces.first(ID.smoothingGroups)?.longs(specs.length);
  return splitIntoModels(
    file,
    {
      positions,
      textureCoordinates: uvs && uvs.length / 2 >= positions.length / 3 ? uvs : undefined,
      indices,
      joins: groups?.some(Boolean) ? (first, second) => (groups[first] & groups[second]) !== 0 : undefined,
    },
    { specOf: (face) => specs[face], hasTwin: twinTriangles(positions, indices) },
  );
}
