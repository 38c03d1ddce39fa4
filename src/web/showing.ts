import type { Changeable } from '../properties/changeable.js';
import { clockOf, type SceneClock } from '../properties/scene-clock.js';
import { selfAndDescendants } from '../properties/tree.js';
import { Visual3D } from '../scene/visuals.js';
import type { DrawOptions, RecordOptions } from '../pipeline/draw-options.js';
import { contentOf, defaultTransparencyOf, type Renderable } from '../pipeline/renderable.js';
import type { LiveStudio } from '../pipeline/live-studio.js';
import { UIElement } from '../ui/core/ui-element.js';
import { recordScene } from '../pipeline/render.js';
import type { DisplayList } from '../paint/painter/display-list.js';

/** One source for as long as a presenter has it: its tree, its time and its changes. */
export class Showing {
  readonly clock: SceneClock;
  /** The source's own root, or the studio around it. It is undefined until the first picture. */
  root: UIElement | undefined;
  #stopWatching: (() => void)[] = [];
  #fontArrivals = 0;
  readonly #subject: Changeable;

  /** 3D content with no viewport needs the code of a studio, which is fetched only then. */
  static async of(source: Renderable, options: DrawOptions, onChange: () => void): Promise<Showing> {
    const subject = contentOf(source);
    if (subject instanceof UIElement) return new Showing(source, undefined, onChange);
    const { LiveStudio } = await import('../pipeline/live-studio.js');
    return new Showing(source, new LiveStudio(source, options), onChange);
  }

  private constructor(
    readonly source: Renderable,
    private readonly studio: LiveStudio | undefined,
    private readonly onChange: () => void,
  ) {
    this.#subject = contentOf(source);
    this.clock = clockOf(this.#subject);
  }

  record(options: RecordOptions & { width: number; height: number }): DisplayList {
    const root = this.studio?.fittedTo(options.width, options.height) ?? (this.#subject as UIElement);
    if (root !== this.root) {
      this.stop();
      this.root = root;
      this.#stopWatching = [root, this.#subject].map((watched) => watched.onChange(this.onChange));
    }
    const defaultTransparency = defaultTransparencyOf(this.source);
    return recordScene({ root, content: this.#subject, defaultTransparency }, options);
  }

  /** Has text measured again if fonts have come since it last was, and tells whether they have. */
  noteFonts(arrivals: number): boolean {
    if (arrivals === this.#fontArrivals) return false;
    this.#fontArrivals = arrivals;
    for (const node of selfAndDescendants(this.#subject))
      if (node instanceof UIElement || node instanceof Visual3D) node.touch('layout');
    return true;
  }

  stop(): void {
    for (const stop of this.#stopWatching) stop();
  }
}
