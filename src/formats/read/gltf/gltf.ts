import type { Mesh, Node, Skin as SkinSource } from '@gltf-transform/core';
import type { InstancedMesh, KHRMaterialsVariants, Light, Visibility } from '@gltf-transform/extensions';
import { describeDamage } from '../../../diagnostics/damage.js';
import { InputError, quote } from '../../../diagnostics/input-error.js';
import { Matrix3D } from '../../../math/index.js';
import { applyAssetOptions } from '../../../scene/asset/options.js';
import { servicesOf } from '../../../properties/scene-services.js';
import { readWaitingImages } from '../../../properties/waiting-images.js';
import { Deformer, Skin } from '../../../scene/asset/deformer.js';
import { ModelAsset } from '../../../scene/asset/model-asset.js';
import { NodeTransform3D } from '../../../scene/asset/node-transform.js';
import type { Model3D, Model3DGroup } from '../../../scene/index.js';
import { placedGroup } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { readClips, type TargetFinder } from './animations.js';
import { type OpenedDocument, openDocument } from './document.js';
import { droppedMetadataOf } from './left-out.js';
import { readCamera, readLight } from './lights-and-cameras.js';
import { ModelBuilder } from './models.js';
import { loadDeferred, Textures } from './textures.js';
import { floatsOf } from './vertices.js';

/** Reads glTF 2.0, as JSON or as GLB. */
export async function read(file: ModelFile): Promise<Model3D> {
  let textures: Textures | undefined;
  try {
    const opened = await openDocument(file);
    textures = new Textures(opened, file);
    const asset = new AssetBuilder(opened, textures, file).build();
    servicesOf(asset).imageReader = loadDeferred;
    applyAssetOptions(asset, file.assetOptions);
    // The images decode at the same time, and are awaited in order so that the same error is always the first.
    const decodings = readWaitingImages(asset);
    for (const decoding of decodings) decoding?.catch(() => undefined);
    for (const decoding of decodings) await decoding;
    return asset;
  } catch (error) {
    textures?.cancel();
    throw error instanceof InputError ? error : file.error(describeDamage(error));
  }
}

const TRANSFORM_WIDTHS = new Map([
  ['translation', 3],
  ['rotation', 4],
  ['scale', 3],
]);

function targetCountOf(mesh: Mesh | null): number {
  return mesh?.listPrimitives().reduce((most, part) => Math.max(most, part.listTargets().length), 0) ?? 0;
}

/** Each node becomes a group of that name. Nodes that show one mesh share its models, unless they deform it. */
class AssetBuilder {
  private readonly asset = new ModelAsset();
  private readonly models: ModelBuilder;
  private readonly groups = new Map<Node, Model3DGroup>();
  private readonly sharedModels = new Map<Mesh, Model3D[]>();
  private readonly skins = new Map<SkinSource, Skin>();
  /** The library drops a joint that a skin lists twice, which would renumber those after it. */
  private readonly jointLists = new Map<SkinSource, Node[]>();
  private readonly deformers = new Map<Node, Deformer>();

  constructor(
    private readonly opened: OpenedDocument,
    textures: Textures,
    private readonly file: ModelFile,
  ) {
    const { document, json } = opened;
    this.models = new ModelBuilder(document, textures, file);
    const nodes = document.getRoot().listNodes();
    for (const [index, skin] of document.getRoot().listSkins().entries())
      this.jointLists.set(skin, json.skins?.[index].joints.map((joint) => nodes[joint]) ?? []);
  }

  build(): ModelAsset {
    const { asset, opened, file } = this;
    const root = opened.document.getRoot();
    const scene = root.getDefaultScene() ?? root.listScenes().at(0);
    const tops = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
    for (const top of tops) asset.children.add(this.groupOf(top));
    for (const top of tops) this.addContent(top);

    const cameraGroups = new Map(
      [...this.groups].reverse().map(([node, group]) => [node.getCamera(), group]),
    );
    asset.cameras = root.listCameras().map((camera) => readCamera(camera, cameraGroups.get(camera)));
    const variants = root
      .listExtensionsUsed()
      .find(({ extensionName }) => extensionName === 'KHR_materials_variants');
    asset.variants = ((variants as KHRMaterialsVariants | undefined)?.listVariants() ?? []).map(
      (variant) => ({
        name: variant.getName(),
        materials: this.models.variants.get(variant) ?? new Map(),
      }),
    );
    asset.animations = readClips(root.listAnimations(), (node, path) => this.findTarget(node, path), file);
    asset.copyright = root.getAsset().copyright;
    asset.droppedMetadata = droppedMetadataOf(opened.json);
    if (asset.animations.length > 0) asset.animation = 0;
    return asset;
  }

