import { dataChanged, ProgressBar, ScrollBar, Slider } from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { panelWith, reasons, textsIn, visualsIn } from '../support/markup.js';

const partOf = (control, typeName) => visualsIn(control).find((visual) => visual.typeName === typeName);

describe('ranges', () => {
  test("each control has WPF's default maximum", () => {
    expect([Slider, ScrollBar, ProgressBar].map((Type) => new Type().maximum)).toEqual([10, 1, 100]);
  });

  test('a value is kept in range, and comes back when the range grows', () => {
    const slider = new Slider({ value: 75 });
    expect(slider.value).toBe(10);
    slider.maximum = 100;
    expect(slider.value).toBe(75);
    slider.minimum = 200;
    expect([slider.maximum, slider.value]).toEqual([200, 200]);
    expect(() => (slider.value = NaN)).toThrow('out of range');
  });

  test('a thumb stands where the value says, upwards on an upright slider', async () => {
    const { named, layOut } = await panelWith('<Slider x:Name="slider" Width="111" Height="111" Value="3"/>');
    const thumb = partOf(named.slider, 'Thumb');
    expect(thumb.visualOffset.x).toBeCloseTo(30);
    named.slider.orientation = 'Vertical';
    layOut();
    expect(thumb.visualOffset.y).toBeCloseTo(70);
  });

  test("a Track in a template follows its control's range", async () => {
    const { named } =
      await panelWith(`<Slider x:Name="slider" Width="110" Value="5"><Slider.Template><ControlTemplate TargetType="Slider">
      <Track x:Name="PART_Track"><Track.Thumb><Thumb Width="10"/></Track.Thumb></Track></ControlTemplate></Slider.Template></Slider>`);
    expect(partOf(named.slider, 'Thumb').visualOffset.x).toBe(50);
  });
});

describe('buttons', () => {
  test('a click goes round the states of a check box, unless it is disabled', async () => {
    const { named } = await panelWith('<CheckBox x:Name="box" IsThreeState="True"/>');
    const click = () => (named.box.click(), named.box.isChecked);
    expect([click(), click(), click()]).toEqual([true, null, false]);
    named.box.parent.isEnabled = false;
    expect(click()).toBe(false);
  });

  test('one radio button of a group is checked at most', async () => {
    const { named } =
      await panelWith(`<RadioButton x:Name="a" IsChecked="True"/><RadioButton x:Name="b" IsChecked="True"/>
      <RadioButton x:Name="c" GroupName="g" IsChecked="True"/><Border><RadioButton x:Name="d" GroupName="g"/></Border>`);
    const checked = () => [...'abcd'].filter((name) => named[name].isChecked).join('');
    expect(checked()).toBe('bc');
    named.a.click();
    named.d.click();
    expect(checked()).toBe('ad');
    named.a.groupName = 'g';
    expect(checked()).toBe('a');
  });

  test("a button's look follows its state", async () => {
    const { named } = await panelWith('<Button x:Name="button" Background="Red"/>');
    const after = (change) => String(Object.assign(named.button, change).templateChild.background.color);
    expect([{}, { isMouseOver: true }, { isPressed: true }, { isEnabled: false }].map(after)).toEqual([
      '#FFFF0000',
      '#FFBEE6FD',
      '#FFC4E5F6',
      '#FFF4F4F4',
    ]);
  });

  test('a label hides its access key and applies its format', async () => {
    const { scene } = await panelWith(
      '<Label Content="_Open a__b_c"/><Label Content="{Binding}" ContentStringFormat="F1"/>',
      { data: 2 },
    );
    expect(textsIn(scene.root)).toEqual(['Open a_b_c', '2.0']);
  });
});

