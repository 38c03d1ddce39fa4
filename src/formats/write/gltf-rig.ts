// The parts of a glTF file that refer to its nodes: skins, morph targets, animations, cameras and lights.
import type {
  Accessor,
  Animation,
  Document,
  GLTF,
  Node,
  Primitive,
  Skin as WrittenSkin,
  vec3,
  vec4,
} from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { Clip } from '../../animation/clip.js';
import { InputError } from '../../diagnostics/input-error.js';
import { Matrix3D, Point3D, Vector3D } from '../../math/index.js';
import { toRadians } from '../../math/scalars.js';
import type { RestMesh } from '../../mesh/skinning.js';
import type { Deformer, Skin } from '../../scene/asset/deformer.js';
import type { AssetCamera, ModelAsset } from '../../scene/asset/model-asset.js';
import type { NodeTransform3D } from '../../scene/asset/node-transform.js';
import { lookAlong } from '../../scene/cameras.js';
import { type Camera, type Light, OrthographicCamera, PerspectiveCamera } from '../../scene/index.js';
import {
  PhysicalDirectionalLight,
  PhysicalPointLight,
  PhysicalSpotLight,
} from '../../scene/physical/index.js';
import type { WriteContext } from './context.js';

/** Makes an accessor, or gives the one that was made for the same array. */
export type AccessorMaker = (
  type: GLTF.AccessorType,
  array: Float32Array | Uint16Array | Uint32Array,
) => Accessor;

/** The matrix that puts a node at a position, with its -Z axis along `look`. */
function poseMatrix(...[position, look, up]: Parameters<typeof lookAlong>): Matrix3D {
  const matrix = lookAlong(position, look, up).inverse;
  return matrix?.elements.every(Number.isFinite) ? matrix : Matrix3D.identity;
}

/** Writes what refers to nodes, once those nodes exist. */
export class GltfRig {
  /** The node that was last written for each model and visual. */
  readonly nodes = new Map<object, Node>();
  /** The nodes of each animated transform and deformer. A shared model has several. */
  private readonly targets = new Map<object, Node[]>();
  private readonly animations = new Map<Clip, Animation>();
  private readonly skinned: (readonly [Skin, Node])[] = [];

  constructor(
    private readonly document: Document,
    private readonly accessor: AccessorMaker,
    private readonly context: WriteContext,
  ) {}

  /** Gives a node the rest pose of an animated transform. */
  setRestPose(node: Node, transform: NodeTransform3D): void {
    const restOf = (name: string): number[] => transform.getAnimationBaseValue<Vector3D>(name).toArray();
    node.setTranslation(restOf('translation') as vec3).setScale(restOf('scale') as vec3);
    this.addTarget(transform, node.setRotation(restOf('rotation') as vec4));
  }

  /** Notes that a node's mesh has a deformer. */
  addDeformer(node: Node, deformer: Deformer): void {
    node.getMesh()?.setWeights([...deformer.getAnimationBaseValue<number[]>('weights')]);
    this.addTarget(deformer, node);
    if (deformer.skin) this.skinned.push([deformer.skin, node]);
  }

  /** Adds joint numbers, joint weights and morph targets to a primitive. */
  addDeformation(primitive: Primitive, rest: RestMesh, { weights, targetNames }: Deformer): void {
    const count = rest.positions.length / 3;
    const influences = rest.joints.length / count;
    for (let set = 0; 4 * set < influences; set++) {
      const isInSet = (_: number, at: number): boolean => (at % influences) >> 2 === set;
      primitive.setAttribute(`JOINTS_${set}`, this.accessor('VEC4', rest.joints.filter(isInSet)));
      primitive.setAttribute(`WEIGHTS_${set}`, this.accessor('VEC4', rest.jointWeights.filter(isInSet)));
    }
    for (const index of weights.keys()) {
      const { positions, normals, tangents } = rest.targets.at(index) ?? {};
      const target = this.document.createPrimitiveTarget(targetNames?.at(index) ?? String(index));
      const attributes = {
        POSITION: positions?.length ? positions : new Float32Array(3 * count),
        NORMAL: normals,
        TANGENT: tangents,
      };
      for (const [name, steps] of Object.entries(attributes)) {
        if (!steps?.length || !primitive.getAttribute(name)) continue;
        // Most targets move only a small part of the mesh.
        const isSparse = steps.filter(Boolean).length < steps.length / 4;
        target.setAttribute(name, this.accessor('VEC3', steps).setSparse(isSparse));
      }
      primitive.addTarget(target);
    }
  }

  /** Writes the skins and animations of the model whose nodes have just been written. The chosen animation comes first. */
  addMotion({ animations, currentAnimation }: ModelAsset): void {
    const skins = new Map<Skin, WrittenSkin>();
    for (const [skin, node] of this.skinned.splice(0)) {
      if (!node.getMesh()?.listPrimitives()[0].getAttribute('JOINTS_0')) continue;
      if (!skins.has(skin)) skins.set(skin, this.createSkin(skin));
      node.setSkin(skins.get(skin) ?? null);
    }
    for (const clip of new Set([currentAnimation, ...animations]))
      if (clip instanceof Clip) this.addClip(clip);
  }

