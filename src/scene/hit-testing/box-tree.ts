import type { Point3D, Rect3D } from '../../math/index.js';
import { BoxTreeBuilder, BRANCHES, LEAF_BITS, LEAF_ITEMS, NODE_LINKS } from './box-tree-builder.js';
import { BOX_SIZE } from './morton-order.js';
import type { LocalRay } from './ray.js';

export interface BoxVisitor {
  /** Boxes beyond this distance are skipped. A visit may shorten the distance. */
  readonly reach: { readonly distance: number };
  /** `place` is an index into the tree's `items`. */
  visit(place: number): void;
}

/** A bound on the error of rounding to 32 bits, relative to the distance from the centre. */
const ROUNDING = 2 ** -22;

/** Collects boxes as 32-bit floats, relative to a common centre. Each is rounded outwards, so that no ray misses it. */
export class BoxList {
  readonly boxes: Float32Array;
  readonly center: Point3D;
  private readonly centerParts: Float64Array;

  constructor(count: number, bounds: Rect3D) {
    this.boxes = new Float32Array(BOX_SIZE * count);
    this.center = bounds.center;
    this.centerParts = Float64Array.from(this.center.toArray());
  }

  setSide(item: number, axis: number, low: number, high: number): void {
    const from = low - this.centerParts[axis];
    const to = high - this.centerParts[axis];
    const margin = (Math.abs(from) + Math.abs(to) + Math.abs(low) * ROUNDING) * ROUNDING + 1e-30;
    this.boxes[BOX_SIZE * item + axis] = from - margin;
    this.boxes[BOX_SIZE * item + axis + 3] = to + margin;
  }

  /** The items whose boxes hold no NaN. */
  usableItems(): Int32Array {
    const { boxes } = this;
    const items = new Int32Array(boxes.length / BOX_SIZE);
    let count = 0;
    for (let item = 0, at = 0; item < items.length; item++, at += BOX_SIZE) {
      if (boxes[at] <= boxes[at + 3] && boxes[at + 1] <= boxes[at + 4] && boxes[at + 2] <= boxes[at + 5])
        items[count++] = item;
    }
    return items.subarray(0, count);
  }
}

/** A bounding volume hierarchy, for triangles and for a group's children alike. */
export class BoxTree {
  /** The items' numbers, in the order of the leaves. */
  readonly items: Int32Array;
  private readonly center: Point3D;
  private readonly nodes: Float32Array;
  private readonly links: Int32Array;
  private readonly stackLinks: Int32Array;
  private readonly stackDistances: Float64Array;

  constructor(list: BoxList) {
    this.items = list.usableItems();
    this.center = list.center;
    const { nodes, used, depth } = new BoxTreeBuilder(list.boxes, this.items);
    this.nodes = nodes.slice(0, used);
    this.links = new Int32Array(this.nodes.buffer);
    this.stackLinks = new Int32Array(BRANCHES * depth);
    this.stackDistances = new Float64Array(BRANCHES * depth);
  }

  /**
   * Visits the items in the leaves that the ray meets, nearer leaves first. Each box gets the slab test, and the
   * children that pass are pushed on a stack with the nearest on top.
   */
  cast(ray: LocalRay, visitor: BoxVisitor): void {
    const { nodes, links, stackLinks, stackDistances, center } = this;
    const { reach } = visitor;
    const x = ray.x - center.x;
    const y = ray.y - center.y;
    const z = ray.z - center.z;
    // A tiny direction component in place of zero avoids 0 * Infinity, which is NaN.
    const inverseX = 1 / (ray.dx || 1e-200);
    const inverseY = 1 / (ray.dy || 1e-200);
    const inverseZ = 1 / (ray.dz || 1e-200);
    const nearX = inverseX < 0 ? 3 : 0;
    const nearY = inverseY < 0 ? 4 : 1;
    const nearZ = inverseZ < 0 ? 5 : 2;
    const farX = 3 - nearX;
    const farY = 5 - nearY;
    const farZ = 7 - nearZ;
    stackLinks[0] = stackDistances[0] = 0;
    for (let stackSize = 1; stackSize > 0;) {
      const farthest = reach.distance * (1 + 1e-12);
      if (stackDistances[--stackSize] > farthest) continue;
      const link = stackLinks[stackSize];
      if (link < 0) {
        const first = ~link >> LEAF_BITS;
        const last = first + (~link & (LEAF_ITEMS - 1));
        for (let place = first; place <= last; place++) visitor.visit(place);
        continue;
      }
      const firstPushed = stackSize;
      for (let child = 0, box = link; child < BRANCHES; child++, box += BOX_SIZE) {
        let enter = Math.max(
          (nodes[(box + nearX) | 0] - x) * inverseX,
          (nodes[(box + nearY) | 0] - y) * inverseY,
        );
        let leave = Math.min(
          (nodes[(box + farX) | 0] - x) * inverseX,
          (nodes[(box + farY) | 0] - y) * inverseY,
        );
        enter = Math.max(enter, Math.max((nodes[(box + nearZ) | 0] - z) * inverseZ, 0));
        leave = Math.min(leave, Math.min((nodes[(box + farZ) | 0] - z) * inverseZ, farthest));
        if (!(enter <= leave * (1 + 1e-12))) continue;
        let to = stackSize++;
        for (; to > firstPushed && stackDistances[to - 1] < enter; to--) {
          stackDistances[to] = stackDistances[to - 1];
          stackLinks[to] = stackLinks[to - 1];
        }
        stackDistances[to] = enter;
        stackLinks[to] = links[link + NODE_LINKS + child];
      }
    }
  }
}