describe('lists', () => {
  const planets = () => [
    { id: 7, name: 'Mars' },
    { id: 8, name: 'Venus' },
  ];

  test('the index, item, value and IsSelected of a selection agree, whichever is set', async () => {
    const data = { planets: planets(), chosen: 8 };
    const { named } = await panelWith(
      '<ListBox x:Name="list" SelectedValue="{Binding Chosen}" SelectedValuePath="Id" DisplayMemberPath="Name" ItemsSource="{Binding Planets}"/>',
      { data },
    );
    const { list } = named;
    const state = () => [
      list.selectedIndex,
      list.selectedItem?.name,
      data.chosen,
      list.containers.map(({ isSelected }) => isSelected),
    ];
    expect([state(), textsIn(list)]).toEqual([
      [1, 'Venus', 8, [false, true]],
      ['Mars', 'Venus'],
    ]);
    list.containers[0].isSelected = true;
    expect(state()).toEqual([0, 'Mars', 7, [true, false]]);
    data.planets.reverse();
    dataChanged(data);
    expect(state()).toEqual([1, 'Mars', 7, [false, true]]);
    list.selectedIndex = -1;
    expect(state()).toEqual([-1, undefined, null, [false, false]]);
  });

  test('removing the selected item clears the selection', async () => {
    const data = planets();
    const { named } = await panelWith('<ListBox x:Name="list" SelectedIndex="0" ItemsSource="{Binding}"/>', {
      data,
    });
    data.shift();
    dataChanged(data);
    expect(named.list).toMatchObject({ selectedIndex: -1, selectedItem: null });
  });

  test('a combo box shows its selection', async () => {
    const { named, layOut } = await panelWith(
      `<ComboBox x:Name="own"><ComboBoxItem Content="One"/><ComboBoxItem Content="Two" IsSelected="True"/></ComboBox>
      <ComboBox x:Name="bound" SelectedIndex="0" DisplayMemberPath="Name" ItemsSource="{Binding}"/>`,
      { data: planets() },
    );
    expect([textsIn(named.own), textsIn(named.bound)]).toEqual([['Two'], ['Mars']]);
    named.bound.selectedIndex = 1;
    layOut();
    expect([textsIn(named.bound), named.bound.text]).toEqual([['Venus'], 'Venus']);
  });

  test('a tab control shows its first page, then the selected one, whose names resolve either way', async () => {
    const { named, layOut } =
      await panelWith(`<TabControl x:Name="tabs"><TabItem Header="A"><TextBlock Text="{Binding Text, ElementName=other}"/></TabItem>
      <TabItem x:Name="b" Header="B"><TextBlock x:Name="other" Text="page"/></TabItem></TabControl>`);
    expect(textsIn(named.tabs).sort()).toEqual(['A', 'B', 'page']);
    expect(visualsIn(named.tabs)).not.toContain(named.other);
    named.b.isSelected = true;
    layOut();
    expect(visualsIn(named.tabs)).toContain(named.other);
  });

  test('a grid view keeps its place, with a warning', async () => {
    const { scene, named } = await panelWith(
      '<ListView x:Name="list" Height="50"><ListView.View><GridView/></ListView.View></ListView>',
    );
    expect(named.list.actualHeight).toBe(50);
    expect(reasons(scene)).toContainEqual(expect.stringContaining('View'));
  });
});

test('a scroll viewer shows a bar when its content is too large, and the bar scrolls it', async () => {
  const { named, layOut } =
    await panelWith(`<ScrollViewer x:Name="viewer" Width="100" Height="100" VerticalScrollBarVisibility="Auto">
    <Border x:Name="content" Height="300"/></ScrollViewer>`);
  expect(named.viewer).toMatchObject({ viewportWidth: 83, scrollableHeight: 200 });
  partOf(named.viewer, 'ScrollBar').value = 50;
  layOut();
  expect(named.content.visualOffset.y).toBe(-50);
  named.content.height = 80;
  layOut();
  expect(named.viewer).toMatchObject({
    viewportWidth: 100,
    computedVerticalScrollBarVisibility: 'Collapsed',
  });
});

test("a scroll viewer in a template takes its control's settings", async () => {
  const { named } =
    await panelWith(`<ListBox x:Name="list" ScrollViewer.HorizontalScrollBarVisibility="Visible">
    <ListBox.Template><ControlTemplate><ScrollViewer><StackPanel IsItemsHost="True"/></ScrollViewer></ControlTemplate></ListBox.Template>
    <ListBoxItem Content="a"/></ListBox>`);
  expect(named.list.templateChild).toMatchObject({
    horizontalScrollBarVisibility: 'Visible',
    verticalScrollBarVisibility: 'Auto',
  });
  expect(textsIn(named.list)).toEqual(['a']);
});

test('a password box shows no text', async () => {
  const { scene } = await panelWith('<PasswordBox Password="abc"/>');
  expect(textsIn(scene.root)).toEqual(['●●●']);
});
