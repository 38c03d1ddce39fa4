// Prefilters an equirectangular image into the levels of an environment map.
//
// A level is the image convolved with a GGX lobe. Sampling the lobe at random makes speckles of a small, bright sun,
// and summing every pixel is too slow. So the image becomes a quadtree, as in the Barnes-Hut method, and a node
// stands for all of its pixels wherever it looks small beside its distance from the lobe's peak. A node is placed at
// the centroid of its light, which keeps a sun where it is.

// A group holds the four children of a node, with one child in each lane of these vectors.
const GROUP_X = 0;
const GROUP_Y = 16;
const GROUP_Z = 32;
const GROUP_SOLID_ANGLE = 48;
/** The radiance times the solid angle. */
const GROUP_RED = 64;
const GROUP_GREEN = 80;
const GROUP_BLUE = 96;
const GROUP_SIZE = 112;

/** The tree's roots are 4 by 2 groups. */
const ROOT_COLUMNS = 4;
/** A node is opened if it is wider than this share of its distance from the peak, plus the lobe's width. */
const OPENING_RATIO: f32 = 0.6;
/** The widest node that may stand for its pixels, in radians. Wider nodes would leave creases at the lobe's horizon. */
const WIDEST_NODE: f32 = 0.2;

let directionX: f32 = 0;
let directionY: f32 = 0;
let directionZ: f32 = 0;

/** Sets the direction to that of a texel of an octahedral map. */
function aimAt(column: i32, row: i32, cells: i32): void {
  const u = <f32>(column * 2 - cells) / <f32>cells;
  const v = <f32>(row * 2 - cells) / <f32>cells;
  const y = <f32>1 - abs(u) - abs(v);
  const x = y < 0 ? copysign<f32>(1 - abs(v), u) : u;
  const z = y < 0 ? copysign<f32>(1 - abs(u), v) : v;
  const length = sqrt(x * x + y * y + z * z);
  directionX = x / length;
  directionY = y / length;
  directionZ = z / length;
}

// @inline
function mix(from: v128, to: v128, share: f32): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), f32x4.splat(share)));
}

// @inline
function sum(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    (f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3))
  );
}

