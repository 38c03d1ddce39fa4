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
import type { Track } from './track.js';

/** Whether a new animation replaces those on its property, or goes on top of them. */
export const HandoffBehavior = enumeration('HandoffBehavior', ['SnapshotAndReplace', 'Compose']);
export type HandoffBehavior = Handoff;

/** All that the classes for one type of value are made from. */
export interface AnimatedType<Value = unknown, Input = never> {
  readonly type: ValueType<Value, Input>;
  /** A key frame's value, unless it is given one. */
  readonly defaultValue: Value;
  /** Absent if values can only jump. */
  readonly arithmetic?: Arithmetic<Value>;
}

/** A timeline that gives a property its values. */
export abstract class AnimationTimeline extends declareClass(
  'AnimationTimeline',
  Timeline,
  {},
  { abstract: true },
) {
  /** Each class for a type of value has its own. */
  static readonly animated: AnimatedType;

  protected get animated(): AnimatedType {
    return (this.constructor as typeof AnimationTimeline).animated;
  }

  protected abstract makeTrack(property: Property): Track;

  /** Reads its properties, once, for animating a property. Throws if that has another type. */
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

  /** For `beginAnimation`. */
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
