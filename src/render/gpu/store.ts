/** Something in the GPU's memory. */
export interface Resource {
  readonly bytes: number;
  destroy(): void;
}

interface Entry {
  readonly resource: Resource;
  holders: number;
}

const MOST_SPARE_BYTES = 128 << 20;
/** Even the smallest resource costs the driver about this much. */
const OVERHEAD_BYTES = 4096;

/** The resources of one device, each under the thing that it was made from, for as long as any is held. */
export class Store {
  readonly #entries = new Map<unknown, Entry>();
  /** Held by nobody but likely to be wanted again, oldest first. */
  readonly #spares = new Map<unknown, Entry>();
  #spareBytes = 0;

  /** Holds a resource by adding its key to `held`. */
  take<Kind extends Resource>(held: Set<unknown>, key: unknown, make: () => Kind): Kind {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = { resource: make(), holders: 0 }));
    if (this.#spares.delete(key)) this.#spareBytes -= entry.resource.bytes + OVERHEAD_BYTES;
    if (!held.has(key)) entry.holders++;
    held.add(key);
    return entry.resource as Kind;
  }

  /** Lets go of all that is in `held`. What nobody else holds is destroyed, or else kept while there is room. */
  giveBack(held: Set<unknown>, keepSpares: boolean): void {
    for (const key of held) {
      const entry = this.#entries.get(key) as Entry;
      if (--entry.holders > 0) continue;
      if (keepSpares) {
        this.#spares.set(key, entry);
        this.#spareBytes += entry.resource.bytes + OVERHEAD_BYTES;
      } else this.#destroy(key, entry);
    }
    held.clear();
    this.trimSpares(MOST_SPARE_BYTES);
  }

  trimSpares(mostBytes: number): void {
    for (const [key, entry] of this.#spares) {
      if (this.#spareBytes <= mostBytes) break;
      this.#spares.delete(key);
      this.#spareBytes -= entry.resource.bytes + OVERHEAD_BYTES;
      this.#destroy(key, entry);
    }
  }

  #destroy(key: unknown, { resource }: Entry): void {
    this.#entries.delete(key);
    resource.destroy();
  }
}
