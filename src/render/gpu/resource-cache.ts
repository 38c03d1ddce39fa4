/** Something in the GPU's memory. */
export interface Resource {
  readonly bytes: number;
  destroy(): void;
}

interface Entry {
  readonly resource: Resource;
  holders: number;
}

const MAX_UNUSED_BYTES = 128 << 20;
/** Even the smallest resource costs the driver about this much. */
const OVERHEAD_BYTES = 4096;

/** A device's reference-counted resources, keyed by the mesh, texture or description that each was made from. */
export class ResourceCache {
  private readonly entries = new Map<unknown, Entry>();
  /** Resources that nobody holds but that may be needed again, oldest first. */
  private readonly unused = new Map<unknown, Entry>();
  private unusedBytes = 0;

  /** Returns the resource for a key, making it if necessary. The holder's set `held` records the reference. */
  acquire<Kind extends Resource>(held: Set<unknown>, key: unknown, make: () => Kind): Kind {
    let entry = this.entries.get(key);
    if (!entry) this.entries.set(key, (entry = { resource: make(), holders: 0 }));
    if (this.unused.delete(key)) this.unusedBytes -= entry.resource.bytes + OVERHEAD_BYTES;
    if (!held.has(key)) entry.holders++;
    held.add(key);
    return entry.resource as Kind;
  }

  /**
   * Releases every reference in `held`. A resource with no holder left is destroyed or, with `keepUnused`, kept
   * while there is room.
   */
  release(held: Set<unknown>, keepUnused: boolean): void {
    for (const key of held) {
      const entry = this.entries.get(key) as Entry;
      if (--entry.holders > 0) continue;
      if (keepUnused) {
        this.unused.set(key, entry);
        this.unusedBytes += entry.resource.bytes + OVERHEAD_BYTES;
      } else this.destroy(key, entry);
    }
    held.clear();
    this.trimUnused(MAX_UNUSED_BYTES);
  }

  trimUnused(mostBytes: number): void {
    for (const [key, entry] of this.unused) {
      if (this.unusedBytes <= mostBytes) break;
      this.unused.delete(key);
      this.unusedBytes -= entry.resource.bytes + OVERHEAD_BYTES;
      this.destroy(key, entry);
    }
  }

  private destroy(key: unknown, { resource }: Entry): void {
    this.entries.delete(key);
    resource.destroy();
  }
}
