import { quote } from '../../../diagnostics/input-error.js';
import { Matrix3D, Quaternion } from '../../../math/index.js';
import type { Model3D } from '../../../scene/index.js';
import { placedGroup } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { readXmlTree, type XmlElement } from '../xml-tree.js';
import { ColladaDocument } from './document.js';
import { type BoundPrimitive, PRIMITIVES, primitiveModels } from './geometry.js';
import { type ColladaMaterial, readMaterial } from './materials.js';

/** What is not read, by the name of its element. */
const UNREAD = new Map([
  ['channel', 'animations'],
  ['skin', 'skins'],
  ['morph', 'morph targets'],
  ['instance_camera', 'cameras'],
  ['instance_light', 'lights'],
  ['spline', 'splines'],
  ['brep', 'exact surfaces'],
  ['skew', 'skew transforms'],
]);

/** The rotations that turn each other up axis into Y. */
const TO_Y_UP = new Map([
  ['Z_UP', new Matrix3D(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1)],
  ['X_UP', new Matrix3D(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)],
]);

/** Reads COLLADA 1.4 or 1.5, plain or zipped, in metres with Y up. Each node becomes a group of its name. */
export async function read(file: ModelFile): Promise<Model3D> {
  const document =
    file.characters(0, 2) === 'PK' ? await unzipped(file) : new ColladaDocument(file, file.bytes);
  const { root } = document;
  for (const [name, what] of UNREAD) if (root.descendants(name).length > 0) file.leaveOut(what);
  const scenes = root.descendants('visual_scene');
  const scene =
    document.find('visual_scene', root.child('scene')?.child('instance_visual_scene')?.get('url')) ??
    scenes.at(0);
  if (!scene) throw file.error('it has no <visual_scene>');
  if (scenes.length > 1) file.leaveOut('its other scenes');
  const asset = root.child('asset');
  const metres = Math.abs(asset?.child('unit')?.number('meter', 1) ?? 1) || 1;
  const upright = TO_Y_UP.get(asset?.child('up_axis')?.text.trim() ?? '') ?? Matrix3D.identity;
  return placedGroup(await new SceneReader(document, scene).read(), upright.scale([metres, metres, metres]));
}

