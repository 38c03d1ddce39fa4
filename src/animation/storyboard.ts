import { InputError } from '../diagnostics/input-error.js';
import { declareClass, type DependencyObject } from '../properties/index.js';
import { HandoffBehavior } from './animation-timeline.js';
import { planStoryboard } from './plan-storyboard.js';
import { Playback, type TimeSeekOrigin } from './playback.js';
import { ParallelTimeline, targetProperties } from './timeline.js';
import type { TimeSpanLike } from './times.js';
import type { ActionContext } from './triggers.js';

/** Animations that name their targets, and begin together. */
export class Storyboard extends declareClass(
  'Storyboard',
  ParallelTimeline,
  {},
  { positional: ['children'], attached: targetProperties },
) {
  private readonly playbacks = new WeakMap<DependencyObject, Playback>();
  private latest: Playback | undefined = undefined;

  /**
   * Begins the storyboard at the scene's present time. Names are looked up from `element`, which is also the default
   * target. Without an element, names are looked up from the storyboard's own place in the tree.
   */
  begin(element: DependencyObject = this, handoff: HandoffBehavior = 'SnapshotAndReplace'): Playback {
    return this.beginIn({ element }, HandoffBehavior.from(handoff));
  }

  /** @internal Like `begin`, for triggers, which may bring their own names and layer. */
  beginIn(context: ActionContext, handoff: HandoffBehavior): Playback {
    const { element, layer = 0 } = context;
    const { root, tracks } = planStoryboard(this, context);
    const targets = element === this ? Array.from(tracks.keys(), (cell) => cell.object) : [];
    this.latest = new Playback({
      root,
      tracks,
      anchors: [...new Set([element, ...targets])],
      handoff,
      layer,
    });
    this.playbacks.set(element, this.latest);
    return this.latest;
  }

  /**
   * The storyboard's latest playback, on `element` if that is given. It is undefined if the storyboard has not begun.
   */
  playback(element?: DependencyObject): Playback | undefined {
    return element ? this.playbacks.get(element) : this.latest;
  }

  pause(element?: DependencyObject): void {
    this.begun(element).pause();
  }

  resume(element?: DependencyObject): void {
    this.begun(element).resume();
  }

  /** Seeks in the storyboard's latest playback. */
  seek(offset: TimeSpanLike, origin?: TimeSeekOrigin): void {
    this.begun().seek(offset, origin);
  }

  skipToFill(element?: DependencyObject): void {
    this.begun(element).skipToFill();
  }

  stop(element?: DependencyObject): void {
    this.playback(element)?.stop();
  }

  remove(element?: DependencyObject): void {
    this.playback(element)?.remove();
  }

  private begun(element?: DependencyObject): Playback {
    const playback = this.playback(element);
    if (playback) return playback;
    throw new InputError('this Storyboard has not begun', {
      location: this.location,
      wayOut: 'Call begin() first.',
    });
  }
}
