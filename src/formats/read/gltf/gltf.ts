import type { Material, Mesh, Node } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { describeDamage } from '../../../diagnostics/damage.js';
import { InputError, quote } from '../../../diagnostics/input-error.js';
import { Matrix3D } from '../../../math/index.js';
import { type Model3D, Model3DGroup } from '../../../scene/index.js';
import type { MaterialSpec } from '../../material-spec.js';
import { geometryOf, modelOf, placedGroup } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { type OpenedDocument, openDocument } from './document.js';
import { alphaCutoffOf, specOf, texturesOf, uvSetOf } from './materials.js';
import { Textures } from './textures.js';
import { numbersOf, verticesOf } from './vertices.js';

/** Reads glTF 2.0, as JSON or as GLB. */
export async function read(file: ModelFile): Promise<Model3D> {
  try {
    return await new TreeBuilder(await openDocument(file), file).build();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw file.error(describeDamage(error));
  }
}

/** The materials that these nodes and their descendants use, in the order in which they are met. */
function materialsUnder(nodes: readonly Node[]): Material[] {
  const meshes = new Set<Mesh | null>();
  for (const top of nodes) top.traverse((node) => meshes.add(node.getMesh()));
  const primitives = [...meshes].flatMap((mesh) => mesh?.listPrimitives() ?? []);
  return [...new Set(primitives.flatMap((primitive) => primitive.getMaterial() ?? []))];
}

/** Each node becomes a group of that name. Nodes that show one mesh share its models. */
class TreeBuilder {
  private readonly nodes: readonly Node[];
  private readonly textures: Textures;
  private readonly specs = new Map<Material | null, MaterialSpec>();
  private readonly models = new Map<Mesh, Model3D[]>();

  constructor(
    opened: OpenedDocument,
    private readonly file: ModelFile,
  ) {
    const root = opened.document.getRoot();
    const scene = root.getDefaultScene() ?? root.listScenes().at(0);
    this.nodes = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
    const materials = root.listTextures().length ? materialsUnder(this.nodes) : [];
    this.textures = new Textures(
      opened,
      file,
      materials.flatMap(texturesOf).filter((texture) => texture !== null),
    );
  }

  async build(): Promise<Model3D> {
    return new Model3DGroup(await this.groups(this.nodes));
  }

  private async groups(nodes: readonly Node[]): Promise<Model3D[]> {
    const groups: Model3D[] = [];
    for (const node of nodes) {
      const isVisible = node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() ?? true;
      if (!isVisible) this.file.leaveOut('hidden nodes', node.getName() && quote(node.getName()));
      const children = isVisible
        ? [...(await this.content(node)), ...(await this.groups(node.listChildren()))]
        : [];
      groups.push(placedGroup(children, Matrix3D.from(node.getMatrix()), node.getName()));
    }
    return groups;
  }

  private async content(node: Node): Promise<Model3D[]> {
    const mesh = node.getMesh();
    if (!mesh) return [];
    const isPosed = node.getSkin() !== null || node.getWeights().length > 0;
    const models = (isPosed ? undefined : this.models.get(mesh)) ?? (await this.primitives(mesh, node));
    if (!isPosed) this.models.set(mesh, models);
    // Joints place a skinned mesh, whatever its own node says.
    if (node.getSkin())
      return [placedGroup(models, Matrix3D.from(node.getWorldMatrix()).inverse ?? Matrix3D.identity)];
    const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
    return instances ? this.instanced(models, instances) : models;
  }

  private async primitives(mesh: Mesh, node: Node): Promise<Model3D[]> {
    const models: Model3D[] = [];
    for (const primitive of mesh.listPrimitives()) {
      const material = primitive.getMaterial();
      const vertices = verticesOf(
        primitive,
        node,
        { uvSet: uvSetOf(material), cutoff: alphaCutoffOf(material) },
        this.file,
      );
      if (!vertices) continue;
      if (material && !this.specs.has(material))
        this.specs.set(material, await specOf(material, this.textures, this.file));
      const isTwoSided = material?.getDoubleSided() ?? true;
      models.push(
        modelOf(this.file, geometryOf(vertices, !isTwoSided), this.specs.get(material), isTwoSided),
      );
    }
    return models;
  }

  private instanced(models: Model3D[], instances: InstancedMesh): Model3D[] {
    const count = instances.listAttributes().at(0)?.getCount() ?? 0;
    const [scales, rotations, offsets] = ['SCALE', 'ROTATION', 'TRANSLATION'].map((name) =>
      numbersOf(instances.getAttribute(name)),
    );
    return Array.from({ length: count }, (_, i) => {
      let matrix = Matrix3D.identity;
      if (scales.length) matrix = matrix.scale([...scales.subarray(3 * i, 3 * i + 3)]);
      if (rotations.length) matrix = matrix.rotate([...rotations.subarray(4 * i, 4 * i + 4)]);
      if (offsets.length) matrix = matrix.translate([...offsets.subarray(3 * i, 3 * i + 3)]);
      return placedGroup(models, matrix);
    });
  }
}
