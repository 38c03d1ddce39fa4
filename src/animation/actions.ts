import { InputError, quote } from '../diagnostics/input-error.js';
import { declareClass, instanceOf, nullable, property, string } from '../properties/index.js';
import { setWarning } from '../properties/warnings.js';
import { HandoffBehavior } from './animation-timeline.js';
import { type Playback, playbackSpeed, TimeSeekOrigin } from './playback.js';
import { Storyboard } from './storyboard.js';
import { TimeSpan } from './times.js';
import { type ActionContext, findNamed, TriggerAction } from './triggers.js';

/** Begins a storyboard. Give it a name for the other actions to refer to. */
export class BeginStoryboard extends declareClass(
  'BeginStoryboard',
  TriggerAction,
  {
    storyboard: property(nullable(instanceOf(Storyboard)), null),
    /** Whether its animations replace those already on their properties, or go on top of them. */
    handoffBehavior: property(HandoffBehavior, 'SnapshotAndReplace'),
  },
  { content: 'storyboard', positional: ['storyboard'], affects: 'nothing' },
) {
  invoke(context: ActionContext): void {
    if (!this.storyboard) {
      throw new InputError('this BeginStoryboard has no Storyboard', {
        location: this.location,
        wayOut: 'Put a Storyboard inside it, or set Storyboard="{StaticResource ...}".',
      });
    }
    this.storyboard.beginIn(context, this.handoffBehavior);
  }
}

/** The base of actions on the storyboard that a named BeginStoryboard began. Until that has run, they do nothing. */
export abstract class ControllableStoryboardAction extends declareClass(
  'ControllableStoryboardAction',
  TriggerAction,
  { beginStoryboardName: property(nullable(string), null) },
  { abstract: true, affects: 'nothing' },
) {
  protected abstract control(playback: Playback): void;

  invoke(context: ActionContext): void {
    const { beginStoryboardName: name, location } = this;
    const named = name === null ? null : findNamed(name, context, this);
    if (!(named instanceof BeginStoryboard)) {
      throw new InputError(
        `this ${this.typeName} needs a BeginStoryboard, but its BeginStoryboardName gives ${quote(named)}`,
        {
          location,
          wayOut: 'Give the BeginStoryboard an x:Name, and put that in BeginStoryboardName.',
        },
      );
    }
    const playback = named.storyboard?.playback(context.element);
    try {
      if (playback) this.control(playback);
    } catch (error) {
      throw error instanceof InputError ? error.at(location) : error;
    }
  }
}

/** Pauses a storyboard. */
export class PauseStoryboard extends declareClass('PauseStoryboard', ControllableStoryboardAction, {}) {
  protected control(playback: Playback): void {
    playback.pause();
  }
}

/** Resumes a paused storyboard. */
export class ResumeStoryboard extends declareClass('ResumeStoryboard', ControllableStoryboardAction, {}) {
  protected control(playback: Playback): void {
    playback.resume();
  }
}

/** Stops a storyboard, so that the base values show. */
export class StopStoryboard extends declareClass('StopStoryboard', ControllableStoryboardAction, {}) {
  protected control(playback: Playback): void {
    playback.stop();
  }
}

/** Stops a storyboard and releases it, so that it cannot be resumed. */
export class RemoveStoryboard extends declareClass('RemoveStoryboard', ControllableStoryboardAction, {}) {
  protected control(playback: Playback): void {
    playback.remove();
  }
}

/** Moves a storyboard to its end. */
export class SkipStoryboardToFill extends declareClass(
  'SkipStoryboardToFill',
  ControllableStoryboardAction,
  {},
) {
  protected control(playback: Playback): void {
    playback.skipToFill();
  }
}

/** Moves a storyboard to another time. */
export class SeekStoryboard extends declareClass(
  'SeekStoryboard',
  ControllableStoryboardAction,
  { offset: property(TimeSpan, 0), origin: property(TimeSeekOrigin, 'BeginTime') },
  { affects: 'nothing' },
) {
  protected control(playback: Playback): void {
    playback.seek(this.offset, this.origin);
  }
}

/** Changes how fast a storyboard plays. */
export class SetStoryboardSpeedRatio extends declareClass(
  'SetStoryboardSpeedRatio',
  ControllableStoryboardAction,
  { speedRatio: property(playbackSpeed, 1) },
  { affects: 'nothing' },
) {
  protected control(playback: Playback): void {
    playback.speedRatio = this.speedRatio;
  }
}

/** Plays no sound, but lets a file that has one load. */
export class SoundPlayerAction extends declareClass(
  'SoundPlayerAction',
  TriggerAction,
  { source: property(nullable(string), null) },
  { affects: 'nothing' },
) {
  invoke(): void {
    setWarning(this, SoundPlayerAction, { reason: 'sound is not played' });
  }
}
