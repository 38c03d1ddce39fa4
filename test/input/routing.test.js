import { addHandler } from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { onSurface, pane, squareModel, surface, viewport } from './scenes.js';
import { press, windowWith, within } from './support.js';

const MIDDLE = [200, 150];

/** Notes the events of those names at the named elements. */
function listen(named, elements, events) {
  const heard = [];
  for (const element of elements)
    for (const event of events) addHandler(named[element], event, () => heard.push(`${element} ${event}`));
  return heard;
}

const nested = viewport(`<ContainerUIElement3D x:Name="group">${pane('pane', 0)}</ContainerUIElement3D>`);

describe('routes', () => {
  test('a press goes down from the root and up again, with the particular button first', async () => {
    const { input, named } = await windowWith(nested);
    const heard = listen(named, ['view', 'group', 'pane'], ['PreviewMouseDown', 'MouseDown']);
    addHandler(named.pane, 'MouseLeftButtonDown', () => heard.push('left'));
    input.pointerDown({ at: MIDDLE });
    expect(heard).toEqual([
      ...['view', 'group', 'pane'].map((name) => `${name} PreviewMouseDown`),
      'left',
      ...['pane', 'group', 'view'].map((name) => `${name} MouseDown`),
    ]);
  });

  test('a handled preview keeps the event from all but those who ask for handled ones', async () => {
    const { input, named } = await windowWith(nested);
    addHandler(named.group, 'PreviewMouseDown', (event) => (event.handled = true));
    const heard = listen(named, ['pane'], ['PreviewMouseDown', 'MouseDown']);
    addHandler(named.view, 'MouseDown', ({ source }) => heard.push(source.name), true);
    expect(input.pointerDown({ at: MIDDLE })).toBe(true);
    expect(heard).toEqual(['pane']);
  });

  test.each([
    ['a see-through pane', pane('front', 1, '', '#20FFFFFF'), 'front'],
    ['one that is not hit-test visible', pane('front', 1, 'IsHitTestVisible="False"'), 'back'],
    ['a hidden one', pane('front', 1, 'Visibility="Hidden"'), 'back'],
    ['a disabled one', pane('front', 1, 'IsEnabled="False"'), 'view'],
    [
      'a plain visual',
      `<ModelVisual3D><ModelVisual3D.Content>${squareModel(1)}</ModelVisual3D.Content></ModelVisual3D>`,
      'view',
    ],
  ])('behind %s, the mouse is over what WPF says', async (_, front, expected) => {
    const { input } = await windowWith(viewport(pane('back', 0) + front));
    input.pointerMove({ at: MIDDLE });
    expect(input.directlyOver.name).toBe(expected);
  });

  test("a viewport's empty space lets the mouse through", async () => {
    const { input } = await windowWith(`<Border x:Name="under" Background="White" />${nested}`);
    input.pointerMove({ at: [5, 5] });
    expect(input.directlyOver.name).toBe('under');
  });

  test('outside a control, its parts are the control', async () => {
    const { input, scene } = await windowWith('<Button Content="Go" />');
    let sources;
    addHandler(scene.root, 'PreviewMouseDown', (event) => (sources = [event.source, event.originalSource]));
    input.click(MIDDLE);
    expect(sources.map(({ typeName }) => typeName)).toEqual(['Button', 'TextBlock']);
  });

  test('an event on a turned surface has its place there, and goes on up through the viewport', async () => {
    const { input, named, seenAt } = await windowWith(
      viewport(
        surface(
          '<Border x:Name="patch" Canvas.Left="120" Canvas.Top="20" Width="60" Height="60" Background="Red" />',
        ),
      ),
    );
    let found;
    addHandler(
      named.view,
      'MouseDown',
      (event) => (found = [event.source, event.hit, event.getPosition(named.patch)]),
    );
    input.click(seenAt(onSurface(150, 30)));
    expect([found[0], found[1].visualHit]).toEqual([named.patch, named.surface]);
    expect(found[2].toArray()).toEqual([expect.closeTo(30), expect.closeTo(10)]);
  });

  test('a second click counts, unless it is late or elsewhere', async () => {
    const { input, named } = await windowWith(nested);
    const counts = [];
    addHandler(named.pane, 'MouseDown', ({ clickCount }) => counts.push(clickCount));
    for (const [x, time] of [
      [200, 0],
      [201, 200],
      [201, 900],
      [230, 1000],
    ])
      input.click([x, 150], { time });
    expect(counts).toEqual([1, 2, 1, 1]);
  });
});

