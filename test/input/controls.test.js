import { addHandler } from 'viewport3d';
import { render } from 'viewport3d/node';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { visualsIn } from '../support/markup.js';
import { onSurface, surface, viewport } from './scenes.js';
import { drag, press, SIZE, windowWith, within } from './support.js';

const column = (content, options) => windowWith(`<StackPanel Width="211">${content}</StackPanel>`, options);
const partOf = (control, typeName) => visualsIn(control).find((visual) => visual.typeName === typeName);
const moved = ([x, y], right, down = 0) => [x + right, y + down];

function countClicks(button) {
  const counted = { clicks: 0 };
  addHandler(button, 'Click', () => counted.clicks++);
  return counted;
}

afterEach(() => vi.useRealTimers());

describe('buttons', () => {
  test('a button clicks when it is let go over it, and not when the mouse has slipped off', async () => {
    const { input, named } = await column('<Button x:Name="go" Content="Go" />');
    const [counted, at] = [countClicks(named.go), within(named.go)];
    input.pointerDown({ at });
    expect(named.go.isPressed).toBe(true);
    input.pointerMove({ at: [0, 200] });
    expect(named.go.isPressed).toBe(false);
    input.pointerUp({ at: [0, 200] });
    expect(counted.clicks).toBe(0);
    drag(input, [at, [0, 200], at]);
    expect([counted.clicks, input.captured]).toEqual([1, undefined]);
  });

  test('Space and Enter click a button; a disabled one and a cancelled touch do not', async () => {
    const { input, named } = await column('<Button x:Name="go" Content="Go" />');
    const [counted, at] = [countClicks(named.go), within(named.go)];
    input.pointerDown({ at, touchId: 1 });
    input.pointerLeave({ at, touchId: 1 });
    press(input, ' ');
    press(input, 'Enter');
    named.go.isEnabled = false;
    input.click(at);
    expect([counted.clicks, named.go.isPressed, input.focused]).toEqual([2, false, undefined]);
  });

  test('a repeat button clicks while it is held, and leaves no timer', async () => {
    const { input, named } = await column(
      '<RepeatButton x:Name="more" Content="+" Delay="100" Interval="10" />',
    );
    const counted = countClicks(named.more);
    vi.useFakeTimers();
    input.pointerDown({ at: within(named.more) });
    vi.advanceTimersByTime(125);
    input.pointerUp({ at: within(named.more) });
    expect([counted.clicks, vi.getTimerCount()]).toEqual([4, 0]);
  });

  test('check boxes, radio buttons and expanders change by a click', async () => {
    const { input, named } = await column(`<CheckBox x:Name="box" Content="Box" />
      <RadioButton x:Name="a" IsChecked="True" /><RadioButton x:Name="b" /><Expander x:Name="more" Header="More" />`);
    for (const name of ['box', 'b', 'more']) input.click(within(named[name], 0.04));
    expect([named.box.isChecked, named.a.isChecked, named.b.isChecked, named.more.isExpanded]).toEqual([
      true,
      false,
      true,
      true,
    ]);
  });
});

test("a menu bar's item is checked and clicked", async () => {
  const { input, named } = await column(
    '<Menu><MenuItem x:Name="grid" Header="Grid" IsCheckable="True" /></Menu>',
  );
  const counted = countClicks(named.grid);
  input.click(within(named.grid));
  expect([counted.clicks, named.grid.isChecked, named.grid.isHighlighted]).toEqual([1, true, true]);
});

