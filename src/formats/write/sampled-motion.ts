// Storyboards as a glTF animation. WPF's timelines have easing, repeats and rotations about any centre, which glTF's
// keys lack, so each moving node's matrix is sampled at a steady rate and split into scale, rotation and translation.
import { type mat4, MathUtils, type vec3, type vec4 } from '@gltf-transform/core';
import { Clip, type ClipChannel } from '../../animation/clip.js';
import type { Matrix3D } from '../../math/index.js';
import type { Changeable } from '../../properties/changeable.js';
import { DependencyObject } from '../../properties/index.js';
import { clockOf } from '../../properties/scene-clock.js';
import { selfAndDescendants } from '../../properties/tree.js';
import { NodeTransform3D } from '../../scene/asset/node-transform.js';
import { type Node3D, shownChildren } from '../../scene/placed-models.js';

const KEYS_PER_SECOND = 30;
/** A motion that never ends is searched for a repeat within this many seconds, and is otherwise cut off there. */
export const MAX_SECONDS = 60;
/** The most matrices that are sampled in all. */
const MAX_SAMPLES = 500_000;

/** Whether a matrix only scales, rotates and translates, which is all that a glTF node can do. */
export function suitsNode(matrix: Matrix3D): boolean {
  const m = matrix.elements;
  const dot = (a: number, b: number): number => m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
  const arePerpendicular = (a: number, b: number): boolean =>
    Math.abs(dot(a, b)) < 1e-6 * Math.sqrt(dot(a, a) * dot(b, b));
  return (
    matrix.isAffine &&
    m.every(Number.isFinite) &&
    arePerpendicular(0, 4) &&
    arePerpendicular(4, 8) &&
    arePerpendicular(8, 0)
  );
}

/** The animated objects among a node's transforms, apart from those that a glTF model's own animation moves. */
export function animatedPartsOf({ transform }: Node3D): Changeable[] {
  if (!transform || transform instanceof NodeTransform3D) return [];
  return [...selfAndDescendants(transform)].filter(
    (part) => part instanceof DependencyObject && part.hasAnimatedProperties,
  );
}

function isNear(first: Matrix3D, second: Matrix3D): boolean {
  return first.elements.every(
    (value, at) => Math.abs(value - second.elements[at]) < 1e-5 * (1 + Math.abs(value)),
  );
}

/** The fewest keys after which every node repeats its motion, if that is seen to happen at least twice. */
function periodOf(samples: readonly (readonly Matrix3D[])[]): number | undefined {
  for (let period = 1; 2 * period < samples[0].length; period++) {
    if (
      samples.every((matrices) =>
        matrices.every((matrix, key) => key < period || isNear(matrix, matrices[key - period])),
      )
    )
      return period;
  }
  return undefined;
}

/** Each matrix's parts, or undefined if a matrix has a shear. A matrix that has collapsed keeps the rotation before it. */
function keysOf(
  matrices: readonly Matrix3D[],
): Record<'translation' | 'rotation' | 'scale', number[][]> | undefined {
  const keys = { translation: [] as vec3[], rotation: [] as vec4[], scale: [] as vec3[] };
  for (const matrix of matrices) {
    const [translation, rotation, scale]: [vec3, vec4, vec3] = [
      [0, 0, 0],
      [0, 0, 0, 1],
      [1, 1, 1],
    ];
    MathUtils.decompose(matrix.toArray() as mat4, translation, rotation, scale);
    const hasCollapsed = scale.includes(0);
    if (!hasCollapsed && !suitsNode(matrix)) return undefined;
    keys.translation.push(translation);
    keys.rotation.push(hasCollapsed ? (keys.rotation.at(-1) ?? [0, 0, 0, 1]) : rotation);
    keys.scale.push(scale);
  }
  return keys;
}

/** The motion of a scene's nodes, as one clip. */
export interface SampledMotion {
  /** For each node that moves, the transform that the clip animates, at its first key. */
  readonly transforms: ReadonlyMap<Node3D, NodeTransform3D>;
  readonly clip: Clip;
  /** True if the motion goes on after the clip's end without repeating the clip. */
  readonly isCut: boolean;
}

/** Samples the nodes that storyboards move. Undefined if there are none, or too many. */
export function sampleMotion(subject: Changeable, tops: readonly Node3D[]): SampledMotion | undefined {
  const clock = clockOf(subject);
  // An application's code cannot be run ahead and then taken back.
  if (clock.end === 0 || clock.dispatcher) return undefined;
  const all = new Set(tops);
  for (const node of all) for (const child of shownChildren(node)) all.add(child);
  const nodes = [...all].filter((node) => animatedPartsOf(node).length > 0);
  const ends = clock.end <= MAX_SECONDS;
  const count = Math.ceil(KEYS_PER_SECOND * (ends ? clock.end : 2 * MAX_SECONDS)) + 1;
  if (nodes.length === 0 || nodes.length * count > MAX_SAMPLES) return undefined;

  const samples = nodes.map((): Matrix3D[] => []);
  for (let key = 0; key < count; key++)
    clock.at(key / KEYS_PER_SECOND, () =>
      nodes.forEach((node, index) => samples[index].push(node.transformMatrix)),
    );
  const period = ends ? count - 1 : periodOf(samples);
  const times = Float32Array.from(
    { length: (period ?? KEYS_PER_SECOND * MAX_SECONDS) + 1 },
    (_, key) => key / KEYS_PER_SECOND,
  );

  const transforms = new Map<Node3D, NodeTransform3D>();
  const channels: ClipChannel[] = [];
  for (const [index, node] of nodes.entries()) {
    const keys = keysOf(samples[index].slice(0, times.length));
    if (!keys) continue;
    const target = new NodeTransform3D();
    transforms.set(node, target);
    for (const path of ['translation', 'rotation', 'scale'] as const) {
      const [first] = keys[path];
      target.setValue(path, first);
      if (keys[path].some((key) => key.some((value, at) => Math.abs(value - first[at]) > 1e-6)))
        channels.push({
          target,
          path,
          interpolation: 'LINEAR',
          times,
          values: Float32Array.from(keys[path].flat()),
        });
    }
  }
  return { transforms, clip: new Clip('Storyboards', channels), isCut: period === undefined };
}