  /** The groups of a node and its descendants, with no content yet. A skin needs all of its joints to exist. */
  private groupOf(node: Node): Model3DGroup {
    const children = node.listChildren().map((child) => this.groupOf(child));
    const group = placedGroup(children, Matrix3D.from(node.getMatrix()), node.getName());
    this.groups.set(node, group);
    return group;
  }

  private addContent(node: Node): void {
    if (node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false) {
      this.file.leaveOut('hidden nodes', node.getName() && quote(node.getName()));
      return;
    }
    const group = this.groups.get(node) as Model3DGroup;
    const light = node.getExtension<Light>('KHR_lights_punctual');
    const content = [...this.modelsOf(node, group), ...(light ? [readLight(light)] : [])];
    for (const [index, model] of content.entries()) group.children.insert(index, model);
    for (const child of node.listChildren()) this.addContent(child);
  }

  private modelsOf(node: Node, group: Model3DGroup): Model3D[] {
    const mesh = node.getMesh();
    if (!mesh) return [];
    const deformer = this.deformerOf(node, mesh, group);
    const models =
      (deformer ? undefined : this.sharedModels.get(mesh)) ??
      mesh.listPrimitives().flatMap((primitive) => this.models.modelOf(primitive, deformer) ?? []);
    if (!deformer) this.sharedModels.set(mesh, models);
    const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
    return instances ? instanced(models, instances) : models;
  }

  private deformerOf(node: Node, mesh: Mesh, group: Model3DGroup): Deformer | undefined {
    const [skin, targets] = [node.getSkin(), targetCountOf(mesh)];
    if (!skin && targets === 0) return undefined;
    const { targetNames } = mesh.getExtras();
    const deformer = new Deformer(group, Array.isArray(targetNames) ? targetNames.map(String) : undefined);
    const weights = node.getWeights().length ? node.getWeights() : mesh.getWeights();
    deformer.weights = Array.from({ length: targets }, (_, index) => weights[index] || 0);
    deformer.skin = skin && this.skinOf(skin);
    deformer.skin?.follow([group], this.asset);
    this.deformers.set(node, deformer);
    return deformer;
  }

  private skinOf(source: SkinSource): Skin {
    const known = this.skins.get(source);
    if (known) return known;
    const joints = (this.jointLists.get(source) ?? []).map((joint) => this.jointOf(joint));
    const given = source.getInverseBindMatrices();
    const matrices = given
      ? floatsOf(given)
      : Float32Array.from(joints.flatMap(() => Matrix3D.identity.toArray()));
    if (given && (given.getType() !== 'MAT4' || given.getCount() < joints.length))
      throw this.file.error(`a skin lacks an inverse bind matrix for each of its ${joints.length} joints`);
    const skin = new Skin(joints, matrices.subarray(0, 16 * joints.length));
    skin.name = source.getName() || undefined;
    skin.follow(joints, this.asset);
    this.skins.set(source, skin);
    return skin;
  }

  /** Some exporters leave the skeleton out of the scene, so a joint's tree is added if it is missing. */
  private jointOf(joint: Node): Model3DGroup {
    if (!this.groups.has(joint)) {
      let top = joint;
      for (let parent; (parent = top.getParentNode());) top = parent;
      this.asset.children.add(this.groupOf(top));
    }
    return this.groups.get(joint) as Model3DGroup;
  }

  /** A node gets a NodeTransform3D when the first channel is found to move it. */
  private findTarget(node: Node, path: string): ReturnType<TargetFinder> {
    const deformer = this.deformers.get(node);
    if (path === 'weights')
      return deformer?.weights.length ? { target: deformer, width: deformer.weights.length } : undefined;
    const [group, width] = [this.groups.get(node), TRANSFORM_WIDTHS.get(path)];
    if (!group || !width) return undefined;
    if (!(group.transform instanceof NodeTransform3D)) {
      const [scale, rotation, translation] = [node.getScale(), node.getRotation(), node.getTranslation()];
      group.transform = new NodeTransform3D({ scale, rotation, translation });
    }
    return { target: group.transform, width };
  }
}

function instanced(models: Model3D[], instances: InstancedMesh): Model3D[] {
  const count = instances.listAttributes().at(0)?.getCount() ?? 0;
  const [scales, rotations, offsets] = ['SCALE', 'ROTATION', 'TRANSLATION'].map((name) =>
    floatsOf(instances.getAttribute(name)),
  );
  return Array.from({ length: count }, (_, i) => {
    let matrix = Matrix3D.identity;
    if (scales.length) matrix = matrix.scale([...scales.subarray(3 * i, 3 * i + 3)]);
    if (rotations.length) matrix = matrix.rotate([...rotations.subarray(4 * i, 4 * i + 4)]);
    if (offsets.length) matrix = matrix.translate([...offsets.subarray(3 * i, 3 * i + 3)]);
    return placedGroup(models, matrix);
  });
}
