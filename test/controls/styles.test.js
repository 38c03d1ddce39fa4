import { Border, Button, dataChanged, Setter, Style, Trigger } from 'viewport3d';
import { parse, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { NAMESPACES, panelWith, reasons, resources, textsIn, visualsIn } from '../support/markup.js';

const set = (property, value, target) =>
  `<Setter Property="${property}" Value="${value}"${target ? ` TargetName="${target}"` : ''}/>`;
const animate = (to) =>
  `<BeginStoryboard><Storyboard><DoubleAnimation Storyboard.TargetProperty="Width" To="${to}" Duration="0:0:1"/></Storyboard></BeginStoryboard>`;

describe('styles', () => {
  test('an implicit style reaches its exact class, below local values and explicit styles', async () => {
    const { named } =
      await panelWith(`${resources(`<Style TargetType="ToggleButton">${set('Width', 10)}${set('Padding', 7)}</Style>`)}
      <ToggleButton x:Name="plain"/><ToggleButton x:Name="local" Width="20"/>
      <ToggleButton x:Name="none" Style="{x:Null}"/><CheckBox x:Name="derived"/>`);
    expect(['plain', 'local', 'none', 'derived'].map((name) => named[name].width)).toEqual([
      10,
      20,
      NaN,
      NaN,
    ]);
    expect([named.plain.padding.left, named.none.padding.left]).toEqual([7, 1]);
  });

  test('BasedOn adds to a style, whose setters take bindings and dynamic resources', async () => {
    const { named, scene } = await panelWith(
      `${resources(`<sys:Double x:Key="size">5</sys:Double>
        <Style x:Key="base">${set('FrameworkElement.Width', 1)}${set('Control.Background', 'Red')}${set('FrameworkElement.Height', '{DynamicResource size}')}</Style>
        <Style TargetType="Border" BasedOn="{StaticResource base}">${set('Width', '{Binding Size}')}</Style>`)}<Border x:Name="box"/>`,
      { data: { size: 2 } },
    );
    expect(named.box).toMatchObject({ width: 2, height: 5, background: { color: { r: 255, g: 0 } } });
    scene.root.resources.set('size', 6);
    expect(named.box.height).toBe(6);
    named.box.style = null;
    expect(named.box).toMatchObject({ width: NaN, height: NaN, background: null });
  });

  test("a style may be based on its class's theme", async () => {
    const { named, scene } = await panelWith(
      `${resources(`<Style TargetType="Button" BasedOn="{StaticResource {x:Type Button}}">${set('Width', 9)}</Style>`)}<Button x:Name="button"/>`,
    );
    expect([named.button.width, scene.warnings]).toEqual([9, []]);
  });

  test("an implicit style does not reach into a control's look, but the control's own resources do", async () => {
    const { named } = await panelWith(`${resources(`<Style TargetType="Border">${set('Opacity', 0.5)}</Style>
        <Style TargetType="Button"><Style.Resources><Style TargetType="Border">${set('CornerRadius', 4)}</Style></Style.Resources></Style>`)}
      <Button x:Name="button"/><Label x:Name="label"/>`);
    expect(named.label.templateChild.opacity).toBe(1);
    expect(named.button.templateChild.cornerRadius.topLeft).toBe(4);
  });

  test('a style can be made in code', () => {
    const triggers = [new Trigger({ property: 'isPressed', value: true, setters: [new Setter('width', 2)] })];
    const button = new Button({
      style: new Style({ targetType: Button, setters: [new Setter('width', 1)], triggers }),
    });
    expect(button.width).toBe(1);
    button.isPressed = true;
    expect(button.width).toBe(2);
  });

  test('a style that is based on itself is refused', () => {
    const style = new Style();
    style.basedOn = new Style({ basedOn: style });
    expect(() => new Border({ style })).toThrow('based on itself');
  });

  test.each([
    [
      `<Style x:Key="s" TargetType="Border">${set('Widht', 1)}</Style>`,
      /:2:\d+: .*Widht[^]*Did you mean Width/,
    ],
    [`<Style x:Key="s" TargetType="Border">${set('Width', 'wide')}</Style>`, /:2:\d+: .*"wide"/],
    ['<Style x:Key="s" TargetType="Button"/>', /:2:\d+: this Style is for Button, but a Border uses it/],
  ])('%s is refused at its line', async (style, message) => {
    await expect(panelWith(`${resources(style)}\n<Border Style="{StaticResource s}"/>`)).rejects.toThrow(
      message,
    );
  });
});

describe('triggers', () => {
  const styled = (triggers, options) =>
    panelWith(
      `${resources(`<Style TargetType="CheckBox">${set('Width', 10)}<Style.Triggers>${triggers}</Style.Triggers></Style>`)}<CheckBox x:Name="box"/>`,
      options,
    );

  test('the last active trigger wins, and a trigger can set off another', async () => {
    const { named } = await styled(`<Trigger Property="Width" Value="30">${set('Height', 5)}</Trigger>
      <Trigger Property="IsChecked" Value="True">${set('Width', 20)}</Trigger>
      <MultiTrigger><MultiTrigger.Conditions><Condition Property="IsChecked" Value="True"/><Condition Property="IsMouseOver" Value="True"/>
        </MultiTrigger.Conditions>${set('Width', 30)}</MultiTrigger>`);
    const after = (change) => [Object.assign(named.box, change).width, named.box.height];
    expect(after({ isMouseOver: true })).toEqual([10, NaN]);
    expect(after({ isChecked: true })).toEqual([30, 5]);
    expect(after({ isMouseOver: false })).toEqual([20, NaN]);
  });

  test('a data trigger reads its value as the kind that the data has', async () => {
    const data = { count: 2, on: true, owner: null };
    const { named } = await styled(
      `<DataTrigger Binding="{Binding Count}" Value="2.0">${set('Width', 20)}</DataTrigger>
      <MultiDataTrigger><MultiDataTrigger.Conditions><Condition Binding="{Binding On}" Value="true"/><Condition Binding="{Binding Owner}" Value="{x:Null}"/>
        </MultiDataTrigger.Conditions>${set('Height', 5)}</MultiDataTrigger>`,
      { data },
    );
    expect(named.box).toMatchObject({ width: 20, height: 5 });
    dataChanged(Object.assign(data, { count: 3, owner: 'x' }));
    expect(named.box).toMatchObject({ width: 10, height: NaN });
  });

  test("a trigger can test WPF's read-only properties", async () => {
    const { named } = await styled(`<Trigger Property="HasContent" Value="true">${set('Width', 20)}</Trigger>
      <Trigger Property="IsMouseCaptured" Value="False">${set('Height', 5)}</Trigger>`);
    expect(named.box).toMatchObject({ width: 10, height: 5 });
    named.box.content = 'a';
    expect(named.box.width).toBe(20);
  });

  test('a trigger can stripe a list', async () => {
    const stripe = `<Trigger Property="ItemsControl.AlternationIndex" Value="1">${set('Tag', 'odd')}</Trigger>`;
    const { named } = await panelWith(
      `${resources(`<Style TargetType="ListBoxItem"><Style.Triggers>${stripe}</Style.Triggers></Style>`)}
      <ListBox x:Name="list" ItemsSource="{Binding}" AlternationCount="2"/>`,
      { data: [1, 2, 3] },
    );
    expect(named.list.containers.map(({ tag }) => tag)).toEqual([null, 'odd', null]);
  });

  test('enter and exit actions run as the condition changes', async () => {
    const { named, scene } = await styled(`<Trigger Property="IsChecked" Value="False">
      <Trigger.EnterActions>${animate(30)}</Trigger.EnterActions><Trigger.ExitActions>${animate(50)}</Trigger.ExitActions></Trigger>`);
    scene.seek(1);
    expect(named.box.width).toBe(30);
    named.box.click();
    scene.seek(1.5);
    expect(named.box.width).toBe(40);
  });

  test('an event trigger in a style hears its control', async () => {
    const { named, scene } = await styled(
      `<EventTrigger RoutedEvent="CheckBox.Checked">${animate(30)}</EventTrigger>`,
    );
    scene.seek(1);
    named.box.click();
    scene.seek(1.5);
    expect(named.box.width).toBe(20);
  });

  test('a trigger that undoes its own condition ends', async () => {
    const { named } = await styled(`<Trigger Property="Width" Value="10">${set('Width', 20)}</Trigger>`);
    expect(named.box.width).toBe(20);
  });

  test("an animation of a setter's value moves only its own element", async () => {
    const { named, scene } = await panelWith(
      `${resources(`<Style TargetType="Button">
        <Setter Property="RenderTransform"><Setter.Value><RotateTransform/></Setter.Value></Setter>
        <Style.Triggers><EventTrigger RoutedEvent="Button.Click">${animate(90).replace('Width', 'RenderTransform.Angle')}</EventTrigger></Style.Triggers>
      </Style>`)}<Button x:Name="a"/><Button x:Name="b"/>`,
    );
    scene.seek(0);
    named.a.click();
    scene.seek(1);
    expect([named.a, named.b].map(({ renderTransform }) => renderTransform.angle)).toEqual([90, 0]);
  });
});

describe('templates', () => {
  test('a control template has its own names, template bindings and triggers', async () => {
    const { named, scene } = await panelWith(`${resources(`<ControlTemplate x:Key="look" TargetType="Button">
        <Border x:Name="edge" Height="30" Padding="{TemplateBinding Padding}" Tag="{Binding Tag, RelativeSource={RelativeSource TemplatedParent}}">
          <VisualStateManager.VisualStateGroups><VisualStateGroup x:Name="CommonStates">
            <VisualState x:Name="Pressed"><Storyboard/></VisualState></VisualStateGroup></VisualStateManager.VisualStateGroups>
          <ContentPresenter/></Border>
        <ControlTemplate.Triggers><Trigger Property="IsPressed" Value="True">${set('Height', 40, 'edge')}${set('Opacity', 0.5)}</Trigger></ControlTemplate.Triggers>
      </ControlTemplate>`)}
      <Button x:Name="a" Template="{StaticResource look}" Padding="3" Tag="t" Content="A"/><Button x:Name="b" Template="{StaticResource look}"/>`);
    named.a.isPressed = true;
    expect(named.a).toMatchObject({
      opacity: 0.5,
      templateChild: { height: 40, tag: 't', padding: { left: 3 } },
    });
    expect(named.b.templateChild.height).toBe(30);
    expect([textsIn(named.a), scene.warnings]).toEqual([['A'], []]);
  });

  test('a data template shows content, and its triggers test the data', async () => {
    const { named, layOut } = await panelWith(
      `<ContentControl x:Name="host" Content="{Binding}"><ContentControl.ContentTemplate><DataTemplate>
        <TextBlock x:Name="text" Text="{Binding Name}"/>
        <DataTemplate.Triggers><DataTrigger Binding="{Binding Name}" Value="Pluto">${set('Text', 'no planet', 'text')}</DataTrigger></DataTemplate.Triggers>
      </DataTemplate></ContentControl.ContentTemplate></ContentControl>`,
      { data: { name: 'Mars' } },
    );
    expect(textsIn(named.host)).toEqual(['Mars']);
    named.host.content = { name: 'Pluto' };
    layOut();
    expect(textsIn(named.host)).toEqual(['no planet']);
  });

  test('a template without a key serves data of its DataType', async () => {
    const { named } =
      await panelWith(`${resources('<DataTemplate DataType="{x:Type Point3D}"><TextBlock Text="{Binding Y}"/></DataTemplate>')}
      <Button x:Name="button"><Point3D X="1" Y="2" Z="3"/></Button>`);
    expect(textsIn(named.button)).toEqual(['2']);
  });

  test('an items panel lays out the items, which take the container style', async () => {
    const { named } = await panelWith(
      `<ItemsControl x:Name="list" ItemsSource="{Binding}">
        <ItemsControl.ItemsPanel><ItemsPanelTemplate><Canvas/></ItemsPanelTemplate></ItemsControl.ItemsPanel>
        <ItemsControl.ItemContainerStyle><Style TargetType="ContentPresenter">${set('Canvas.Left', '{Binding X}')}</Style></ItemsControl.ItemContainerStyle>
        <ItemsControl.ItemTemplate><DataTemplate><TextBlock Text="{Binding X}"/></DataTemplate></ItemsControl.ItemTemplate>
      </ItemsControl>`,
      { data: [{ x: 5 }, { x: 50 }] },
    );
    expect(named.list.containers.map(({ visualOffset }) => visualOffset.x)).toEqual([5, 50]);
    expect(textsIn(named.list)).toEqual(['5', '50']);
  });

  test("a Loaded animation in a template runs from the scene's start", async () => {
    const scene = await parse(`<Page ${NAMESPACES}><Button><Button.Template><ControlTemplate>
      <Border Width="0" Background="Black" HorizontalAlignment="Left">
        <Border.Triggers><EventTrigger RoutedEvent="Border.Loaded">${animate(10)}</EventTrigger></Border.Triggers>
      </Border></ControlTemplate></Button.Template></Button></Page>`);
    const { data } = await render(scene, { width: 10, height: 1, time: 0.5 });
    expect([data[4 * 4], data[4 * 5]]).toEqual([0, 255]);
  });

  test.each([
    [
      'control',
      `<Style TargetType="Button"><Setter Property="Template"><Setter.Value><ControlTemplate><StackPanel><Button/><Button/></StackPanel></ControlTemplate></Setter.Value></Setter></Style>`,
      '<Button/>',
    ],
    [
      'data',
      '<DataTemplate x:Key="t"><ContentControl Content="{Binding}" ContentTemplate="{DynamicResource t}"/></DataTemplate>',
      '<Label Content="a" ContentTemplate="{StaticResource t}"/>',
    ],
  ])('a %s template that contains itself ends with a warning', async (_, template, user) => {
    const { scene } = await panelWith(resources(template) + user);
    expect(reasons(scene)).toEqual([expect.stringContaining('contains itself')]);
  });

  test('a template that contains itself with new data each time is refused at the limit', async () => {
    const template =
      '<DataTemplate x:Key="t"><ContentControl ContentTemplate="{DynamicResource t}"><RotateTransform/></ContentControl></DataTemplate>';
    await expect(
      panelWith(`${resources(template)}<Label ContentTemplate="{StaticResource t}"/>`),
    ).rejects.toThrow(/:2:\d+: more than the limit of 200 levels/);
  });

  test('one template can serve a control and another in its content', async () => {
    const { named, scene } =
      await panelWith(`${resources('<ControlTemplate x:Key="t" TargetType="Label"><Border><ContentPresenter/></Border></ControlTemplate>')}
      <Label x:Name="outer" Template="{StaticResource t}"><Label Template="{StaticResource t}" Content="in"/></Label>`);
    expect([textsIn(named.outer), scene.warnings]).toEqual([['in'], []]);
  });

  test('a presenter does not show what is around it', async () => {
    const { named, scene } = await panelWith(
      '<Border x:Name="box"><ContentPresenter Content="{Binding ElementName=box}"/></Border>',
    );
    expect(visualsIn(named.box)).toHaveLength(2);
    expect(reasons(scene)).toEqual([expect.stringContaining('already shown')]);
  });
});
