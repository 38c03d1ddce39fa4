import { Matrix3D } from '../../../math/index.js';
import type { MeshGeometry3D, Model3D } from '../../../scene/index.js';
import { type MaterialSpec, satinSpec, WHITE } from '../../material-spec.js';
import { Archive } from '../archive.js';
import { geometryOf, placedGroup, splitIntoModels } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { polygonModels } from '../polygon-mesh.js';
import { triangulate } from '../polygons.js';
import { readXmlTree, type XmlElement } from '../xml-tree.js';
import { applyPaint } from './painting.js';
import { type MeshData, ModelPart } from './part.js';
import { PropertyGroups } from './properties.js';
import { type ObjectSettings, readSlicerProject, type SlicerProject } from './slicer-project.js';

/** The elements of extensions that are not read. */
const UNREAD = new Map([
  ['beamlattice', 'beam lattices'],
  ['slicestack', 'slices'],
  ['displacementmesh', 'displacement maps'],
  ['booleanshape', 'boolean operations'],
  ['levelset', 'volumetric shapes'],
]);

/** The filament of a triangle that belongs to a modifier, and so is not drawn. */
const NOT_PRINTED = -1;

/** Reads a 3MF package, in millimetres. Each build item and component becomes a group with its object's name. */
export async function read(file: ModelFile): Promise<Model3D> {
  const archive = await Archive.open(file);
  const links = archive.find('_rels/.rels');
  const start =
    links &&
    readXmlTree(file, await archive.read(links), links).children.find((link) =>
      link.get('Type')?.endsWith('/3dmodel'),
    );
  const path = (start ? start.get('Target') : undefined) ?? '3D/3dmodel.model';
  return new Build(file, archive, await readSlicerProject(archive, file)).read(path);
}

/** 3MF's matrices have WPF's layout, without the last column. */
function transformOf(element: XmlElement): Matrix3D {
  const m = [...element.numbers('transform')];
  if (m.length === 0) return Matrix3D.identity;
  if (m.length !== 12) throw element.error(`a transform has 12 numbers, but this has ${m.length}`);
  return new Matrix3D(...[0, 3, 6, 9].flatMap((at) => [...m.slice(at, at + 3), at === 9 ? 1 : 0]));
}

/** A model part with its property groups. */
interface LoadedPart {
  readonly part: ModelPart;
  readonly groups: PropertyGroups;
  readonly isRoot: boolean;
}

/** Turns the root part's build into models. An object that is used many times is made once for each filament. */
class Build {
  private readonly parts = new Map<string, LoadedPart>();
  private readonly made = new Map<XmlElement, Map<number, Model3D[]>>();
  /** The objects whose components are being read. */
  private readonly open = new Set<XmlElement>();
  private readonly underVertexColors = satinSpec(WHITE);

  constructor(
    private readonly file: ModelFile,
    private readonly archive: Archive,
    private readonly project: SlicerProject,
  ) {}

  async read(path: string): Promise<Model3D> {
    const root = await this.load(path);
    const items: Model3D[] = [];
    for (const item of root.part.root.child('build')?.all('item') ?? [])
      items.push(await this.place(item, root, 1));
    const scale = root.part.millimetresPerUnit;
    return placedGroup(items, Matrix3D.identity.scale([scale, scale, scale]));
  }

  private async load(path: string): Promise<LoadedPart> {
    const { archive, file, parts } = this;
    const key = archive.find(path) ?? path;
    let loaded = parts.get(key);
    if (!loaded) {
      const part = new ModelPart(file, key, await archive.read(key));
      for (const [name, what] of UNREAD) if (part.root.descendants(name).length > 0) file.leaveOut(what);
      parts.set(
        key,
        (loaded = { part, groups: new PropertyGroups(part, archive, file), isRoot: parts.size === 0 }),
      );
    }
    return loaded;
  }

  /** The group for a build item or a component, which names an object in its own part or in another. */
  private async place(use: XmlElement, from: LoadedPart, filament: number, name?: string): Promise<Model3D> {
    const path = use.get('path');
    const home = path ? await this.load(path) : from;
    const id = use.number('objectid');
    const object = home.part.resource(id, use);
    if (this.open.has(object)) throw use.error(`the object ${id} contains itself`);
    const settings = home.isRoot ? this.project.objects.get(id) : undefined;
    const byFilament = this.made.get(object) ?? new Map<number, Model3D[]>();
    let models = byFilament.get(filament);
    if (!models) {
      this.file.checkLimit('elementDepth', this.open.add(object).size);
      // The await lets the call stack unwind, however deep the components are nested.
      await Promise.resolve();
      models = await this.modelsOf(object, home, settings?.filament ? settings.filament : filament, settings);
      this.open.delete(object);
      this.made.set(object, byFilament.set(filament, models));
    }
    return placedGroup(models, transformOf(use), name ?? settings?.name ?? object.get('name'));
  }

