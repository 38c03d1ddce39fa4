import { element, elementsIn } from '../markup.js';

const EASINGS = {
  QuadraticEase: {},
  CubicEase: {},
  QuarticEase: {},
  QuinticEase: {},
  SineEase: {},
  CircleEase: {},
  PowerEase: { Power: (dice) => dice.number(0.3, 6) },
  BackEase: { Amplitude: (dice) => dice.number(0, 1.2) },
  ExponentialEase: { Exponent: (dice) => dice.number(-5, 7) },
  ElasticEase: { Oscillations: (dice) => dice.integer(0, 5), Springiness: (dice) => dice.number(0, 6) },
  BounceEase: { Bounces: (dice) => dice.integer(0, 5), Bounciness: (dice) => dice.number(0.8, 4) },
};
/** These go beyond their ends, where WPF would refuse a negative size. */
const OVERSHOOTING = ['BackEase', 'ElasticEase'];
const DISCRETE_KINDS = ['Matrix', 'Boolean', 'Object'];
const PATH_SETTINGS = {
  Double: (dice) => ({ Source: dice.pick('X', 'X', 'Y', 'Y', 'Angle') }),
  Point: () => ({}),
  Matrix: (dice) => ({ DoesRotateWithTangent: dice.maybePick(0.5, 'True') }),
};

const seconds = (dice, least, most) => `0:0:${dice.number(least, most).toFixed(2)}`;

function easing(dice, isSize) {
  const type = dice.pick(...Object.keys(EASINGS).filter((name) => !isSize || !OVERSHOOTING.includes(name)));
  const settings = Object.entries(EASINGS[type]).map(([name, make]) => [
    name,
    dice.maybe(0.7, () => make(dice)),
  ]);
  return element(type, {
    EasingMode: dice.maybePick(0.7, 'EaseIn', 'EaseInOut'),
    ...Object.fromEntries(settings),
  });
}

/** `rarity` scales the chance of each setting. */
function timing(dice, rarity) {
  const maybe = (chance, make) => dice.maybe(chance * rarity, make);
  return {
    BeginTime: maybe(0.3, () => seconds(dice, 0, 1.5)),
    Duration: maybe(0.8, () => seconds(dice, 0.5, 5)),
    SpeedRatio: maybe(0.2, () => dice.number(0.3, 3)),
    AutoReverse: maybe(0.3, () => 'True'),
    RepeatBehavior: maybe(0.5, () => dice.pick('Forever', `${dice.number(0.5, 4)}x`, seconds(dice, 1, 6))),
    AccelerationRatio: maybe(0.2, () => dice.number(0, 0.5)),
    DecelerationRatio: maybe(0.2, () => dice.number(0, 0.5)),
    FillBehavior: maybe(0.15, () => 'Stop'),
  };
}

function keyFrame(dice, kind, value, isSize) {
  const style = DISCRETE_KINDS.includes(kind)
    ? 'Discrete'
    : dice.pick('Linear', 'Discrete', 'Spline', 'Easing');
  // WPF throws if paced keys have no distance between them.
  const paced = DISCRETE_KINDS.includes(kind) ? 'Uniform' : 'Paced';
  return element(`${style}${kind}KeyFrame`, {
    KeyTime: dice.pick(seconds(dice, 0, 4), `${dice.integer(0, 100)}%`, 'Uniform', paced, undefined),
    Value: value(),
    KeySpline: style === 'Spline' ? dice.tuple(4, 0, 1) : undefined,
    EasingFunction: style === 'Easing' ? easing(dice, isSize) : undefined,
    UseShortestPath: kind === 'Quaternion' && style !== 'Discrete' ? dice.maybePick(0.3, 'False') : undefined,
  });
}

function animation(draft, { element: target, property, kind, make }) {
  const value = () => draft.unanimated(make);
  const isSize = ['Rect', 'Thickness'].includes(kind) || /^(Width|Height)$/.test(property);
  const isDiscrete = DISCRETE_KINDS.includes(kind);
  const common = {
    'Storyboard.TargetName': target.properties['x:Name'],
    'Storyboard.TargetProperty': property,
    ...timing(draft, 1),
    IsAdditive: isDiscrete ? undefined : draft.maybePick(0.1, 'True'),
    IsCumulative: isDiscrete || isSize ? undefined : draft.maybePick(0.15, 'True'),
  };
  if (PATH_SETTINGS[kind] && !isSize && draft.chance(0.15)) {
    const point = () =>
      kind === 'Point' ? value() : kind === 'Double' ? `${value()},${value()}` : draft.tuple(2, -1, 1);
    const PathGeometry = element('PathGeometry', {
      Figures: `M${point()} L${point()} C${point()} ${point()} ${point()}`,
    });
    return element(`${kind}AnimationUsingPath`, { ...common, PathGeometry, ...PATH_SETTINGS[kind](draft) });
  }
  if (isDiscrete || draft.chance(0.45)) {
    const keys = draft.several(1, 4, () => keyFrame(draft, kind, value, isSize));
    return element(`${kind}AnimationUsingKeyFrames`, common, keys);
  }
  const ends = draft.pick(['From', 'To'], ['From', 'To'], ['To'], ['To'], ['From'], ['By'], ['From', 'By']);
  return element(`${kind}Animation`, {
    ...common,
    ...Object.fromEntries(ends.map((end) => [end, value()])),
    EasingFunction: draft.maybe(0.5, () => easing(draft, isSize)),
    UseShortestPath: kind === 'Quaternion' ? draft.maybePick(0.3, 'False') : undefined,
  });
}

/** A trigger that animates some of the properties within `root`, each type of value as often as another. */
export function trigger(draft, root) {
  const present = new Set(elementsIn(root));
  // A size that is not set is NaN, from which nothing can be animated.
  const targets = draft.targets.filter(
    ({ element: target, property }) =>
      present.has(target) && (property in target.properties || !/^(Width|Height)$/.test(property)),
  );
  const kinds = [...new Set(targets.map(({ kind }) => kind)), 'Double'];
  let named = 0;
  const timeline = (depth) => {
    if (depth < 2 && draft.chance(0.12))
      return element(
        'ParallelTimeline',
        timing(draft, 0.6),
        draft.several(1, 2, () => timeline(depth + 1)),
      );
    const kind = draft.pick(...kinds);
    const target = draft.pick(...targets.filter((candidate) => candidate.kind === kind));
    target.element.properties['x:Name'] ??= `n${named++}`;
    return animation(draft, target);
  };
  const storyboards = draft.several(1, 2, () =>
    element('BeginStoryboard', { HandoffBehavior: draft.maybePick(0.3, 'Compose') }, [
      element(
        'Storyboard',
        timing(draft, 0.25),
        draft.several(1, 4, () => timeline(0)),
      ),
    ]),
  );
  return element('EventTrigger', { RoutedEvent: 'FrameworkElement.Loaded' }, storyboards);
}
