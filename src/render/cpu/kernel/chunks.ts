// Splits a mesh into chunks. Each chunk has its own copy of its vertices, so one thread can bin it alone.

/**
 * Writes a chunk's 16-bit indices to `local`, lists its vertices in `vertices`, and returns their count. The
 * vertices of all chunks are numbered in one sequence from 1, and `lastUses` holds each mesh vertex's latest
 * number. Numbers up to `base` belong to earlier chunks.
 */
export function numberChunk(
  indices: usize,
  count: i32,
  lastUses: usize,
  base: u32,
  local: usize,
  vertices: usize,
): u32 {
  let listed: u32 = 0;
  for (const end = indices + 4 * count; indices < end; indices += 4, local += 2) {
    const vertex = load<u32>(indices);
    let lastUse = load<u32>(lastUses + 4 * vertex);
    if (lastUse <= base) {
      store<u32>(vertices + 4 * listed++, vertex);
      store<u32>(lastUses + 4 * vertex, (lastUse = base + listed));
    }
    store<u16>(local, lastUse - base - 1);
  }
  return listed;
}

/**
 * Copies an attribute of the listed vertices in groups of four: four first components, then four second components,
 * and so on.
 */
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
