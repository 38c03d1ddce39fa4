import type { PrefilteredEnvironment } from '../render/frame/frame.js';
import type { Environment } from '../render/frame/lighting.js';

/** A map takes up to 5 MB. */
const MAX_KEPT = 4;

/** The environments that were used last, so that many pictures share one prefiltering. */
export class RecentEnvironments {
  private readonly byKey = new Map<string, Environment>();

  /** The environment for a key. `read` is called unless that environment is kept. A failure is not kept. */
  open(key: string, read: () => Promise<PrefilteredEnvironment>): Environment {
    const { byKey } = this;
    const environment = byKey.get(key) ?? { key, map: read() };
    byKey.delete(key);
    byKey.set(key, environment);
    environment.map.catch(() => byKey.delete(key));
    for (const oldest of [...byKey.keys()].slice(0, -MAX_KEPT)) byKey.delete(oldest);
    return environment;
  }
}