// @inline
function addProduct(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

/** Adds `weight` times a row of RGBA pixels to a row of another width. The filter is a box, which keeps energy. */
export function addResizedRow(from: usize, width: i32, weight: f32, to: usize, newWidth: i32): void {
  // Positions are counted in units of which an old pixel has newWidth, and a new pixel has width.
  const scale = weight / <f32>width;
  const brightest = f32x4.splat(1e9);
  let oldLeft = newWidth;
  for (let x = 0; x < newWidth; x++, to += 16) {
    let total = v128.load(to);
    for (let newLeft = width; newLeft > 0;) {
      const overlap = min(oldLeft, newLeft);
      // NaN and negative values become 0.
      const pixel = f32x4.pmin(brightest, f32x4.pmax(f32x4.splat(0), v128.load(from)));
      total = addProduct(total, pixel, f32x4.splat(<f32>overlap * scale));
      newLeft -= overlap;
      if ((oldLeft -= overlap) == 0) {
        oldLeft = newWidth;
        from += 16;
      }
    }
    v128.store(to, total);
  }
}

/** Writes one row of the mirror level from an image that is twice as wide as it is high. */
export function mirrorRow(image: usize, height: i32, row: i32, cells: i32, to: usize): void {
  const width = 2 * height;
  const perRadian = <f32>height / Mathf.PI;
  for (let column = 0; column <= cells; column++, to += 16) {
    aimAt(column, row, cells);
    // Adding 0 turns -0 into 0, so that the two copies of a texel on a seam agree.
    const x = Mathf.atan2(directionZ + 0, directionX + 0) * perRadian + <f32>(height + width) - 0.5;
    const y = min<f32>(max<f32>(Mathf.acos(directionY) * perRadian - 0.5, 0), <f32>(height - 1));
    const left = 16 * (<i32>x % width);
    const right = 16 * ((<i32>x + 1) % width);
    const above = image + 16 * width * <i32>y;
    const below = image + 16 * width * min(<i32>y + 1, height - 1);
    const upper = mix(v128.load(above + left), v128.load(above + right), x - floor(x));
    const lower = mix(v128.load(below + left), v128.load(below + right), x - floor(x));
    v128.store(to, mix(upper, lower, y - floor(y)));
  }
}

/** The address of a group. Depth 0 holds the roots, and each depth has four times the groups of the one above. */
// @inline
function groupAt(tree: usize, depth: i32, column: i32, row: i32): usize {
  const above = (8 * ((1 << (2 * depth)) - 1)) / 3;
  return tree + GROUP_SIZE * (above + row * (ROOT_COLUMNS << depth) + column);
}

/** The address of a node's lane in its group. */
// @inline
function nodeAt(tree: usize, depth: i32, column: i32, row: i32): usize {
  return groupAt(tree, depth, column >> 1, row >> 1) + 4 * ((column & 1) + 2 * (row & 1));
}

/** The bytes in a tree whose leaves are at this depth. */
export function treeBytes(depth: i32): i32 {
  return <i32>groupAt(0, depth + 1, 0, 0);
}

/**
 * Builds the tree of an image that is 4 << depth pixels high. `angles` holds the cosine and sine of (n + 0.5) pi /
 * height for each column n.
 */
export function buildTree(image: usize, angles: usize, depth: i32, tree: usize): void {
  for (let row = 0; row < 4 << depth; row++) {
    const radius = load<f32>(angles + 8 * row, 4);
    for (let column = 0; column < 8 << depth; column++, image += 16) {
      const node = nodeAt(tree, depth, column, row);
      store<f32>(node, -radius * load<f32>(angles + 8 * column), GROUP_X);
      store<f32>(node, load<f32>(angles + 8 * row), GROUP_Y);
      store<f32>(node, -radius * load<f32>(angles + 8 * column, 4), GROUP_Z);
      store<f32>(node, radius, GROUP_SOLID_ANGLE);
      for (let channel = 0; channel < 3; channel++)
        store<f32>(node + 16 * channel, radius * load<f32>(image + 4 * channel), GROUP_RED);
    }
  }
  for (; depth > 0; depth--)
    for (let row = 0; row < 2 << depth; row++)
      for (let column = 0; column < 4 << depth; column++)
        mergeChildren(groupAt(tree, depth, column, row), nodeAt(tree, depth - 1, column, row));
}

function mergeChildren(group: usize, node: usize): void {
  // A little of the solid angle keeps a black node at its centre.
  let light = f32x4.mul(v128.load(group, GROUP_SOLID_ANGLE), f32x4.splat(1e-9));
  for (let field = GROUP_SOLID_ANGLE; field <= GROUP_BLUE; field += 16) {
    store<f32>(node + field, sum(v128.load(group + field)));
    if (field != GROUP_SOLID_ANGLE) light = f32x4.add(light, v128.load(group + field));
  }
  const x = sum(f32x4.mul(light, v128.load(group, GROUP_X)));
  const y = sum(f32x4.mul(light, v128.load(group, GROUP_Y)));
  const z = sum(f32x4.mul(light, v128.load(group, GROUP_Z)));
  const length = sqrt(x * x + y * y + z * z);
  store<f32>(node, x / length, GROUP_X);
  store<f32>(node, y / length, GROUP_Y);
  store<f32>(node, z / length, GROUP_Z);
}

let root: usize = 0;
let leafDepth = 0;
let alpha: f32 = 0;
let totalWeight = f32x4(0, 0, 0, 0);
let totalRed = f32x4(0, 0, 0, 0);
let totalGreen = f32x4(0, 0, 0, 0);
let totalBlue = f32x4(0, 0, 0, 0);

/** Adds a group's light, seen through the lobe about the current direction, to the totals. */
function gather(depth: i32, column: i32, row: i32): void {
  const group = groupAt(root, depth, column, row);
  let cosine = f32x4.mul(v128.load(group, GROUP_X), f32x4.splat(directionX));
  cosine = addProduct(cosine, v128.load(group, GROUP_Y), f32x4.splat(directionY));
  cosine = addProduct(cosine, v128.load(group, GROUP_Z), f32x4.splat(directionZ));

  // With the viewer along the normal, GGX is 1 / spread^2, up to a constant factor.
  const halfSineSquared = f32x4.mul(f32x4.sub(f32x4.splat(1), cosine), f32x4.splat(0.5));
  const spread = addProduct(f32x4.splat(alpha * alpha), halfSineSquared, f32x4.splat(1 - alpha * alpha));
  const width = <f32>(Mathf.PI / 4) / <f32>(1 << depth);
  // The spread is about the square of half the distance from the peak, plus the square of half the lobe's width.
  const reach = width / (2 * OPENING_RATIO);
  const isNear = f32x4.lt(spread, f32x4.splat(width > WIDEST_NODE && alpha > 0.1 ? 2 : reach * reach));
  const isOpened = v128.and(isNear, f32x4.gt(cosine, f32x4.splat(depth < leafDepth ? -width : 2)));

  const lobe = f32x4.div(f32x4.pmax(f32x4.splat(0), cosine), f32x4.mul(spread, spread));
  const weight = v128.andnot(lobe, isOpened);
  totalWeight = addProduct(totalWeight, weight, v128.load(group, GROUP_SOLID_ANGLE));
  totalRed = addProduct(totalRed, weight, v128.load(group, GROUP_RED));
  totalGreen = addProduct(totalGreen, weight, v128.load(group, GROUP_GREEN));
  totalBlue = addProduct(totalBlue, weight, v128.load(group, GROUP_BLUE));
  for (let lanes = i32x4.bitmask(isOpened); lanes; lanes &= lanes - 1)
    gather(depth + 1, 2 * column + (ctz(lanes) & 1), 2 * row + (ctz(lanes) >> 1));
}

/** Writes one row of the level for a roughness above 0. */
export function convolveRow(tree: usize, depth: i32, roughness: f32, row: i32, cells: i32, to: usize): void {
  root = tree;
  leafDepth = depth;
  alpha = roughness * roughness;
  for (let column = 0; column <= cells; column++, to += 16) {
    aimAt(column, row, cells);
    totalWeight = totalRed = totalGreen = totalBlue = f32x4.splat(0);
    for (let index = 0; index < 2 * ROOT_COLUMNS; index++)
      gather(0, index % ROOT_COLUMNS, index / ROOT_COLUMNS);
    const total = f32x4(sum(totalRed), sum(totalGreen), sum(totalBlue), 0);
    v128.store(to, f32x4.div(total, f32x4.splat(sum(totalWeight))));
  }
}
