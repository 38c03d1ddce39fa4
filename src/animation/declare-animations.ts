// Makes WPF's family of classes for one type of value, such as Color: ColorAnimation, ColorKeyFrame and the rest.
import { InputError } from '../diagnostics/input-error.js';
import type { CollectionClass } from '../properties/collection.js';
import type { Accessors, DeclaredClass } from '../properties/declare-class.js';
import {
  type Collection,
  collectionOf,
  collectionProperty,
  declareClass,
  instanceOf,
  nullable,
  Property,
  property,
  type ValueType,
} from '../properties/index.js';
import { ownProperty } from '../properties/property.js';
import type { AnimatedType } from './animation-timeline.js';
import type { Arithmetic } from './arithmetic.js';
import { type Curve, linear } from './easing.js';
import { additiveProperties, FromToAnimation, optionalEasing } from './from-to-animation.js';
import { KeyFrame, KeyFrameAnimation } from './key-frames.js';
import { KeySpline, type KeySplineLike } from './key-spline.js';
import type { DurationLike } from './times.js';

type Declarations = Readonly<Record<string, Property>>;

type KeyFrameClass<Value, Input, Own = unknown, Third extends string[] = []> = DeclaredClass<
  typeof KeyFrame,
  { value: Property<Value, Input> } & Own,
  ['value', 'keyTime', ...Third]
>;
type KeyFrameOf<Value, Input> = KeyFrame & Accessors<{ value: Property<Value, Input> }>;
type KeyFrames<Frame> = { keyFrames: Property<Collection<Frame>, Iterable<Frame>> };
type Ends<Value, Input> = Record<'from' | 'to' | 'by', Property<Value | null, Input | null>>;
type Named<Name extends string, Class> = Readonly<Record<Name, Class>>;

type FromToClass<Value, Input, Extra> = DeclaredClass<
  typeof FromToAnimation,
  Ends<Value, Input> & Extra,
  ['from', 'to', 'duration', 'fillBehavior']
> &
  (new (to: Input, duration: DurationLike) => FromToAnimation & Accessors<Ends<Value, Input> & Extra>);

/** The classes for a type whose values can only jump, by their names. */
export type DiscreteFamily<Name extends string, Value, Input, Additive = unknown> = Named<
  `${Name}KeyFrame`,
  KeyFrameClass<Value, Input>
> &
  Named<`Discrete${Name}KeyFrame`, KeyFrameClass<Value, Input>> &
  Named<`${Name}KeyFrameCollection`, CollectionClass<KeyFrameOf<Value, Input>, KeyFrameOf<Value, Input>>> &
  Named<
    `${Name}AnimationUsingKeyFrames`,
    DeclaredClass<typeof KeyFrameAnimation, KeyFrames<KeyFrameOf<Value, Input>> & Additive>
  >;

/** The classes for a type whose values can be interpolated, by their names. */
export type Family<Name extends string, Value, Input, Extra> = DiscreteFamily<
  Name,
  Value,
  Input,
  ReturnType<typeof additiveProperties>
> &
  Named<`${Name}Animation`, FromToClass<Value, Input, Extra>> &
  Named<`Linear${Name}KeyFrame`, KeyFrameClass<Value, Input, Extra>> &
  Named<
    `Spline${Name}KeyFrame`,
    KeyFrameClass<Value, Input, Extra & { keySpline: Property<KeySpline, KeySplineLike> }, ['keySpline']>
  > &
  Named<
    `Easing${Name}KeyFrame`,
    KeyFrameClass<
      Value,
      Input,
      Extra & Pick<(typeof FromToAnimation)['properties'], 'easingFunction'>,
      ['easingFunction']
    >
  >;

const invisible = { affects: 'nothing' } as const;

function byTypeName(...classes: { readonly typeName: string }[]): never {
  return Object.fromEntries(classes.map((type) => [type.typeName, type])) as never;
}

/** Restricts a type to the values that an animation can use, which excludes NaN and the infinities. */
function usable<Value>(type: ValueType<Value>, arithmetic: Arithmetic<Value>): ValueType {
  const from = (input: never): unknown => {
    const value = type.from(input);
    if (arithmetic.isUsable(value)) return value;
    throw new InputError(`an animation cannot go from, to or by ${String(value)}`, {
      wayOut: 'Give finite numbers.',
    });
  };
  return { ...type, typeName: type.typeName, from };
}

function declareKeyFrames(name: string, animated: AnimatedType, additive: Declarations) {
  const { type, defaultValue } = animated;
  // The link is 'shows', so that the animated object can become the value's parent.
  const value = new Property(type, defaultValue, { link: 'shows' });
  const Frame = declareClass(`${name}KeyFrame`, KeyFrame, { value }, { ...invisible, abstract: true });
  const Discrete = declareClass(`Discrete${name}KeyFrame`, Frame, {}, { positional: ['value', 'keyTime'] });
  const Frames = collectionOf(`${name}KeyFrameCollection`, instanceOf(Frame), 'nothing');
  const Animation = declareClass(
    `${name}AnimationUsingKeyFrames`,
    KeyFrameAnimation,
    { ...additive, keyFrames: collectionProperty(Frames) },
    { ...invisible, content: 'keyFrames' },
  );
  return { Frame, classes: [Frame, Discrete, Frames, Object.assign(Animation, { animated })] };
}

/** Declares the classes for a type whose values cannot be interpolated. */
export function declareDiscreteAnimations<const Name extends string, Value, Input>(
  name: Name,
  type: ValueType<Value, Input>,
  defaultValue: NoInfer<Value>,
): DiscreteFamily<Name, Value, Input> {
  return byTypeName(...declareKeyFrames(name, { type, defaultValue }, {}).classes);
}

/** Declares the classes for a type whose values can be interpolated. `extra` gives them further properties. */
export function declareAnimations<
  const Name extends string,
  Value,
  Input,
  Extra extends Declarations | object = object,
>(
  name: Name,
  type: ValueType<Value, Input>,
  arithmetic: Arithmetic<Value>,
  extra: () => Extra = () => ({}) as Extra,
): Family<Name, Value, Input, Extra> {
  const animated = { type, defaultValue: arithmetic.zero, arithmetic } as AnimatedType;
  const { Frame, classes } = declareKeyFrames(name, animated, additiveProperties());
  const end = (): Property => property(nullable(usable(type, arithmetic)), null);
  const more = extra as () => object;
  const FromTo = declareClass(
    `${name}Animation`,
    FromToAnimation,
    { from: end(), to: end(), by: end(), ...more() },
    { ...invisible, positional: ['from', 'to', 'duration', 'fillBehavior'] },
  );

  class Linear extends declareClass(
    `Linear${name}KeyFrame`,
    Frame,
    { ...more() },
    { ...invisible, positional: ['value', 'keyTime'] },
  ) {
    override approach(): Curve {
      return linear;
    }
  }

  class Spline extends declareClass(
    `Spline${name}KeyFrame`,
    Frame,
    { keySpline: ownProperty(KeySpline, () => new KeySpline()), ...more() },
    { ...invisible, positional: ['value', 'keyTime', 'keySpline'] },
  ) {
    override approach(): Curve {
      return this.keySpline.toCurve();
    }
  }

  class Easing extends declareClass(
    `Easing${name}KeyFrame`,
    Frame,
    { easingFunction: property(optionalEasing, null), ...more() },
    { ...invisible, positional: ['value', 'keyTime', 'easingFunction'] },
  ) {
    override approach(): Curve {
      return this.easingFunction?.toCurve() ?? linear;
    }
  }

  return byTypeName(...classes, Object.assign(FromTo, { animated }), Linear, Spline, Easing);
}
