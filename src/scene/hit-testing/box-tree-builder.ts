import { BOX_SIZE, sortInMortonOrder } from './morton-order.js';

/** A node has up to four children. It stores a box for each child, and then a link for each. */
export const BRANCHES = 4;
export const NODE_LINKS = BRANCHES * BOX_SIZE;
const NODE_SIZE = NODE_LINKS + BRANCHES;
/**
 * A link is the child node's offset. For a leaf it is the bitwise complement of (first item * LEAF_ITEMS + count - 1).
 */
export const LEAF_BITS = 2;
export const LEAF_ITEMS = 1 << LEAF_BITS;

/** When fewer items than this share one Morton code, they are split in half without sorting again. */
const WORTH_SORTING_AGAIN = 64;

/**
 * Builds a linear bounding volume hierarchy (LBVH). The items are sorted by Morton code, and a range is split at the
 * highest bit in which its codes differ, which halves the space. Three splits give a node its four children.
 */
export class BoxTreeBuilder {
  readonly nodes: Float32Array;
  readonly links: Int32Array;
  used = 0;
  depth = 0;
  private readonly codes: Int32Array;

  constructor(
    private readonly boxes: Float32Array,
    private readonly items: Int32Array,
  ) {
    this.codes = new Int32Array(items.length);
    sortInMortonOrder(boxes, items, this.codes);
    // Every node has four children or more than four items, so there is at most one node for every three items.
    this.nodes = new Float32Array(NODE_SIZE * (Math.ceil(items.length / 3) + 1));
    this.links = new Int32Array(this.nodes.buffer);
    this.addNode(0, items.length, 1);
  }

  private addNode(start: number, end: number, depth: number): number {
    const node = this.used;
    this.used += NODE_SIZE;
    this.depth = Math.max(this.depth, depth);
    const cuts = this.cutsOf(start, end);
    for (let child = 0; child < BRANCHES; child++) {
      const first = cuts[child];
      const count = cuts[child + 1] - first;
      const box = node + BOX_SIZE * child;
      for (let axis = box; axis < box + 3; axis++) {
        this.nodes[axis] = Infinity;
        this.nodes[axis + 3] = -Infinity;
      }
      if (count > LEAF_ITEMS) {
        const link = (this.links[node + NODE_LINKS + child] = this.addNode(first, first + count, depth + 1));
        for (let i = 0; i < BRANCHES; i++) this.grow(box, this.nodes, link + BOX_SIZE * i);
      } else {
        this.links[node + NODE_LINKS + child] = ~(first * LEAF_ITEMS + count - 1);
        for (let i = first; i < first + count; i++) this.grow(box, this.boxes, BOX_SIZE * this.items[i]);
      }
    }
    return node;
  }

  /** The index at which each child starts, and then the end. Children that are not needed are empty. */
  private cutsOf(start: number, end: number): number[] {
    const cuts = [start, end, end, end, end];
    for (let parts = 1; parts < BRANCHES; parts++) {
      let largest = 0;
      for (let i = 1; i < parts; i++)
        if (cuts[i + 1] - cuts[i] > cuts[largest + 1] - cuts[largest]) largest = i;
      if (cuts[largest + 1] - cuts[largest] <= LEAF_ITEMS) break;
      for (let i = parts; i > largest; i--) cuts[i + 1] = cuts[i];
      cuts[largest + 1] = this.split(cuts[largest], cuts[largest + 2]);
    }
    return cuts;
  }

  private split(start: number, end: number): number {
    const { codes } = this;
    // A distant outlier puts all other items into one cell, so they get new codes of their own.
    if (codes[start] === codes[end - 1] && end - start >= WORTH_SORTING_AGAIN && codes[start] >= 0) {
      sortInMortonOrder(this.boxes, this.items.subarray(start, end), codes.subarray(start, end));
      if (codes[start] === codes[end - 1]) codes.fill(-1, start, end);
    }
    if (codes[start] === codes[end - 1]) return (start + end) >> 1;
    const bit = 1 << (31 - Math.clz32(codes[start] ^ codes[end - 1]));
    let low = start;
    let high = end - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (codes[middle] & bit) high = middle;
      else low = middle;
    }
    return high;
  }

  private grow(box: number, others: Float32Array, other: number): void {
    const { nodes } = this;
    for (let axis = 0; axis < 3; axis++) {
      nodes[box + axis] = Math.min(nodes[box + axis], others[other + axis]);
      nodes[box + axis + 3] = Math.max(nodes[box + axis + 3], others[other + axis + 3]);
    }
  }
}
