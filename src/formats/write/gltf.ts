import { Document, Logger, type mat4, type Node, VertexLayout, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { Matrix3D } from '../../math/index.js';
import { deformationOf } from '../../scene/asset/deformer.js';
import { ModelAsset } from '../../scene/asset/model-asset.js';
import { NodeTransform3D } from '../../scene/asset/node-transform.js';
import { GeometryModel3D, Light } from '../../scene/index.js';
import { type Node3D, shownChildren } from '../../scene/placed-models.js';
import { marked, type WriteContext, type Writer } from './context.js';
import { GltfMeshes, originOf, type AssetScope } from './gltf-meshes.js';
import type { GltfRig } from './gltf-rig.js';
import {
  animatedPartsOf,
  MAX_SECONDS,
  type SampledMotion,
  sampleMotion,
  suitsNode,
} from './sampled-motion.js';

function createIo(): WebIO {
  return new WebIO()
    .setVertexLayout(VertexLayout.SEPARATE)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS);
}

/** Writes one binary file. */
export const writeGlb: Writer = (context) => {
  const finished = new GltfWriter(context).write();
  return async () => new Blob([await createIo().writeBinary(await finished())]);
};

/** Writes JSON, with the buffer and the images as companions. */
export const writeGltf: Writer = (context) => {
  const finished = new GltfWriter(context).write();
  return async () => {
    const { json, resources } = await createIo().writeJSON(await finished());
    for (const [name, bytes] of Object.entries(resources)) {
      context.companions.set(name, () => Promise.resolve(marked(bytes)));
    }
    return new Blob([JSON.stringify(json, null, 2)]);
  };
};

class GltfWriter {
  private readonly document = new Document();
  private readonly meshes: GltfMeshes;
  private readonly rig: GltfRig;
  private readonly motion: SampledMotion | undefined;

  constructor(private readonly context: WriteContext) {
    this.meshes = new GltfMeshes(this.document, context);
    this.rig = this.meshes.rig;
    this.motion = context.movingScene && sampleMotion(context.movingScene, context.nodes);
  }

  write(): () => Promise<Document> {
    const { document, context } = this;
    const scene = document.createScene();
    document.getRoot().setDefaultScene(scene).getAsset().generator = 'viewport3d';
    for (const node of this.nodesFor(context.nodes, Matrix3D.identity, {})) scene.addChild(node);
    if (this.motion) this.rig.addClip(this.motion.clip);
    if (this.motion?.isCut) context.leaveOut(`the motion after the first ${MAX_SECONDS} seconds`);
    if (context.view) {
      const node = this.rig.cameraNode(context.view.camera, context.view.aspectRatio);
      if (node) scene.addChild(node);
      else context.leaveOut('the camera');
    }
    return () => this.meshes.materials.addImages().then(() => document);
  }

  /** `carried` is the transform that the nodes above could not hold. It ends up in the vertices. */
  private nodesFor(sources: readonly Node3D[], carried: Matrix3D, within: AssetScope): Node[] {
    return sources.flatMap((source) =>
      source instanceof ModelAsset ? this.assetNodes(source, carried) : this.nodesOf(source, carried, within),
    );
  }

  private assetNodes(asset: ModelAsset, carried: Matrix3D): Node[] {
    const { context, rig } = this;
    const moves = context.movingScene !== undefined && suitsNode(asset.transformMatrix.append(carried));
    const nodes = this.nodesOf(asset, carried, { asset, moves });
    if (moves) rig.addMotion(asset);
    else context.leaveOutMotion(asset);
    if (asset.variant !== null && asset.variants.length > 1) context.leaveOut('the other material variants');
    rig.addCameras(asset.cameras);
    const info = this.document.getRoot().getAsset();
    if (asset.copyright) info.copyright = [info.copyright, asset.copyright].filter(Boolean).join('; ');
    return nodes;
  }

  private nodesOf(source: Node3D, carried: Matrix3D, within: AssetScope): Node[] {
    // A node's numbers are doubles, so the node can hold an offset that 32-bit positions cannot.
    const originIn = (matrix: Matrix3D) =>
      source instanceof GeometryModel3D && source.geometry && originOf(source.geometry, matrix);
    const canBeSampled = carried.isIdentity && !originIn(carried) && !(source instanceof Light);
    const sampled = canBeSampled ? this.motion?.transforms.get(source) : undefined;
    if (sampled) for (const part of animatedPartsOf(source)) this.context.keptAnimations.add(part);
    const transform = sampled ?? (within.moves ? source.transform : undefined);
    const isAnimated = transform instanceof NodeTransform3D;
    const matrix = isAnimated ? carried : source.transformMatrix.append(carried);
    const [own, rest] =
      !isAnimated && suitsNode(matrix) ? [matrix, Matrix3D.identity] : [Matrix3D.identity, matrix];
    const node = this.document.createNode(source.name);
    const [models, others] = partsOf(source, rest, within);
    const hasMesh = this.meshes.addMesh(node, models, rest, within);
    const lightPlacement = source instanceof Light ? this.rig.addLight(node, source) : undefined;
    const children = this.nodesFor(others, rest, within);
    // Any node of a glTF model may be a joint, a camera's node or a mount point.
    const isNeeded = hasMesh || lightPlacement !== undefined || (within.asset && within.asset !== source);
    if (!isNeeded && (children.length === 0 || (own.isIdentity && !source.name && !isAnimated))) {
      node.dispose();
      return children;
    }
    const origin = originIn(rest);
    const placement = own.prepend(
      origin ? Matrix3D.identity.translate(origin.toArray()) : (lightPlacement ?? Matrix3D.identity),
    );
    if (isAnimated) this.rig.setRestPose(node, transform);
    else if (!placement.isIdentity) node.setMatrix(placement.toArray() as mat4);
    for (const child of children) node.addChild(child);
    this.rig.nodes.set(source, node);
    return [node];
  }
}

/** The models that make up a node's mesh, and the children that need nodes of their own. */
function partsOf(
  source: Node3D,
  matrix: Matrix3D,
  { asset }: AssetScope,
): [GeometryModel3D[], readonly Node3D[]] {
  if (source instanceof GeometryModel3D) return [[source], []];
  const children = shownChildren(source);
  if (!asset) return [[], children];
  // The primitives of a glTF mesh were read as bare models that share one deformer, or have none.
  const isPrimitive = (child: Node3D): child is GeometryModel3D =>
    child instanceof GeometryModel3D &&
    child.geometry !== null &&
    !child.name &&
    child.transformMatrix.isIdentity &&
    !originOf(child.geometry, matrix);
  const deformerOf = ({ geometry }: GeometryModel3D) => geometry && deformationOf(geometry)?.deformer;
  const primitives = children.filter(isPrimitive);
  const models = new Set<Node3D>(
    primitives.filter((model) => deformerOf(model) === deformerOf(primitives[0])),
  );
  return [[...models] as GeometryModel3D[], children.filter((child) => !models.has(child))];
}
