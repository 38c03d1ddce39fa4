// Turns a mesh into chunks, each with vertices of its own.

/**
 * Writes 16-bit indices for a chunk, lists its vertices, and returns how many there are. `places` has, for each of
 * the mesh's vertices, its place among all the chunks' vertices, from 1. Places up to `base` are in earlier chunks.
 */
export function numberChunk(
  indices: usize,
  count: i32,
  places: usize,
  base: u32,
  local: usize,
  vertices: usize,
): u32 {
  let listed: u32 = 0;
  for (const end = indices + 4 * count; indices < end; indices += 4, local += 2) {
    const vertex = load<u32>(indices);
    let place = load<u32>(places + 4 * vertex);
    if (place <= base) {
      store<u32>(vertices + 4 * listed++, vertex);
      store<u32>(places + 4 * vertex, (place = base + listed));
    }
    store<u16>(local, place - base - 1);
  }
  return listed;
}

/** Writes the listed vertices' values in groups of four: their first components, then their second... */
export function gatherChunk(vertices: usize, count: i32, values: usize, components: i32, to: usize): void {
  const bytes = 4 * components;
  for (const end = vertices + 4 * count; vertices < end; vertices += 16) {
    const first = values + bytes * load<u32>(vertices);
    const second = values + bytes * load<u32>(vertices, 4);
    const third = values + bytes * load<u32>(vertices, 8);
    const fourth = values + bytes * load<u32>(vertices, 12);
    for (let at = 0; at < bytes; at += 4, to += 16) {
      store<u32>(to, load<u32>(first + at));
      store<u32>(to, load<u32>(second + at), 4);
      store<u32>(to, load<u32>(third + at), 8);
      store<u32>(to, load<u32>(fourth + at), 12);
    }
  }
}