/** The document in a ZAE archive. Its manifest names the document, and without one the first is taken. */
async function unzipped(file: ModelFile): Promise<ColladaDocument> {
  const archive = await (await import('../archive.js')).Archive.open(file);
  const manifest = archive.find('manifest.xml');
  const named =
    manifest &&
    readXmlTree(file, await archive.read(manifest), manifest)
      .text.trim()
      .replace(/#.*/, '');
  const entry =
    archive.find(named ?? '') ??
    archive.keys.find((key) => key.endsWith('.dae') && !key.startsWith('__macosx'));
  if (!entry) throw file.error('its zip archive has no .dae file');
  return new ColladaDocument(file, await archive.read(entry), { archive, entry });
}

/** COLLADA's matrices act on column vectors, so they are transposed. */
function matrixFrom(numbers: ArrayLike<number>): Matrix3D {
  if (numbers.length < 16) return Matrix3D.identity;
  return new Matrix3D(...Array.from({ length: 16 }, (_, at) => numbers[4 * (at % 4) + (at >> 2)]));
}

/** The matrix of one of a node's transform elements. Any other element gives the identity. */
function stepMatrix(step: XmlElement): Matrix3D {
  const { identity } = Matrix3D;
  const count = new Map([
    ['matrix', 16],
    ['lookat', 9],
    ['rotate', 4],
    ['translate', 3],
    ['scale', 3],
  ]).get(step.name);
  if (!count) return identity;
  const numbers = step.numbers();
  if (numbers.length !== count)
    throw step.error(`<${step.name}> needs ${count} numbers, but has ${numbers.length}`);
  const [x, y, z, angle] = numbers;
  if (step.name === 'matrix') return matrixFrom(numbers);
  if (step.name === 'scale') return identity.scale([x, y, z]);
  if (step.name === 'rotate')
    return Math.hypot(x, y, z) > 0 ? identity.rotate(new Quaternion([x, y, z], angle)) : identity;
  // A lookat aims a camera or a light, so only its position is used.
  return identity.translate([x, y, z]);
}

function localMatrix(node: XmlElement): Matrix3D {
  return node.children.reduce((matrix, step) => matrix.prepend(stepMatrix(step)), Matrix3D.identity);
}

function worldMatrix(node: XmlElement | undefined): Matrix3D {
  return node?.name === 'node' ? localMatrix(node).append(worldMatrix(node.parent)) : Matrix3D.identity;
}

class SceneReader {
  private readonly materials = new Map<XmlElement, ColladaMaterial | undefined>();
  private readonly meshes = new Map<string, Model3D[]>();
  /** Each node's group, if the node has something to draw. Null marks a node that is still being read. */
  private readonly nodes = new Map<XmlElement, Model3D[] | null>();
  /** The joints place a skinned mesh, and not its own node, so these meshes go at the top of the scene. */
  private readonly skinned: Model3D[] = [];

  constructor(
    private readonly document: ColladaDocument,
    private readonly scene: XmlElement,
  ) {}

  async read(): Promise<Model3D[]> {
    return [...(await this.groupOf(this.scene, 1)), ...this.skinned];
  }

  private async groupOf(node: XmlElement, depth: number): Promise<Model3D[]> {
    const { document } = this;
    const known = this.nodes.get(node);
    if (known === null) throw node.error('this node contains itself');
    if (known) return known;
    document.file.checkLimit('elementDepth', depth);
    this.nodes.set(node, null);
    const name = node.get('name') ?? node.get('id');
    const instances = node
      .all('instance_geometry')
      .map((use) => [use, document.target('geometry', use, 'url')] as const);
    const children = [...(await this.modelsOf(instances))];
    for (const child of node.children) {
      if (child.name === 'node') children.push(...(await this.groupOf(child, depth + 1)));
      else if (child.name === 'instance_node')
        children.push(...(await this.groupOf(document.target('node', child, 'url'), depth + 1)));
      else if (child.name === 'instance_controller') {
        const { geometry, skin } = this.controlled(document.target('controller', child, 'url'));
        const models = await this.modelsOf([[child, geometry]]);
        const bindMatrix = skin && this.bindMatrix(skin, child, node);
        if (bindMatrix) this.skinned.push(placedGroup(models, bindMatrix, name));
        else children.push(placedGroup(models, Matrix3D.identity));
      }
    }
    const group = children.length > 0 ? [placedGroup(children, localMatrix(node), name)] : [];
    this.nodes.set(node, group);
    return group;
  }

  /** The geometry that a controller deforms. A skin may deform the result of a morph. */
  private controlled(controller: XmlElement): { geometry: XmlElement; skin?: XmlElement } {
    const skin = controller.child('skin');
    const inner = this.document.find('controller', skin?.get('source')) ?? controller;
    return {
      geometry: this.document.target('geometry', inner.child('morph') ?? skin ?? controller, 'source'),
      skin,
    };
  }

  /** Places a skinned mesh in its bind pose, moved as its first joint has moved since the binding. */
  private bindMatrix(skin: XmlElement, use: XmlElement, node: XmlElement): Matrix3D {
    const { document } = this;
    const listOf = (semantic: string): XmlElement | undefined => {
      const input = skin.child('joints')?.children.find((each) => each.get('semantic') === semantic);
      return document
        .find('source', input?.get('source'))
        ?.children.find(({ name }) => name.endsWith('_array'));
    };
    const name = /\S+/.exec(listOf('JOINT')?.text ?? '')?.[0] ?? '';
    const skeleton = document.find('node', use.child('skeleton')?.text) ?? this.scene;
    const joint =
      [skeleton, ...skeleton.descendants('node')].find((each) => each.get('sid') === name) ??
      document.find('node', name);
    const shape = matrixFrom(document.numbers(skin.child('bind_shape_matrix')));
    if (!joint) return shape.append(worldMatrix(node.parent));
    return shape.append(matrixFrom(document.numbers(listOf('INV_BIND_MATRIX')))).append(worldMatrix(joint));
  }

  /** The models for some geometries, each with the element that uses it and binds its materials. */
  private async modelsOf(
    instances: readonly (readonly [use: XmlElement, geometry: XmlElement])[],
  ): Promise<Model3D[]> {
    const bound: BoundPrimitive[] = [];
    const keys: unknown[] = [];
    for (const [use, geometry] of instances) {
      const bindings = new Map(
        use.descendants('instance_material').map((each) => [each.get('symbol'), each]),
      );
      keys.push(geometry.get('id'));
      for (const element of geometry
        .child('mesh')
        ?.children.filter(({ name }) => PRIMITIVES.includes(name)) ?? []) {
        const binding = bindings.get(element.get('material'));
        const target = binding?.get('target') ?? element.get('material');
        const material = await this.materialOf(target, binding !== undefined);
        const input = binding
          ?.all('bind_vertex_input')
          .find((each) => each.get('semantic') === material?.texcoord);
        bound.push({ element, spec: material?.spec, uvSet: input?.get('input_set') });
        keys.push(target, input?.get('input_set'));
      }
    }
    const key = JSON.stringify(keys);
    const models = this.meshes.get(key) ?? primitiveModels(bound, this.document);
    this.meshes.set(key, models);
    return models;
  }

  private async materialOf(url: string | undefined, isBound: boolean): Promise<ColladaMaterial | undefined> {
    const { document, materials } = this;
    const material = document.find('material', url);
    if (!material && isBound)
      document.file.leaveOut('materials that the file does not define', quote(url ?? ''));
    if (material && !materials.has(material)) materials.set(material, await readMaterial(material, document));
    return material && materials.get(material);
  }
}
