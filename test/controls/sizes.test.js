import { expect, test } from 'vitest';
import { panelWith } from '../support/markup.js';
import { expectNear } from '../support/numbers.js';

// The size that each asks for in real WPF, with Selawik as the font.
// prettier-ignore
const SIZES = [
  [4, 4, '<Button />'],
  [20.01, 19.96, '<Button Content="OK" />'],
  [68.59, 23.96, '<Button Content="_Open a__b" Padding="8,3" IsEnabled="False" />'],
  [19.84, 19.96, '<ToggleButton Content="On" IsChecked="True" />'],
  [37.99, 25.96, '<Label Content="Label" />'],
  [10, 10, '<Label />'],
  [15.51, 25.96, '<Label Content="x" IsEnabled="False" />'],
  [15.97, 15.1, '<CheckBox />'],
  [51.98, 15.1, '<CheckBox Content="Check" IsChecked="True" />'],
  [55.99, 15.1, '<CheckBox Content="Maybe" IsChecked="{x:Null}" IsEnabled="False" />'],
  [15, 14, '<RadioButton />'],
  [49.29, 14.96, '<RadioButton Content="Radio" IsChecked="True" />'],
  [12, 18, '<Slider />'],
  [120, 18, '<Slider Width="120" Value="3" />'],
  [120, 24, '<Slider Width="120" Value="3" TickPlacement="BottomRight" />'],
  [120, 30, '<Slider Width="120" Value="3" TickPlacement="Both" Ticks="1 2 7" Foreground="Red" IsDirectionReversed="True" />'],
  [24, 70, '<Slider Orientation="Vertical" Height="70" Value="3" TickPlacement="TopLeft" />'],
  [90, 40, '<Slider Width="90" Height="40" IsEnabled="False" />'],
  [17, 33, '<ScrollBar />'],
  [17, 90, '<ScrollBar Height="90" Value="0.3" />'],
  [150, 17, '<ScrollBar Orientation="Horizontal" Width="150" Maximum="100" Value="30" ViewportSize="40" />'],
  [150, 30, '<ScrollBar Orientation="Horizontal" Width="150" Height="30" IsEnabled="False" />'],
  [2, 2, '<ProgressBar />'],
  [100, 14, '<ProgressBar Width="100" Height="14" Value="40" />'],
  [14, 60, '<ProgressBar Width="14" Height="60" Value="40" Orientation="Vertical" />'],
  [6, 17.96, '<TextBox />'],
  [59.22, 17.96, '<TextBox Text="Some text" />'],
  [56.3, 27.96, '<TextBox Text="Padded" Padding="5" IsEnabled="False" />'],
  [90, 40, '<TextBox Text="mid" Width="90" Height="40" HorizontalContentAlignment="Center" VerticalContentAlignment="Center" />'],
  [80, 49.88, '<TextBox Text="one two three four five" Width="80" TextWrapping="Wrap" />'],
  [80, 17.96, '<TextBox Text="right" Width="80" TextAlignment="Right" />'],
  [21.01, 17.96, '<PasswordBox Password="abc" PasswordChar="*" />'],
  [28, 21.96, '<ComboBox />'],
  [67.08, 21.96, '<ComboBox SelectedIndex="1"><ComboBoxItem Content="One" /><ComboBoxItem Content="Second" /></ComboBox>'],
  [47.11, 21.96, '<ComboBox IsEditable="True" Text="Edit" />'],
  [4, 4, '<ListBox />'],
  [36.11, 43.92, '<ListBox SelectedIndex="1"><ListBoxItem Content="One" /><TextBlock Text="Two" /></ListBox>'],
  [37.47, 60, '<ListBox Height="60"><ListBoxItem Content="1" /><ListBoxItem Content="2" /><ListBoxItem Content="3" /><ListBoxItem Content="4" /></ListBox>'],
  [11.05, 39.92, '<ItemsControl><Button Content="a" /><Button Content="b" /></ItemsControl>'],
  [47, 60, '<ScrollViewer><Border Width="30" Height="60" Background="Red" /></ScrollViewer>'],
  [90, 80, '<ScrollViewer Width="90" Height="80" HorizontalScrollBarVisibility="Auto" VerticalScrollBarVisibility="Auto"><Border Width="130" Height="160" Background="Gold" /></ScrollViewer>'],
  [66.06, 17.96, '<Menu><MenuItem Header="_File"><MenuItem Header="x" /></MenuItem><MenuItem Header="Edit" IsEnabled="False" /></Menu>'],
  [82, 52.96, '<GroupBox Header="Group"><Border Width="70" Height="30" Background="Gold" /></GroupBox>'],
  [18, 7, '<GroupBox />'],
  [55.26, 23, '<Expander Header="More" />'],
  [55.26, 43, '<Expander Header="More" IsExpanded="True"><Border Height="20" Background="Gold" /></Expander>'],
  [43, 42.96, '<Expander Header="R" ExpandDirection="Right" IsExpanded="True"><Border Width="20" Background="Gold" /></Expander>'],
  [72.1, 57.96, '<TabControl><TabItem Header="One"><Border Height="30" Background="Gold" /></TabItem><TabItem Header="Two" /></TabControl>'],
  [72.11, 43.92, '<TabControl TabStripPlacement="Left" SelectedIndex="1"><TabItem Header="One" /><TabItem Header="Two"><Border Width="30" Background="Gold" /></TabItem></TabControl>'],
  [50, 5, '<Separator Width="50" />'],
  [5, 30, '<GridSplitter Width="5" Height="30" />'],
  [55.9, 21.96, '<StatusBar><TextBlock Text="Ready" /><Separator /><StatusBarItem Content="2" /></StatusBar>'],
  [86.61, 26.96, '<ToolBar><Button Content="Cut" /><Separator /><Button Content="Copy" /></ToolBar>'],
  [25.43, 15.96, '<ContentControl Content="Plain" />'],
];

test.each(SIZES)('%d by %d is the size of %s', async (width, height, control) => {
  const { scene } = await panelWith(control);
  expectNear(scene.root.children.get(0).desiredSize, [width, height], 1);
  expect(scene.warnings).toEqual([]);
});
