// Markup that uses Helix's events, and styles on an application's own controls.
import { describe, expect, test } from 'vitest';
import { faultIn, grid, read, reasons, withResources } from './support.js';

const HELIX = 'xmlns:h="http://helix-toolkit.org/wpf"';

test.each([
  '<h:HelixViewport3D CameraChanged="f" LookAtChanged="f" ZoomedByRectangle="f" />',
  '<h:HelixViewport3D><h:ViewCubeVisual3D Clicked="f" /><h:FileModelVisual3D ModelLoaded="f" /></h:HelixViewport3D>',
  '<Border h:HelixViewport3D.CameraChanged="f" h:CameraController.LookAtChanged="f" />',
  '<h:HelixViewport3D><h:HelixViewport3D.Style><Style TargetType="h:HelixViewport3D"><EventSetter Event="CameraChanged" Handler="f" /></Style></h:HelixViewport3D.Style></h:HelixViewport3D>',
  '<h:HelixViewport3D><h:HelixViewport3D.Triggers><EventTrigger RoutedEvent="h:HelixViewport3D.CameraChanged" /></h:HelixViewport3D.Triggers></h:HelixViewport3D>',
])("the handler of Helix's event is passed over in %s", async (markup) => {
  expect(reasons(await read(grid(markup, HELIX)))).toEqual([]);
});

test("a slip in the name of Helix's event is refused", async () => {
  const { wayOut } = await faultIn(grid('<h:HelixViewport3D CameraChange="f" />', HELIX));
  expect(wayOut).toBe('Did you mean CameraChanged?');
});

describe('when lenient, an unknown control', () => {
  const style = (target, rest = '') =>
    `<Style x:Key="s" TargetType="${target}" ${rest}><Setter Property="Width" Value="5" /></Style>`;

  test.each([
    [
      'for itself',
      grid('<local:Foo><local:Foo.Style><Style TargetType="local:Foo" /></local:Foo.Style></local:Foo>'),
    ],
    ['for an unknown base', withResources(style('local:Base'), '<local:Foo Style="{StaticResource s}" />')],
    ['for a base in WPF', withResources(style('Button'), '<local:Foo Style="{DynamicResource s}" />')],
  ])('loses a style %s, with a warning', async (_, markup) => {
    const scene = await read(markup, { lenient: true });
    expect(reasons(scene)).toContain('the Style of a Foo is left out, as that type is unknown');
  });

  test('keeps a style for any element', async () => {
    const markup = withResources(
      style('FrameworkElement'),
      '<local:Foo x:Name="foo" Style="{StaticResource s}" />',
    );
    expect((await read(markup, { lenient: true })).findName('foo').width).toBe(5);
  });

  test('may have a template', async () => {
    const template =
      '<local:Foo.Template><ControlTemplate TargetType="local:Foo"><Border /></ControlTemplate></local:Foo.Template>';
    const scene = await read(grid(`<local:Foo>${template}</local:Foo>`), { lenient: true });
    expect(reasons(scene)).toContain('the type local:Foo is unknown, so it is left out');
  });
});