describe('sliders and scroll bars', () => {
  // The thumb is 11 wide, so it travels 200.
  const slider = (attributes = '') => column(`<Slider x:Name="slider" Maximum="100" ${attributes} />`);

  test('a thumb follows the mouse from where it was taken, and waits at the end', async () => {
    const { input, named } = await slider();
    const start = within(partOf(named.slider, 'Thumb'), 0.2);
    drag(input, [start, moved(start, 900), moved(start, 50, 100)]);
    expect(named.slider.value).toBeCloseTo(25);
  });

  test('a click beside the thumb takes a large step, or with IsMoveToPointEnabled goes there', async () => {
    const { input, named } = await slider('LargeChange="10"');
    input.click(within(named.slider));
    expect(named.slider.value).toBe(10);
    named.slider.isMoveToPointEnabled = true;
    input.click(within(named.slider));
    expect(named.slider.value).toBeCloseTo(50);
  });

  test('a slider that snaps stops at ticks, by mouse and by key', async () => {
    const { input, named } = await slider('IsSnapToTickEnabled="True" TickFrequency="30"');
    const start = within(partOf(named.slider, 'Thumb'));
    drag(input, [start, moved(start, 110)]);
    const values = [named.slider.value];
    for (const key of ['ArrowRight', 'ArrowUp', 'ArrowRight', 'PageDown', 'Home'])
      values.push(press(input, key) && named.slider.value);
    expect(values).toEqual([60, 90, 100, 100, 90, 0]);
  });

  test('an upright scroll bar grows downwards, by its arrow, its keys and its thumb', async () => {
    const { input, named } = await column(
      '<ScrollBar x:Name="bar" Height="142" Maximum="100" SmallChange="2" />',
    );
    input.click(within(named.bar, 0.5, 0.97));
    press(input, 'ArrowDown');
    expect(named.bar.value).toBe(4);
    const start = within(partOf(named.bar, 'Thumb'));
    drag(input, [start, moved(start, 0, 50)]);
    expect(named.bar.value).toBeCloseTo(54);
  });

  test('a drag on a turned surface goes on when it leaves the surface', async () => {
    const { input, named, seenAt } = await windowWith(
      viewport(surface('<Slider x:Name="slider" Width="111" Maximum="100" />')),
    );
    const start = seenAt(onSurface(5.5, 9));
    drag(input, [start, seenAt(onSurface(45.5, 150))]);
    expect(named.slider.value).toBeCloseTo(40);
    drag(input, [seenAt(onSurface(45.5, 9)), moved(seenAt(onSurface(75.5, 0)), 0, -10)]);
    expect(Math.abs(named.slider.value - 70)).toBeLessThan(3);
  });

  test('a scroll viewer takes the wheel until its end', async () => {
    const { input, named } = await column(
      '<ScrollViewer x:Name="viewer" Height="50"><Border Height="120" /></ScrollViewer>',
    );
    const turn = () => [input.wheel({ at: within(named.viewer), delta: -120 }), named.viewer.verticalOffset];
    expect([turn(), turn(), turn()]).toEqual([
      [true, 48],
      [true, 70],
      [false, 70],
    ]);
  });
});

describe('lists', () => {
  const items = (type) =>
    ['One', 'Two', 'Three', 'Four']
      .map((text, i) => `<${type} Content="${text}" IsEnabled="${i !== 2}" />`)
      .join('');

  test('a list box selects by click and key, passes over what is disabled, and scrolls after it', async () => {
    const { input, named } = await column(
      `<ListBox x:Name="list" Height="50">${items('ListBoxItem')}</ListBox>`,
    );
    input.click(within(named.list.containers[1]));
    expect(named.list.selectedIndex).toBe(1);
    press(input, 'ArrowDown');
    expect(named.list.selectedIndex).toBe(3);
    expect(within(named.list.containers[3], 0, 1)[1]).toBeCloseTo(48);
  });

  test('Ctrl and Shift extend a selection', async () => {
    const { input, named } = await column(
      `<ListBox x:Name="list" SelectionMode="Extended">${items('ListBoxItem')}</ListBox>`,
    );
    const click = (index, keys) => {
      input.click(within(named.list.containers[index]), keys);
      return named.list.containers.map(({ isSelected }) => Number(isSelected)).join('');
    };
    expect([click(0), click(3, { shiftKey: true }), click(1, { ctrlKey: true }), click(1)]).toEqual([
      '1000',
      '1101',
      '1001',
      '0100',
    ]);
  });

  test("tabs turn by click and key, and a page's own controls work", async () => {
    const { input, named } = await column(`<TabControl x:Name="tabs"><TabItem Header="A" />
      <TabItem x:Name="b" Header="B"><CheckBox x:Name="box" /></TabItem></TabControl>`);
    input.click(within(named.b));
    input.click(within(named.box));
    expect([named.box.isChecked, named.b.isMouseOver, input.focused]).toEqual([true, false, named.box]);
    input.click(within(named.b));
    press(input, 'ArrowLeft');
    expect(named.tabs.selectedIndex).toBe(0);
  });

  test('a combo box asks for its list, and takes the arrow keys', async () => {
    const { input, named } = await column(`<ComboBox x:Name="box">${items('ComboBoxItem')}</ComboBox>`);
    input.click(within(named.box));
    press(input, 'ArrowDown');
    expect([named.box.isDropDownOpen, named.box.text]).toEqual([true, 'One']);
  });
});

