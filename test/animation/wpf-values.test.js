// Corners of WPF's rules that the rule scenes leave out. Every expected value is real WPF's.
import { expect, test } from 'vitest';
import { expectNear } from '../support/numbers.js';
import { aim, begin, parseActions } from './support.js';

const double = (attributes) => `<DoubleAnimation ${attributes} />`;
const keys = (attributes, ...frames) =>
  `<DoubleAnimationUsingKeyFrames ${attributes}>${frames.join('')}</DoubleAnimationUsingKeyFrames>`;
const key = (value, time = 'Uniform') => `<LinearDoubleKeyFrame Value="${value}" KeyTime="${time}" />`;
const spline = (curve) =>
  keys('', `<SplineDoubleKeyFrame KeySpline="${curve}" Value="110" KeyTime="0:0:1" />`);
const eased = (easing) =>
  `<DoubleAnimation To="20"><DoubleAnimation.EasingFunction><${easing} /></DoubleAnimation.EasingFunction></DoubleAnimation>`;
const group = (attributes, children) => `<ParallelTimeline ${attributes}>${children}</ParallelTimeline>`;
const instant = 'From="1" To="2" Duration="0" IsCumulative="True"';

async function named(actions, time, name) {
  const scene = await parseActions(actions);
  scene.seek(time);
  return scene.findName(name);
}

test.each([
  ['a key after the end is never reached', keys('Duration="0:0:1"', key(20, '0:0:2')), 0.5, 12.5],
  ['no keys give the base value', keys(''), 0.5, 10],
  ['the last of two keys at one time wins', keys('', key(3, '0'), key(7)), 0.5, 7],
  ['keys are followed in an endless duration', keys('Duration="Forever"', key(20, '0:0:1')), 0.5, 15],
  ['keys are sorted by time', keys('', key(20, '0:0:1'), key(40), key(30, '0:0:0.2')), 0.5, 37.5],
  ['a lone paced key is at the end', keys('', key(20, 'Paced')), 0.5, 15],
  [
    'paced and uniform keys mix',
    keys('', key(0, '0'), key(1, 'Paced'), key(9), key(10, 'Paced'), key(30, '0:0:1')),
    0.4,
    7.200000225,
  ],
  [
    'keys add and accumulate',
    keys('IsAdditive="True" IsCumulative="True" RepeatBehavior="3x"', key(4, '0:0:1')),
    1.5,
    16,
  ],
  ['a spline is solved as roughly as WPF solves it', spline('0.25,0.1 0.25,1'), 0.31, 63.27870971],
  ['a spline may be upright in the middle', spline('1,0 0,1'), 0.5, 59.61463606],
  ['a spline may start upright', spline('0,1 0,1'), 0.02, 71.32938739],
  ['a spline may end upright', spline('1,0 1,0'), 0.93, 30.24545679],
  ['a spline may overshoot', spline('0.6,-1 0.3,2'), 0.93, 119.0256585],
  ['no bounces leave half an arch', eased('BounceEase Bounces="0"'), 0.37, 11.369],
  [
    'a bounciness below 1 counts as just above',
    eased('BounceEase Bounciness="0.5" Bounces="2"'),
    0.37,
    10.23888764,
  ],
  [
    'an elastic ease may have no spring',
    eased('ElasticEase Springiness="0" Oscillations="-1"'),
    0.37,
    14.73441362,
  ],
  ['an exponent may be negative', eased('ExponentialEase Exponent="-3"'), 0.37, 11.06591625],
  ['an endless animation stays at its start', double('From="1" To="2" Duration="Forever"'), 0.5, 1],
  ['a negative BeginTime starts part-way', double('To="20" BeginTime="-0:0:0.25"'), 0.5, 17.5],
  ['no repetitions hold the start', double('From="1" To="20" RepeatBehavior="0x"'), 0.5, 1],
  ['an instant counts its repetitions', double(`${instant} RepeatBehavior="2.25x"`), 0.5, 3.25],
  ['an instant reverses', double(`${instant} RepeatBehavior="2.25x" AutoReverse="True"`), 0.5, 3.5],
  ['an instant repeated for ever plays once', double(`${instant} RepeatBehavior="Forever"`), 0.5, 2],
  [
    'To alone accumulates but does not add',
    double('To="20" IsAdditive="True" IsCumulative="True" RepeatBehavior="2x"'),
    1.5,
    25,
  ],
  ['a second animation starts from the first', double('From="0" To="4"') + double('To="20"'), 0.5, 11],
  ['an animation with no ends leads to the base value', double('From="0" To="4"') + double(''), 0.5, 6],
  [
    'a parent cuts its child short and holds it',
    group('Duration="0:0:0.25"', double('To="20" FillBehavior="Stop"')),
    0.5,
    12.5,
  ],
  [
    'a parent that has reversed holds the start',
    group('AutoReverse="True"', double('From="1" To="20"')),
    3,
    1,
  ],
  [
    'a child that never begins keeps its parent from repeating',
    group('RepeatBehavior="Forever"', double('From="0" To="20"') + double('To="1" BeginTime="{x:Null}"')),
    1.5,
    20,
  ],
])('%s', async (_, timelines, time, expected) => {
  expect((await named(begin(timelines), time, 'move')).offsetX).toBeCloseTo(expected, 7);
});

