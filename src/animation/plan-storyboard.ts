import { InputError, type Problem } from '../diagnostics/input-error.js';
import { Cell } from '../properties/cell.js';
import { anything, type DependencyObject, property, type PropertyPath } from '../properties/index.js';
import { LEFT_OUT } from '../properties/names.js';
import { checkUses } from '../properties/uses.js';
import { setWarning } from '../properties/warnings.js';
import { AnimationTimeline } from './animation-timeline.js';
import { Clock, Track } from './clock.js';
import type { PlaybackPlan } from './playback.js';
import { resolveTarget } from './target-path.js';
import { ParallelTimeline, type Timeline } from './timeline.js';
import { type ActionContext, findNamed } from './triggers.js';

/** What a timeline animates. A timeline inherits either part from its parent. */
interface Target {
  readonly target: DependencyObject | string | null;
  readonly path: PropertyPath | null;
}

/** Stands in for a property that was not found. The animation still counts towards its storyboard's duration. */
const NO_PROPERTY = property(anything, null);

function lastEnd(clocks: readonly Clock[]): number {
  return clocks.reduce((last, { end }) => Math.max(last, end), 0);
}

/**
 * Makes a storyboard's clocks and finds the properties that it animates. Any error is thrown before anything begins.
 */
export function planStoryboard(
  storyboard: Timeline,
  context: ActionContext,
): Pick<PlaybackPlan, 'root' | 'tracks'> {
  checkUses(storyboard);
  const tracks = new Map<Cell, Track[]>();

  function planAnimation(animation: AnimationTimeline, { target, path }: Target): Clock {
    if (path === null) {
      throw new InputError(`this ${animation.typeName} does not say which property to animate`, {
        wayOut: 'Add Storyboard.TargetProperty, to it or to its Storyboard.',
      });
    }
    const object =
      typeof target === 'string' ? findNamed(target, context, animation) : (target ?? context.element);
    if (object === storyboard) {
      throw new InputError(`this ${animation.typeName} has no target`, {
        wayOut: 'Give it a target or a targetName, or give begin() an element.',
      });
    }
    const cell =
      object === LEFT_OUT ? { noEffect: { reason: 'its target is left out' } } : resolveTarget(object, path);
    if (!(cell instanceof Cell)) {
      const { reason, wayOut }: Problem = cell.noEffect;
      setWarning(animation, planStoryboard, { reason: `this animation has no effect: ${reason}`, wayOut });
      return animation.createTrack(NO_PROPERTY);
    }
    const track = animation.createTrack(cell.property);
    if (tracks.has(cell)) tracks.get(cell)?.push(track);
    else tracks.set(cell, [track]);
    return track;
  }

  function plan(timeline: Timeline, outer: Target): Clock {
    const inherited = {
      target: timeline.target ?? timeline.targetName ?? outer.target,
      path: timeline.targetProperty ?? outer.path,
    };
    try {
      if (timeline instanceof AnimationTimeline) return planAnimation(timeline, inherited);
    } catch (error) {
      throw error instanceof InputError ? error.at(timeline.location) : error;
    }
    if (!(timeline instanceof ParallelTimeline)) {
      setWarning(timeline, planStoryboard, { reason: `${timeline.typeName} is not played` });
      return new Clock(timeline, Infinity);
    }
    const children = timeline.children.items.map((child) => plan(child, inherited));
    const group = new Clock(timeline, lastEnd(children), children);
    for (const clock of group.all())
      if (clock instanceof Track) clock.firstBegin = group.begin + clock.firstBegin / group.speed;
    return group;
  }

  return { root: plan(storyboard, { target: null, path: null }), tracks };
}