describe('text boxes', () => {
  const placeOf = (box, x, y = 8) => moved(within(box, 0, 0), 3 + x, y);
  const selected = ({ text, selectionStart, selectionLength }) =>
    text.substr(selectionStart, selectionLength);

  test('a click puts the caret between letters, a drag selects, and a double click takes a word', async () => {
    // Every letter of this font is 6 wide at this size.
    const { input, named } = await column(
      '<TextBox x:Name="box" FontFamily="Courier New" FontSize="10" Text="one two three" />',
    );
    input.click(placeOf(named.box, 20));
    input.type('!');
    expect(named.box.text).toBe('one! two three');
    drag(input, [placeOf(named.box, 60), placeOf(named.box, 35)]);
    expect([selected(named.box), named.box.caretIndex]).toEqual(['wo t', 6]);
    for (const time of [5000, 5100]) input.click(placeOf(named.box, 70), { time });
    expect(selected(named.box)).toBe('three');
  });

  test('a click finds its line, after a line break and after wrapping', async () => {
    const { input, named } =
      await column(`<TextBox x:Name="box" FontFamily="Courier New" FontSize="10" Width="50"
      TextWrapping="Wrap" Text="a&#10;bbbb cccc" />`);
    input.click(placeOf(named.box, 12, 30));
    expect(named.box.caretIndex).toBe(9);
  });

  test('typing obeys MaxLength, IsReadOnly and PreviewTextInput', async () => {
    const { input, named } = await column('<TextBox x:Name="box" MaxLength="4" />');
    addHandler(named.box, 'PreviewTextInput', (event) => (event.handled = /\D/.test(event.text)));
    input.focus(named.box);
    for (const text of ['12', 'x', '345']) input.type(text);
    named.box.isReadOnly = true;
    named.box.select(0, 4);
    input.type('9');
    expect(named.box.text).toBe('1234');
  });

  test('a binding hears when the focus leaves, so a number can be typed in pieces', async () => {
    const data = { size: 5 };
    const { input, named } = await column('<TextBox x:Name="box" Text="{Binding Size}" />', { data });
    input.focus(named.box);
    named.box.select(0, 1);
    for (const letter of '-1.05') input.type(letter);
    expect([named.box.text, data.size]).toEqual(['-1.05', 5]);
    input.focus();
    expect(data.size).toBe(-1.05);
  });

  test('the caret is drawn, and long text scrolls to keep it in the box', async () => {
    const { input, named, scene } = await column('<TextBox x:Name="box" CaretBrush="Red" />');
    const redColumns = async () => {
      const { data } = await render(scene, SIZE);
      const row = data.subarray(4 * 400 * 9, 4 * 400 * 10);
      return [...Array(400).keys()].filter((x) => row[4 * x] > 200 && row[4 * x + 1] < 60);
    };
    expect(await redColumns()).toEqual([]);
    input.focus(named.box);
    input.type('long '.repeat(30));
    expect(await redColumns()).toEqual([expect.closeTo(303, -0.7)]);
  });
});
