import { Brushes, InputError, raiseEvent, SolidColorBrush } from 'viewport3d';
import { expect, test } from 'vitest';
import { aim, begin, parseActions } from './support.js';

const double = (path, name = 'move') => `<DoubleAnimation ${aim(name, path)} To="1" />`;
const key = (attributes) =>
  `<DoubleAnimationUsingKeyFrames><SplineDoubleKeyFrame ${attributes} /></DoubleAnimationUsingKeyFrames>`;

test.each([
  [double('OffsetX', 'mvoe'), /"mvoe", but nothing here has that name.*Did you mean move\?/s],
  [double('Angle'), /TranslateTransform3D has no property Angle.*OffsetX, OffsetY, OffsetZ/s],
  [double('offsetX'), /Did you mean OffsetX\?/],
  [double('Transform.Children[3].Angle', 'visual'), /no item \[3\].*\[1\] a RotateTransform3D/s],
  [double('Transform.Children[0]', 'visual'), /does not end at a property/],
  [double('Transform.Children[0.Angle', 'visual'), /needs an index and a closing \]/],
  [double('Content.Transform', 'visual'), /cannot be animated on null/],
  [double('Quaternion', 'tilt'), /cannot animate Quaternion.*Use a QuaternionAnimation/s],
  [double('Width', 'border'), /own value, which is NaN.*Give it a From/s],
  [`<DoubleAnimation ${aim('border', 'Width')} From="-5" To="5" />`, /0 or more/],
  ['<DoubleAnimation To="Infinity" />', /Give finite numbers/],
  ['<DoubleAnimation AccelerationRatio="0.7" DecelerationRatio="0.7" />', /add up to more than 1/],
  ['<DoubleAnimation SpeedRatio="0" />', /above 0/],
  ['<DoubleAnimation Duration="1.5" />', /such as 0:0:1\.5/],
  [key('KeyTime="150%"'), /from 0% to 100%/],
  [key('KeyTime="-0:0:1"'), /cannot be negative/],
  [key('KeyTime="0:0:90"'), /is not a KeyTime/],
  [key('KeySpline="2,0 1,1"'), /x from 0 to 1/],
  [
    '<ObjectAnimationUsingKeyFrames><DiscreteObjectKeyFrame KeyTime="0" Value="4" /></ObjectAnimationUsingKeyFrames>',
    /not the text "4"/,
  ],
])('%s is refused at its line', async (timeline, message) => {
  const error = await parseActions(begin(timeline)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.location.line).toBe(4);
  expect(error.message).toMatch(message);
});

test("another class's property has no effect, with a warning, and the rest plays", async () => {
  const scene = await parseActions(begin(double('(ScaleTransform3D.ScaleX)') + double('OffsetY')));
  scene.seek(0.5);
  expect(scene.findName('move').offsetY).toBe(0.5);
  expect(scene.warnings).toMatchObject([
    { reason: expect.stringMatching(/no effect.*ScaleTransform3D.ScaleX/), location: { line: 4 } },
  ]);
});

test('an element animates a copy of a frozen brush, until it is given another', async () => {
  const scene = await parseActions(
    begin(`<ColorAnimation ${aim('red', '(Panel.Background).Color')} To="Blue" />`),
    {
      elements: '<Border x:Name="red" Background="{x:Static Brushes.Red}" />',
    },
  );
  const border = scene.findName('red');
  scene.seek(0.5);
  expect([border.background.color, Brushes.red.color].map(String)).toEqual(['#FFBC00BC', '#FFFF0000']);
  expect(border.getAnimationBaseValue(border.propertyNamed('background'))).toBe(Brushes.red);
  const green = new SolidColorBrush('Green');
  border.background = green;
  expect(border.background).toBe(green);
});

test('a shared brush is animated for all who use it', async () => {
  const scene = await parseActions(begin(`<ColorAnimation ${aim('one', 'Background.Color')} To="Blue" />`), {
    resources: '<SolidColorBrush x:Key="shared" Color="Red" />',
    elements: ['one', 'two']
      .map((name) => `<Border x:Name="${name}" Background="{StaticResource shared}" />`)
      .join(''),
  });
  scene.seek(1);
  expect(String(scene.findName('two').background.color)).toBe('#FF0000FF');
});

test('a frozen object on the way to a 3D property is refused', async () => {
  const actions = begin(double('(ModelVisual3D.Transform).(TranslateTransform3D.OffsetX)', 'bare'));
  const elements = '<Viewport3D><ModelVisual3D x:Name="bare" /></Viewport3D>';
  await expect(parseActions(actions, { elements })).rejects.toThrow(/MatrixTransform3D on the way is frozen/);
});

test('a timeline reads its bound properties, and what it animates feeds a binding', async () => {
  const scene = await parseActions(begin('<DoubleAnimation To="{Binding Height, ElementName=box}" />'), {
    elements: '<Border x:Name="box" Height="30" Width="{Binding OffsetX, ElementName=move}" />',
  });
  scene.seek(0.5);
  expect(scene.findName('box').width).toBe(20);
});

test('an event starts a storyboard at that time, on its way up or at a named source', async () => {
  const trigger = (attributes, path) => `<EventTrigger ${attributes}>${begin(double(path))}</EventTrigger>`;
  const scene = await parseActions('', {
    elements: `<Border><Border.Triggers>
      ${trigger('RoutedEvent="Mouse.MouseDown"', 'OffsetY')}${trigger('RoutedEvent="MouseEnter" SourceName="border"', 'OffsetZ')}
    </Border.Triggers><Border x:Name="inner" /></Border>`,
  });
  const move = scene.findName('move');
  scene.seek(2);
  raiseEvent(scene.findName('inner'), 'MouseDown');
  raiseEvent(scene.findName('inner'), 'MouseEnter');
  scene.seek(2.25);
  expect([move.offsetY, move.offsetZ]).toEqual([0.25, 0]);
  raiseEvent(scene.findName('border'), 'MouseEnter');
  scene.seek(2.75);
  expect([move.offsetY, move.offsetZ]).toEqual([0.75, 0.5]);
});

test('object keys make a value jump', async () => {
  const scene = await parseActions(
    begin(`<ObjectAnimationUsingKeyFrames ${aim('border', '(UIElement.Visibility)')}>
      <DiscreteObjectKeyFrame KeyTime="0:0:1" Value="{x:Static Visibility.Hidden}" /></ObjectAnimationUsingKeyFrames>`),
  );
  const at = (time) => scene.clock.at(time, () => scene.findName('border').visibility);
  expect([at(0.99), at(1)]).toEqual(['Visible', 'Hidden']);
});

test('an event that its class lacks is refused', async () => {
  const elements =
    '<Border><Border.Triggers><EventTrigger RoutedEvent="Border.Loded" /></Border.Triggers></Border>';
  await expect(parseActions('', { elements })).rejects.toThrow(/Did you mean Loaded\?/);
});

test('a property that only WPF draws is animated to no effect', async () => {
  const scene = await parseActions(begin(double('Effect.BlurRadius', 'blurred')), {
    elements: '<Border x:Name="blurred"><Border.Effect><DropShadowEffect /></Border.Effect></Border>',
  });
  expect(scene.warnings.map(({ reason }) => reason)).toContainEqual(expect.stringMatching(/has no effect/));
});