  /** Writes an animation of the nodes so far. It replaces the one that an earlier use of the same model wrote. */
  addClip(clip: Clip): void {
    const { document } = this;
    const animation = this.animations.get(clip) ?? document.createAnimation(clip.name);
    for (const part of [...animation.listChannels(), ...animation.listSamplers()]) part.dispose();
    for (const { target, path, interpolation, times, values } of clip.channels) {
      const type = path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3';
      for (const node of this.targets.get(target) ?? []) {
        const sampler = document.createAnimationSampler().setInterpolation(interpolation);
        sampler.setInput(this.accessor('SCALAR', times)).setOutput(this.accessor(type, values));
        const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
        animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
      }
    }
    if (animation.listChannels().length === 0) animation.dispose();
    else this.animations.set(clip, animation);
  }

  /** Writes a model's cameras, and gives each to its node. */
  addCameras(cameras: readonly AssetCamera[]): void {
    for (const camera of cameras) this.addCamera(camera, camera.node && this.nodes.get(camera.node));
  }

  /** A node with a viewport's camera, unless glTF has no camera of that kind. */
  cameraNode(camera: Camera, aspectRatio: number): Node | undefined {
    if (!(camera instanceof PerspectiveCamera || camera instanceof OrthographicCamera)) return undefined;
    const { name = '', position, lookDirection, upDirection, transformMatrix, farPlaneDistance } = camera;
    const isOrthographic = camera instanceof OrthographicCamera;
    const verticalSize = isOrthographic
      ? camera.width / (2 * aspectRatio)
      : 2 * Math.atan(Math.tan(toRadians(camera.fieldOfView) / 2) / aspectRatio);
    // glTF needs a near plane in front of the camera and, for an orthographic camera, a far plane.
    const near = Math.max(camera.nearPlaneDistance, 1e-4);
    const far = isOrthographic ? Math.min(farPlaneDistance, 1e6) : farPlaneDistance;
    if (!(verticalSize > 0 && far > near)) return undefined;
    const [look, up] = [lookDirection, upDirection].map((direction) => transformMatrix.transform(direction));
    const node = this.document.createNode(name);
    node.setMatrix(poseMatrix(transformMatrix.transform(position), look, up).toArray() as never);
    this.addCamera({ name, isOrthographic, verticalSize, aspectRatio, near, far }, node);
    return node;
  }

  /** Gives a node a light, and returns the matrix that places the light. WPF's lights have no physical units. */
  addLight(node: Node, source: Light): Matrix3D | undefined {
    const isDirectional = source instanceof PhysicalDirectionalLight;
    const isSpot = source instanceof PhysicalSpotLight;
    if (!(isDirectional || isSpot || source instanceof PhysicalPointLight)) {
      this.context.leaveOut('lights that have no physical intensity');
      return undefined;
    }
    const { scR, scG, scB } = source.color;
    const light = this.document.createExtension(KHRLightsPunctual).createLight(source.name);
    light.setType(isDirectional ? 'directional' : isSpot ? 'spot' : 'point');
    light.setColor([scR, scG, scB]).setIntensity(source.intensity);
    if (!isDirectional && source.range < Infinity) light.setRange(source.range);
    if (isSpot) {
      const outer = toRadians(Math.min(source.outerConeAngle, 180)) / 2;
      light
        .setOuterConeAngle(outer)
        .setInnerConeAngle(Math.min(toRadians(source.innerConeAngle) / 2, 0.999 * outer));
    }
    node.setExtension('KHR_lights_punctual', light);
    const look = isDirectional || isSpot ? source.direction : new Vector3D(0, 0, -1);
    const up = look.x === 0 && look.z === 0 ? new Vector3D(1, 0, 0) : new Vector3D(0, 1, 0);
    return poseMatrix(isDirectional ? new Point3D() : source.position, look, up);
  }

  private addTarget(target: object, node: Node): void {
    if (!this.targets.get(target)?.push(node)) this.targets.set(target, [node]);
  }

  private addCamera(source: Omit<AssetCamera, 'node'>, node: Node | undefined): void {
    const { name, isOrthographic, verticalSize, aspectRatio, near, far } = source;
    const camera = this.document.createCamera(name).setZNear(near);
    // The library leaves an undefined far plane out of the file, which makes it infinite.
    camera.setZFar(far < Infinity ? far : (undefined as never));
    if (isOrthographic)
      camera
        .setType('orthographic')
        .setYMag(verticalSize)
        .setXMag(verticalSize * (aspectRatio ?? 1));
    else camera.setYFov(verticalSize).setAspectRatio(aspectRatio ?? null);
    node?.setCamera(camera);
  }

  private createSkin({ name, joints, inverseBindMatrices }: Skin): WrittenSkin {
    const skin = this.document
      .createSkin(name)
      .setInverseBindMatrices(this.accessor('MAT4', inverseBindMatrices));
    const added = new Set<Node>();
    for (const joint of joints) {
      const node = this.nodes.get(joint);
      if (!node)
        throw new InputError(`a joint of a skin is no longer in the model`, {
          wayOut: 'Put it back, or give a time to write one pose.',
        });
      // A skin may list a node only once, so a repeated joint gets a child that moves with it.
      const own = added.has(node) ? this.document.createNode() : node;
      if (own !== node) node.addChild(own);
      skin.addJoint(own);
      added.add(node);
    }
    return skin;
  }
}
