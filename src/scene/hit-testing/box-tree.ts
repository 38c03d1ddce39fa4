import type { Point3D, Rect3D } from '../../math/index.js';
import { BoxTreeBuilder, BRANCHES, LEAF_BITS, LEAF_ITEMS, NODE_LINKS } from './box-tree-builder.js';
import { BOX_SIZE } from './morton-order.js';
import type { LocalRay } from './ray.js';

export interface BoxVisitor {
  /** Boxes beyond this distance are passed over. A visit may shorten it. */
  readonly reach: { readonly distance: number };
  /** `place` is an index into the tree's `items`. */
  visit(place: number): void;
}

/** More than rounding to 32 bits can take off a box, as a share of the distance from the middle. */
const ROUNDING = 2 ** -22;

/** Gathers items' boxes as 32-bit floats about a common middle, each a little too large rather than too small. */
export class BoxList {
  readonly boxes: Float32Array;
  readonly middle: Point3D;
  private readonly middleParts: Float64Array;

  constructor(count: number, bounds: Rect3D) {
    this.boxes = new Float32Array(BOX_SIZE * count);
    this.middle = bounds.center;
    this.middleParts = Float64Array.from(this.middle.toArray());
  }

  setSide(item: number, axis: number, low: number, high: number): void {
    const from = low - this.middleParts[axis];
    const to = high - this.middleParts[axis];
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
  private readonly middle: Point3D;
  private readonly nodes: Float32Array;
  private readonly links: Int32Array;
  private readonly waitingLinks: Int32Array;
  private readonly waitingDistances: Float64Array;

  constructor(list: BoxList) {
    this.items = list.usableItems();
    this.middle = list.middle;
    const { nodes, used, depth } = new BoxTreeBuilder(list.boxes, this.items);
    this.nodes = nodes.slice(0, used);
    this.links = new Int32Array(this.nodes.buffer);
    this.waitingLinks = new Int32Array(BRANCHES * depth);
    this.waitingDistances = new Float64Array(BRANCHES * depth);
  }

  /** Visits the items in the leaves that the ray meets, nearer leaves first. */
  cast(ray: LocalRay, visitor: BoxVisitor): void {
    const { nodes, links, waitingLinks, waitingDistances, middle } = this;
    const { reach } = visitor;
    const x = ray.x - middle.x;
    const y = ray.y - middle.y;
    const z = ray.z - middle.z;
    // A tiny step in place of none keeps 0 * Infinity out of the sums.
    const perX = 1 / (ray.dx || 1e-200);
    const perY = 1 / (ray.dy || 1e-200);
    const perZ = 1 / (ray.dz || 1e-200);
    const nearX = perX < 0 ? 3 : 0;
    const nearY = perY < 0 ? 4 : 1;
    const nearZ = perZ < 0 ? 5 : 2;
    const farX = 3 - nearX;
    const farY = 5 - nearY;
    const farZ = 7 - nearZ;
    waitingLinks[0] = waitingDistances[0] = 0;
    for (let waiting = 1; waiting > 0;) {
      const farthest = reach.distance * (1 + 1e-12);
      if (waitingDistances[--waiting] > farthest) continue;
      const link = waitingLinks[waiting];
      if (link < 0) {
        const first = ~link >> LEAF_BITS;
        const last = first + (~link & (LEAF_ITEMS - 1));
        for (let place = first; place <= last; place++) visitor.visit(place);
        continue;
      }
      const older = waiting;
      for (let child = 0, box = link; child < BRANCHES; child++, box += BOX_SIZE) {
        let enter = Math.max((nodes[(box + nearX) | 0] - x) * perX, (nodes[(box + nearY) | 0] - y) * perY);
        let leave = Math.min((nodes[(box + farX) | 0] - x) * perX, (nodes[(box + farY) | 0] - y) * perY);
        enter = Math.max(enter, Math.max((nodes[(box + nearZ) | 0] - z) * perZ, 0));
        leave = Math.min(leave, Math.min((nodes[(box + farZ) | 0] - z) * perZ, farthest));
        if (!(enter <= leave * (1 + 1e-12))) continue;
        let to = waiting++;
        for (; to > older && waitingDistances[to - 1] < enter; to--) {
          waitingDistances[to] = waitingDistances[to - 1];
          waitingLinks[to] = waitingLinks[to - 1];
        }
        waitingDistances[to] = enter;
        waitingLinks[to] = links[link + NODE_LINKS + child];
      }
    }
  }
}
