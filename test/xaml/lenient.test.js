// Each of these compiles in an application, and names something that only the application or .NET has.
import { expect, test } from 'vitest';
import { parse } from 'viewport3d/node';
import { NAMESPACES, textsIn } from '../support/markup.js';

const MORE = `xmlns:col="clr-namespace:System.Collections;assembly=mscorlib" xmlns:h="http://helix-toolkit.org/wpf"
  xmlns:scm="clr-namespace:System.ComponentModel;assembly=WindowsBase" xmlns:i="http://schemas.microsoft.com/xaml/behaviors"`;
const inResources = (entry, use = '') => `<StackPanel.Resources>${entry}</StackPanel.Resources>${use}`;
const gaugeStyle = (content, attributes = '') =>
  inResources(
    `<Style x:Key="s" TargetType="{x:Type app:Gauge}" ${attributes}>${content}</Style>`,
    '<app:Gauge Style="{StaticResource s}" />',
  );
const buttonStyle = (content) => inResources(`<Style TargetType="Button">${content}</Style>`, '<Button />');

test.each([
  inResources(
    `<ObjectDataProvider x:Key="p" MethodName="GetValues" ObjectType="{x:Type sys:Enum}">
       <ObjectDataProvider.MethodParameters><x:Type TypeName="app:Kind" /></ObjectDataProvider.MethodParameters>
     </ObjectDataProvider>`,
    '<ComboBox ItemsSource="{Binding Source={StaticResource p}}" />',
  ),
  '<Border Tag="{x:Type sys:Enum}" />',
  '<Border Tag="{x:Static sys:Environment.NewLine}" />',
  '<Border Tag="{x:Static app:Outer+Inner.Value}" Width="{x:Static app:Sizes.Wide}" />',
  inResources('<x:Array x:Key="a" Type="sys:Guid"><sys:Guid>1</sys:Guid><app:Kind>Big</app:Kind></x:Array>'),
  inResources(
    '<col:ArrayList x:Key="a"><sys:UInt32>1</sys:UInt32></col:ArrayList>',
    '<ListBox ItemsSource="{StaticResource a}" />',
  ),
  inResources(
    '<DataTemplate DataType="{x:Type sys:Enum}"><Border /></DataTemplate><DataTemplate DataType="{x:Type app:Item}"><Border /></DataTemplate>',
  ),
  inResources(
    '<DataTemplate DataType="Book"><Border /></DataTemplate><DataTemplate DataType="{x:Type sys:DateTime}"><Border /></DataTemplate>',
  ),
  inResources('<Style TargetType="app:Gauge"><Setter Property="Level" Value="3" /></Style>', '<app:Gauge />'),
  gaugeStyle(
    '<Setter Property="Level" Value="High" /><Setter Property="Padding" Value="2" /><Setter Property="Content" Value="a" />',
  ),
  gaugeStyle('<Setter Property="Template" Value="{StaticResource absent}" />'),
  gaugeStyle(
    '<Style.Triggers><Trigger Property="Level" Value="3"><Setter Property="Needle" Value="Red" /></Trigger></Style.Triggers>',
  ),
  gaugeStyle(
    '<EventSetter Event="Overflow" Handler="a" /><Style.Triggers><EventTrigger RoutedEvent="app:Gauge.Overflow" /></Style.Triggers>',
  ),
  gaugeStyle('', 'BasedOn="{StaticResource {x:Type app:Meter}}"'),
  gaugeStyle(`<Setter Property="Template"><Setter.Value><ControlTemplate TargetType="app:Gauge">
    <Border x:Name="b" Width="{TemplateBinding Level}"><app:Needle x:Name="n" /></Border>
    <ControlTemplate.Triggers><Trigger Property="Level" Value="1"><Setter TargetName="n" Property="Angle" Value="3" /></Trigger></ControlTemplate.Triggers>
    </ControlTemplate></Setter.Value></Setter>`),
  inResources(
    '<Style x:Key="own" TargetType="app:Fancy" /><Style x:Key="b" TargetType="Button" BasedOn="{StaticResource own}" />',
    '<Button Style="{StaticResource b}" />',
  ),
  inResources(
    '<Style x:Key="b" TargetType="Button"><Setter Property="Padding" Value="1" /></Style>',
    '<app:Fancy Style="{StaticResource b}" />',
  ),
  inResources(
    '<ControlTemplate x:Key="t" TargetType="app:Fancy"><Border /></ControlTemplate>',
    '<app:Fancy Template="{StaticResource t}" />',
  ),
  buttonStyle(
    '<Setter Property="app:Hints.Text" Value="a" /><Setter Property="Width" Value="{app:Scaled 3}" />',
  ),
  buttonStyle(
    '<Style.Triggers><Trigger Property="app:Hints.IsOn" Value="True" /><Trigger Property="Width" Value="{x:Static app:Sizes.Wide}" /></Style.Triggers>',
  ),
  buttonStyle(
    '<Style.Triggers><DataTrigger Binding="{app:Setting On}" Value="{x:Static app:Kind.Big}" /></Style.Triggers>',
  ),
  buttonStyle('<Setter Property="{x:Static app:Hints.TextProperty}" Value="a" />'),
  buttonStyle(`<Setter Property="Template"><Setter.Value><ControlTemplate TargetType="Button"><Grid><app:Glow x:Name="g" Level="1" />
    <Border><Border.Background><app:Noise x:Name="noise" /></Border.Background></Border></Grid>
    <ControlTemplate.Triggers><Trigger SourceName="g" Property="IsLit" Value="True"><Setter TargetName="noise" Property="Grain" Value="1" /></Trigger>
    <Trigger Property="IsEnabled" Value="True"><Setter TargetName="g" Property="Level" Value="2" /><Setter TargetName="noise" Property="Grain" Value="1" /></Trigger>
    </ControlTemplate.Triggers></ControlTemplate></Setter.Value></Setter>`),
  '<Button app:Hints.Text="a" app:Gauge.Overflow="b" Command="app:Commands.Go"><i:Interaction.Triggers><i:EventTrigger /></i:Interaction.Triggers></Button>',
  '<TextBlock Text="{Binding A, Converter={app:Upper}, RelativeSource={RelativeSource AncestorType={x:Type app:Shell}}}" />',
  '<TextBlock><TextBlock.Text><MultiBinding Converter="{StaticResource absent}"><Binding /><app:Setting /></MultiBinding></TextBlock.Text></TextBlock>',
  '<TextBlock Text="{Binding (app:Hints.Text)}" Foreground="{DynamicResource {x:Static app:Keys.Ink}}" />',
  '<ItemsControl><ItemsControl.ItemsPanel><ItemsPanelTemplate><app:Radial /></ItemsPanelTemplate></ItemsControl.ItemsPanel><Border /></ItemsControl>',
  '<ListBox ItemsSource="{app:Values}"><ListBox.ItemContainerStyle><Style TargetType="app:Row" /></ListBox.ItemContainerStyle><Border /></ListBox>',
  '<Slider><Slider.Template><ControlTemplate><Track><Track.Thumb><app:Knob /></Track.Thumb></Track></ControlTemplate></Slider.Template></Slider>',
  '<ItemsControl><ItemsControl.ItemTemplate><app:Template><Border /></app:Template></ItemsControl.ItemTemplate><sys:String>a</sys:String></ItemsControl>',
  inResources(
    '<CollectionViewSource x:Key="v"><CollectionViewSource.SortDescriptions><scm:SortDescription PropertyName="A" /></CollectionViewSource.SortDescriptions></CollectionViewSource>',
  ),
  '<TextBox><SpellCheck.CustomDictionaries><sys:Uri>a.lex</sys:Uri></SpellCheck.CustomDictionaries></TextBox>',
  '<Viewport3D><app:Gear x:Name="g" Teeth="3"><app:Gear.Material><DiffuseMaterial /></app:Gear.Material></app:Gear></Viewport3D>',
  '<h:HelixViewport3D><h:BoxVisual3D Material="{x:Static app:Paints.Oak}" /><h:NoSuchVisual3D /></h:HelixViewport3D>',
  `<Border><Border.Triggers><EventTrigger RoutedEvent="Loaded"><BeginStoryboard><Storyboard>
     <app:GridLengthAnimation Storyboard.TargetProperty="Tag" /><DoubleAnimation Storyboard.TargetProperty="(app:Hints.Size)" To="1" />
   </Storyboard></BeginStoryboard></EventTrigger></Border.Triggers></Border>`,
])('with lenient, the rest is drawn: %s', async (content) => {
  const xaml = `<StackPanel ${NAMESPACES} ${MORE}>${content}<TextBlock Text="rest" /></StackPanel>`;
  const scene = await parse(xaml, { lenient: true });
  scene.root.layOut([100, 100]);
  scene.seek(1);
  expect(textsIn(scene.root)).toContain('rest');
});

test('in a compiled file, a property that is not known here is only a warning', async () => {
  const xaml = (attribute) => `<Window ${NAMESPACES} ${attribute} ThemeMode2="Dark" />`;
  const { warnings } = await parse(xaml('x:Class="App.Main"'), { lenient: true });
  expect(warnings.map(({ reason }) => reason)).toEqual([
    'Window has no property ThemeMode2, so it is left out',
  ]);
  await expect(parse(xaml(''), { lenient: true })).rejects.toThrow('has no property');
});
