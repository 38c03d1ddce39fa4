import { snapshotVersion } from '../properties/changeable.js';
import type { Studio } from '../studio/studio.js';
import type { DrawOptions } from './draw-options.js';
import type { Renderable } from './renderable.js';
import { resolveSource } from './source.js';

/** A page's studio. The camera holds still while the content moves, and is fitted again for a new aspect ratio or new content. */
export class LiveStudio {
  private last: { studio: Studio; aspectRatio: number; madeAt: number } | undefined = undefined;

  constructor(
    private readonly source: Renderable,
    private readonly options: DrawOptions,
  ) {}

  /** Once anything has moved the camera, as a user does with camera controls, the studio is left as it is. */
  fittedTo(width: number, height: number): Studio {
    const { last } = this;
    const aspectRatio = width / height;
    if (last) {
      const { studio, madeAt } = last;
      const fits = aspectRatio === last.aspectRatio && studio.subject.structureVersion <= madeAt;
      if (fits || (studio.camera?.version ?? 0) > madeAt) return studio;
    }
    const studio = resolveSource(this.source, { ...this.options, width, height }).root as Studio;
    this.last = { studio, aspectRatio, madeAt: snapshotVersion() };
    return studio;
  }
}