  private async modelsOf(
    object: XmlElement,
    home: LoadedPart,
    filament: number,
    settings?: ObjectSettings,
  ): Promise<Model3D[]> {
    const mesh = home.part.meshes.get(object);
    if (mesh) {
      const filaments = new Float64Array(mesh.triangleCount).fill(filament);
      for (const { first, last, isPrinted, filament: own } of settings?.volumes ?? [])
        filaments.fill(isPrinted ? own || filament : NOT_PRINTED, first, last + 1);
      if (mesh.paint.size > 0 && this.project.filaments.length > 0)
        return this.paintedModels(mesh, filaments);
      if (mesh.paint.size > 0) this.file.leaveOut('painted colours, since the file lists no filaments');
      return this.meshModels(mesh, filaments, object, home.groups);
    }
    const models: Model3D[] = [];
    const uses = new Map<number, number>();
    const base = object.child('booleanshape');
    for (const component of base ? [base] : (object.child('components')?.all('component') ?? [])) {
      const id = component.number('objectid');
      const part = settings?.parts.get(id)?.at(uses.get(id) ?? 0);
      uses.set(id, (uses.get(id) ?? 0) + 1);
      if (part?.isPrinted !== false)
        models.push(await this.place(component, home, part?.filament ? part.filament : filament, part?.name));
    }
    return models;
  }

  /** As in a slicer, a number that is past the list of filaments means the first filament. */
  private filamentSpec(number: number): MaterialSpec | undefined {
    const { filaments } = this.project;
    if (filaments.length > 0 && number > filaments.length)
      this.file.leaveOut('the colours of filaments that the project does not list');
    return filaments[number - 1] ?? filaments[0];
  }

  private paintedModels(mesh: MeshData, unpainted: Float64Array): Model3D[] {
    const { file } = this;
    const positions = mesh.positions.numbers;
    const { indices } = triangulate(positions, mesh.faces.numbers, file);
    const whole = geometryOf({ positions, indices }, true) as MeshGeometry3D;
    const { vertices, filaments, sources } = applyPaint(whole, mesh.paint, file);
    file.countMesh(2 * vertices.positions.byteLength + 4 * sources.numbers.byteLength);
    const kept = new Uint32Array(sources.length)
      .map((_, piece) => piece)
      .filter((piece) => unpainted[sources.get(piece)] !== NOT_PRINTED);
    const corners = vertices.indices?.filter(
      (_, at) => unpainted[sources.get(Math.floor(at / 3))] !== NOT_PRINTED,
    );
    const specOf = (at: number) =>
      this.filamentSpec(filaments.get(kept[at]) || unpainted[sources.get(kept[at])]);
    return splitIntoModels(file, { ...vertices, indices: corners }, { specOf });
  }

  private async meshModels(
    mesh: MeshData,
    filaments: Float64Array,
    object: XmlElement,
    groups: PropertyGroups,
  ): Promise<Model3D[]> {
    const printed = (numbers: Float64Array): Float64Array =>
      filaments.includes(NOT_PRINTED)
        ? numbers.filter((_, at) => filaments[at >> 2] !== NOT_PRINTED)
        : numbers;
    const [faces, properties] = [printed(mesh.faces.numbers), printed(mesh.properties.numbers)];
    const specs = Array.from(
      filaments.filter((number) => number !== NOT_PRINTED),
      (number) => this.filamentSpec(number),
    );
    let colors: Float64Array | undefined;
    let textureCoordinates: Float64Array | undefined;
    for (let triangle = 0, lastGroup = -1; triangle < specs.length; triangle++) {
      const group = properties[4 * triangle];
      if (group < 0) continue;
      if (group !== lastGroup) await groups.read((lastGroup = group), object);
      const corners = [1, 2, 3].map((corner) =>
        groups.item(group, properties[4 * triangle + corner], object),
      );
      const { spec, color: first } = corners[0];
      const isShaded = first && (!spec || corners.some((corner) => corner !== corners[0]));
      specs[triangle] = isShaded ? this.underVertexColors : spec;
      for (const [corner, { uv, color = first }] of corners.entries()) {
        const at = 3 * triangle + corner;
        if (uv) (textureCoordinates ??= new Float64Array(6 * specs.length)).set(uv, 2 * at);
        if (isShaded && color)
          (colors ??= new Float64Array(12 * specs.length).fill(1)).set(
            [color.scR, color.scG, color.scB],
            4 * at + 1,
          );
      }
    }
    return polygonModels(this.file, {
      positions: mesh.positions.numbers,
      faces,
      specs,
      colors,
      textureCoordinates,
    });
  }
}
