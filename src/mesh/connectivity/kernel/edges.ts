// An edge runs from a corner to the next corner, and has the first corner's number. Functions that take `start` and
// `end` work on that range of edges or vertices. Arrays hold 32-bit integers, unless a comment says otherwise.

// @inline
export function get(array: usize, index: i32): i32 {
  return load<i32>(array + 4 * <usize>index);
}

// @inline
export function put(array: usize, index: i32, value: i32): void {
  store<i32>(array + 4 * <usize>index, value);
}

// @inline
export function nextCorner(corner: i32): i32 {
  return <u32>corner % 3 == 2 ? corner - 2 : corner + 1;
}

/**
 * Links the edges that have the same lower-numbered vertex, in rising order. `firsts` gets each vertex's first edge plus
 * one, and `nexts` each edge's successor or -1. The range counts back from the last of the `count` edges.
 */
export function chainEdges(
  start: i32,
  end: i32,
  count: i32,
  corners: usize,
  firsts: usize,
  nexts: usize,
): void {
  for (let edge = count - 1 - start; edge >= count - end; edge--) {
    const lower = min(get(corners, edge), get(corners, nextCorner(edge)));
    put(nexts, edge, get(firsts, lower) - 1);
    put(firsts, lower, edge + 1);
  }
}

/**
 * Replaces the links of `chainEdges` by each edge's neighbour, or -1. For each higher-numbered vertex, `waiting` holds
 * the edge that awaits a partner, and that edge's lower-numbered vertex plus one.
 */
export function pairEdges(
  start: i32,
  end: i32,
  corners: usize,
  firsts: usize,
  neighbours: usize,
  waiting: usize,
): void {
  for (let lower = start; lower < end; lower++) {
    for (let edge = get(firsts, lower) - 1, next = 0; edge >= 0; edge = next) {
      next = get(neighbours, edge);
      const at = 2 * (get(corners, edge) + get(corners, nextCorner(edge)) - lower);
      const other = get(waiting, at + 1) == lower + 1 ? get(waiting, at) : -1;
      put(neighbours, edge, other);
      if (other >= 0) put(neighbours, other, edge);
      put(waiting, at, other < 0 ? edge : -1);
      put(waiting, at + 1, lower + 1);
    }
  }
}

/** Whether each edge and its neighbour run in opposite directions. An edge of no length, as at a pole, has none. */
export function isWoundOneWay(start: i32, end: i32, corners: usize, neighbours: usize): bool {
  for (let edge = start; edge < end; edge++) {
    const other = get(neighbours, edge);
    const vertex = get(corners, edge);
    if (other > edge && vertex == get(corners, other) && vertex != get(corners, nextCorner(edge)))
      return false;
  }
  return true;
}

/** Sets an edge's byte in `smooth` if the normals of its two triangles are close. `normals` holds 32-bit floats. */
export function findSmoothEdges(
  start: i32,
  end: i32,
  neighbours: usize,
  normals: usize,
  leastCosine: f64,
  smooth: usize,
): void {
  for (let edge = start; edge < end; edge++) {
    const other = get(neighbours, edge);
    if (other < 0) continue;
    const own = normals + 12 * (<usize>edge / 3);
    const beyond = normals + 12 * (<usize>other / 3);
    let cosine = <f64>load<f32>(own) * load<f32>(beyond);
    cosine += <f64>load<f32>(own, 4) * load<f32>(beyond, 4);
    cosine += <f64>load<f32>(own, 8) * load<f32>(beyond, 8);
    store<u8>(smooth + edge, cosine >= leastCosine);
  }
}
