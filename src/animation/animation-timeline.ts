import { InputError, withArticle } from '../diagnostics/input-error.js';
import type { HandoffBehavior as Handoff } from '../properties/dependency-object.js';
import {
  anything,
  declareClass,
  type DependencyObject,
  enumeration,
  type Property,
  type ValueType,
} from '../properties/index.js';
import type { Arithmetic } from './arithmetic.js';
import { Playback } from './playback.js';
import { Timeline } from './timeline.js';
import type { Track } from './clock.js';

/** Whether a new animation replaces those on its property, or goes on top of them. */
export const HandoffBehavior = enumeration('HandoffBehavior', ['SnapshotAndReplace', 'Compose']);
export type HandoffBehavior = Handoff;

/** Describes a type of value that can be animated. */
export interface AnimatedType<Value = unknown, Input = never> {
  readonly type: ValueType<Value, Input>;
  /** The default value of a key frame. */
  readonly defaultValue: Value;
  /** Absent if values cannot be interpolated. */
  readonly arithmetic?: Arithmetic<Value>;
}

/** A timeline that gives a property its values. */
export abstract class AnimationTimeline extends declareClass(
  'AnimationTimeline',
  Timeline,
  {},
  { abstract: true },
) {
  /** The type of value that the class animates. Each concrete class sets its own. */
  static readonly animated: AnimatedType;

  protected get animated(): AnimatedType {
    return (this.constructor as typeof AnimationTimeline).animated;
  }

  protected abstract makeTrack(property: Property): Track;

  /** @internal Makes a track from the animation's current settings. Throws if the property has another type. */
  createTrack(property: Property): Track {
    const [given, wanted] = [this.animated.type.typeName, property.type.typeName];
    if (given === wanted || given === anything.typeName || wanted === anything.typeName)
      return this.makeTrack(property);
    const fitting =
      /^(Double|Int32|Color|Point|Vector|Size|Rect|Thickness|(Point|Vector|Rotation)3D|Quaternion)$/.test(
        wanted,
      )
        ? `${wanted}Animation`
        : 'ObjectAnimationUsingKeyFrames';
    throw new InputError(
      `${withArticle(this.typeName)} cannot animate ${property.xamlName}, which is ${withArticle(wanted)}`,
      {
        location: this.location,
        wayOut: `Use ${withArticle(fitting)}, or choose ${withArticle(given)} property.`,
      },
    );
  }

  /** Begins the animation on a property of an object. `beginAnimation` calls this method. */
  beginOn(object: DependencyObject, property: Property, handoff: Handoff): Playback {
    const root = this.createTrack(property);
    const tracks = new Map([[object.cell(property), [root]]]);
    return new Playback({
      root,
      tracks,
      anchors: [object],
      handoff: HandoffBehavior.from(handoff),
      layer: 0,
    });
  }
}
