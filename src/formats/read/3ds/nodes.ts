// The keyframer section of a 3DS file, whose nodes place each use of a mesh.
import { Matrix3D, Quaternion } from '../../../math/index.js';
import { toDegrees } from '../../../math/scalars.js';
import type { ModelFile } from '../model-file.js';
import { type Chunk, ID } from './chunks.js';

/** One use of a mesh. */
export interface Instance {
  readonly name: string | undefined;
  /** From the mesh's own space to the scene's. */
  readonly matrix: Matrix3D;
  /** Whether the node or one above it has more than one key frame. */
  readonly isAnimated: boolean;
}

interface KeyframerNode {
  readonly object: string;
  readonly chunk: Chunk;
  readonly parentId: number;
  readonly toParent: Matrix3D;
  readonly isAnimated: boolean;
}

const NO_PARENT = 0xffff;

/** A track's count of keys, and the values of the first key. */
function readTrack(track: Chunk | undefined, width: number): { count: number; first?: number[] } {
  // Flags and eight unused bytes come before the count.
  track?.bytes(10);
  const count = track?.longs(1)[0];
  if (!track || !count) return { count: 0 };
  track.longs(1);
  // After the frame number, each of five flags announces one spline parameter.
  for (let flags = track.short() & 31; flags > 0; flags >>= 1) track.floats(flags & 1);
  return { count, first: [...track.floats(width)] };
}

function nodeOf(chunk: Chunk, header: Chunk): KeyframerNode {
  const object = header.text();
  const parentId = header.shorts(3)[2];
  const scales = readTrack(chunk.first(ID.scales), 3);
  const rotations = readTrack(chunk.first(ID.rotations), 4);
  const positions = readTrack(chunk.first(ID.positions), 3);
  const [angle, ...axis] = rotations.first ?? [0];
  const toParent = Matrix3D.identity
    .scale(scales.first ?? [1, 1, 1])
    // The format's angles run clockwise.
    .rotate(angle && axis.some(Boolean) ? new Quaternion(axis, -toDegrees(angle)) : Quaternion.identity)
    .translate(positions.first ?? [0, 0, 0]);
  return {
    object,
    chunk,
    parentId,
    toParent,
    isAnimated: Math.max(scales.count, rotations.count, positions.count) > 1,
  };
}

/** Where each object is used at the first key frame, by the object's name. */
export function instancesIn(keyframer: Chunk | undefined, file: ModelFile): Map<string, Instance[]> {
  const nodes: KeyframerNode[] = [];
  const nodesById = new Map<number, KeyframerNode>();
  // Cameras and lights are nodes too, and may be the parents of objects.
  for (const chunk of keyframer?.children.filter(({ id }) => id >= 0xb001 && id <= 0xb007) ?? []) {
    const header = chunk.first(ID.nodeHeader);
    if (!header) continue;
    const node = nodeOf(chunk, header);
    if (node.isAnimated) file.leaveOut('animations');
    nodesById.set(chunk.first(ID.nodeId)?.short() ?? nodes.length, node);
    file.checkLimit('models', nodes.push(node));
  }
  nodesById.delete(NO_PARENT);

  const instances = new Map<string, Instance[]>();
  for (const node of nodes.filter(({ chunk }) => chunk.id === ID.objectNode && chunk.first(ID.positions))) {
    const pivot = node.chunk.first(ID.pivot)?.floats(3) ?? [0, 0, 0];
    let matrix = Matrix3D.identity.translate(Array.from(pivot, (part) => -part));
    let isAnimated = false;
    let above: KeyframerNode | undefined = node;
    for (let depth = 1; above; above = nodesById.get(above.parentId), depth++) {
      file.checkLimit('elementDepth', depth);
      matrix = matrix.append(above.toParent);
      isAnimated ||= above.isAnimated;
    }
    const instance = { name: node.chunk.first(ID.instanceName)?.text(), matrix, isAnimated };
    if (!instances.get(node.object)?.push(instance)) instances.set(node.object, [instance]);
  }
  return instances;
}
