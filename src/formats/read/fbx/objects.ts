// The objects of an FBX file: models, geometries, materials and textures, which a list of connections joins into a graph.
import type { ModelFile } from '../model-file.js';
import { FbxRecord } from './records.js';

/** A property record's values start with its name, two type names and its flags. */
const FIRST_PROPERTY_VALUE = 4;

/** A record with properties. Its kind's template in the file's Definitions supplies those that it does not set. */
export class FbxObject {
  /** The objects that are connected to this one, in order, each with the property that it feeds, if any. */
  readonly inputs: { readonly object: FbxObject; readonly property: string }[] = [];
  private readonly properties: ReadonlyMap<string, FbxRecord>;

  constructor(
    readonly record: FbxRecord,
    private readonly template?: FbxObject,
  ) {
    this.properties = new Map(
      record.child('Properties70')?.children.map((property) => [property.text(), property]),
    );
  }

  /** Model, Geometry, Material, Texture and so on. */
  get kind(): string {
    return this.record.name;
  }

  /** A finer kind, such as Mesh, Camera or LimbNode for a model. */
  get subtype(): string {
    return this.record.text(2);
  }

  /** The name, without the kind that a binary file puts after it and a text file before it. */
  get name(): string {
    const name = this.record.text(1);
    return name.includes('\0') ? name.slice(0, name.indexOf('\0')) : name.replace(/^\w*::/, '');
  }

  /** Whether the object sets a property itself. */
  sets(name: string): boolean {
    return this.properties.has(name);
  }

  text(name: string): string {
    return this.property(name)?.text(FIRST_PROPERTY_VALUE) ?? '';
  }

  number(name: string, absent = 0): number {
    return this.triple(name, absent)[0];
  }

  /** A vector or a colour. Each part that is missing is `absent`. */
  triple(name: string, absent = 0): [number, number, number] {
    const part = (index: number): number => {
      const number = Number.parseFloat(this.property(name)?.text(FIRST_PROPERTY_VALUE + index) ?? '');
      return Number.isFinite(number) ? number : absent;
    };
    return [part(0), part(1), part(2)];
  }

  /** The connected objects of one kind. */
  inputsOf(kind: string): FbxObject[] {
    return this.inputs.map(({ object }) => object).filter((object) => object.kind === kind);
  }

  private property(name: string): FbxRecord | undefined {
    return this.properties.get(name) ?? this.template?.property(name);
  }
}

/** The file's objects, and the root of its scene, to which the top models are connected. */
export function connectObjects(tree: FbxRecord, file: ModelFile): { root: FbxObject; objects: FbxObject[] } {
  const version = Number(tree.child('FBXHeaderExtension')?.child('FBXVersion')?.text());
  if (version < 7000)
    throw file.error(
      `its version, ${version / 1000}, is older than 7`,
      undefined,
      'Export it as FBX 2011 or later.',
    );
  const [records, connections] = [tree.child('Objects'), tree.child('Connections')];
  if (!records || !connections)
    throw file.error('it is cut short, or is not FBX: it lacks Objects or Connections');
  const templates = new Map<string, FbxObject>();
  for (const type of tree.child('Definitions')?.all('ObjectType') ?? [])
    templates.set(type.text(), new FbxObject(type.child('PropertyTemplate') ?? type));
  const objects = records.children.map((record) => new FbxObject(record, templates.get(record.name)));
  const root = new FbxObject(new FbxRecord('Root'));
  const byId = new Map(objects.map((object) => [object.record.text(), object])).set('0', root);
  for (const connection of connections.children) {
    const object = byId.get(connection.text(1));
    if (object) byId.get(connection.text(2))?.inputs.push({ object, property: connection.text(3) });
  }
  return { root, objects };
}