const first = (timing, seconds = 1) =>
  begin(double(`From="0" To="4" Duration="0:0:${seconds}"`), 'x:Name="first"', timing);
const act = (action) => `<${action} BeginStoryboardName="first" />`;

test.each([
  ['a storyboard replaces one begun at the same instant', first() + begin(double('To="20"')), 15],
  [
    'a composed storyboard starts from the one before',
    first() + begin(double('To="20"'), 'HandoffBehavior="Compose"'),
    11,
  ],
  ['PauseStoryboard holds it', first() + act('PauseStoryboard'), 0],
  ['StopStoryboard gives the base value back', first() + act('StopStoryboard'), 10],
  ['SkipStoryboardToFill goes to the end', first() + act('SkipStoryboardToFill'), 4],
  [
    'SeekStoryboard counts in its own time',
    first('SpeedRatio="2" BeginTime="0:0:1"', 4) + act('SeekStoryboard Offset="0:0:1"'),
    2,
  ],
  [
    'SeekStoryboard counts from the end',
    first('SpeedRatio="2"', 8) + act('SeekStoryboard Offset="-0:0:3" Origin="Duration"'),
    3,
  ],
  [
    'SetStoryboardSpeedRatio multiplies its own',
    first('SpeedRatio="2"', 8) + act('SetStoryboardSpeedRatio SpeedRatio="3"'),
    1.5,
  ],
])('%s', async (_, actions, expected) => {
  expect((await named(actions, 0.5, 'move')).offsetX).toBeCloseTo(expected, 9);
});

test('quaternions add and accumulate by multiplying', async () => {
  const animation = `<QuaternionAnimation ${aim('tilt', 'Quaternion')} From="0,0.6,0,0.8" To="0,0,0.6,0.8"
    IsAdditive="True" IsCumulative="True" RepeatBehavior="4x" />`;
  const { quaternion } = await named(begin(animation), 2.5, 'tilt');
  expectNear(quaternion, [-0.0958368956, -0.985614622, 0.0552334321, -0.1277825275]);
});

test('rotation keys are paced by angle, and the last is shown as it is', async () => {
  const frames = [
    ['0,1,0', 50],
    ['0,1,0', 300],
    ['0,0,1', 20],
  ].map(
    ([axis, angle]) => `<LinearRotation3DKeyFrame KeyTime="Paced"><LinearRotation3DKeyFrame.Value>
      <AxisAngleRotation3D Axis="${axis}" Angle="${angle}" /></LinearRotation3DKeyFrame.Value></LinearRotation3DKeyFrame>`,
  );
  const actions = begin(
    `<Rotation3DAnimationUsingKeyFrames ${aim('turn', 'Rotation')}>${frames.join('')}</Rotation3DAnimationUsingKeyFrames>`,
  );
  expectNear(
    (await named(actions, 0.5, 'turn')).rotation.quaternion,
    [0, 0.4640060253, -0.0144644429, -0.8857139427],
  );
  expect((await named(actions, 2, 'turn')).rotation.angle).toBe(20);
});

test('thickness keys are paced by the distance over all four sides', async () => {
  const frames = ['0,0,1,1', '3,4,5,9', '30,4,5,1'].map(
    (value) => `<LinearThicknessKeyFrame KeyTime="Paced" Value="${value}" />`,
  );
  const actions = begin(
    `<ThicknessAnimationUsingKeyFrames ${aim('border', 'Margin')}>${frames.join('')}</ThicknessAnimationUsingKeyFrames>`,
  );
  expectNear((await named(actions, 0.5, 'border')).margin, [11.5876216444, 4, 5, 6.4555195128]);
});