describe('hover, capture and focus', () => {
  test('hover follows the mouse, and things that move under it', async () => {
    const { input, named } = await windowWith(nested);
    const heard = listen(named, ['group', 'pane'], ['MouseEnter', 'MouseLeave']);
    input.pointerMove({ at: MIDDLE });
    expect([named.pane.isMouseOver, named.view.isMouseOver]).toEqual([true, true]);
    named.camera.position = [9, 0, 6];
    input.refresh();
    expect(heard).toEqual(['group MouseEnter', 'pane MouseEnter', 'pane MouseLeave', 'group MouseLeave']);
    expect(named.pane.isMouseOver).toBe(false);
  });

  test('an element that captures the mouse hears it everywhere, until it is taken out', async () => {
    const { input, named } = await windowWith(nested);
    addHandler(named.pane, 'MouseDown', (event, sender) => event.input.capture(sender));
    const heard = listen(named, ['pane'], ['GotMouseCapture', 'MouseMove', 'LostMouseCapture']);
    input.pointerDown({ at: MIDDLE });
    input.pointerMove({ at: [-50, 0] });
    named.group.children.clear();
    input.refresh();
    expect(heard).toEqual(['pane GotMouseCapture', 'pane MouseMove', 'pane LostMouseCapture']);
  });

  test('keys go to the element with the focus, and up from it', async () => {
    const { input, named } = await windowWith(viewport(pane('pane', 0, 'Focusable="True"')));
    const heard = listen(named, ['pane', 'view'], ['GotFocus', 'KeyDown', 'LostFocus']);
    input.click(MIDDLE);
    expect([named.pane.isFocused, named.view.isFocused, named.view.isKeyboardFocusWithin]).toEqual([
      true,
      false,
      true,
    ]);
    press(input, 'a');
    named.pane.visibility = 'Hidden';
    input.refresh();
    expect(heard).toEqual(
      ['GotFocus', 'KeyDown', 'LostFocus'].flatMap((name) => [`pane ${name}`, `view ${name}`]),
    );
  });

  test('the first finger also acts as the mouse, unless its touch is handled', async () => {
    const { input, named } = await windowWith(nested);
    const heard = listen(named, ['pane'], ['TouchDown', 'MouseDown', 'TouchUp', 'MouseUp', 'MouseLeave']);
    input.click(MIDDLE, { touchId: 1 });
    expect(heard.splice(0).join()).toBe(
      'pane TouchDown,pane MouseDown,pane TouchUp,pane MouseUp,pane MouseLeave',
    );
    addHandler(named.group, 'TouchDown', (event) => (event.handled = true));
    input.click(MIDDLE, { touchId: 2 });
    expect(heard).toEqual(['pane TouchDown', 'pane TouchUp']);
  });
});

describe('from XAML', () => {
  test('an attribute calls the supplied function of that name, and nothing that the object inherits', async () => {
    const { input, scene, named } = await windowWith(`<StackPanel Button.Click="outer">
      <Button x:Name="a" Click="save" Height="30" /><Button x:Name="b" Click="inherited" Height="30" /></StackPanel>`);
    const calls = [];
    input.click(within(named.a));
    scene.handlers = Object.assign(Object.create({ inherited: () => calls.push('inherited') }), {
      save: (event, sender) => calls.push(`${event.name} ${sender.name}`),
      outer: ({ source }) => calls.push(`outer ${source.name}`),
    });
    input.click(within(named.a));
    input.click(within(named.b));
    expect(calls).toEqual(['Click a', 'outer a', 'outer b']);
  });

  test("a style's EventSetter and a template's attribute name handlers too", async () => {
    const { input, scene } = await windowWith(`
      <Grid.Resources><Style TargetType="Label"><EventSetter Event="MouseUp" Handler="up" /></Style></Grid.Resources>
      <Label><Label.Template><ControlTemplate><Border Background="Red" MouseDown="down" /></ControlTemplate></Label.Template></Label>`);
    const calls = [];
    const note = (_, sender) => calls.push(sender.typeName);
    scene.handlers = { up: note, down: note };
    input.click(MIDDLE);
    expect(calls).toEqual(['Border', 'Label']);
  });

  test('what is not a name is passed over, as are the automation properties that mean nothing here', async () => {
    const { scene } = await windowWith(
      '<Button Click="{app:Action Save}" AutomationProperties.AutomationId="save" />',
    );
    expect(scene.warnings).toEqual([]);
  });

  test('an event trigger hears a 3D element', async () => {
    const { input, scene, named } = await windowWith(`${nested}<Grid.Triggers>
      <EventTrigger RoutedEvent="UIElement3D.MouseEnter" SourceName="pane"><BeginStoryboard><Storyboard>
        <DoubleAnimation Storyboard.TargetName="camera" Storyboard.TargetProperty="FieldOfView" To="65" Duration="0:0:2" />
      </Storyboard></BeginStoryboard></EventTrigger></Grid.Triggers>`);
    scene.seek(5);
    input.pointerMove({ at: MIDDLE });
    scene.seek(6);
    expect(named.camera.fieldOfView).toBeCloseTo(55);
  });
});
