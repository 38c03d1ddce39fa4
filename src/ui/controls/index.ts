export { ContentControl } from '../core/content-control.js';
export {
  Menu,
  MenuItem,
  StatusBar,
  StatusBarItem,
  ToolBar,
  ToolBarPanel,
  ToolBarTray,
} from './bars.js';
export { Button, ButtonBase, RepeatButton, ToggleButton } from './buttons.js';
export { CheckBox, RadioButton } from './check-boxes.js';
export { ComboBox, ComboBoxItem } from './combo-box.js';
export { ContentPresenter } from './content-presenter.js';
export { BulletDecorator, Popup } from './decorators.js';
export { Expander, GroupBox, HeaderedContentControl, HeaderedItemsControl } from './headered.js';
export { ItemsControl, ItemsPresenter } from './items-control.js';
export { Label, Separator } from './labels.js';
export { ListBox, ListBoxItem, ListView, ListViewItem } from './list-box.js';
export { ProgressBar } from './progress-bar.js';
export { RangeBase } from './range-base.js';
export { ScrollBar } from './scroll-bar.js';
export { ScrollContentPresenter, ScrollViewer } from './scroll-viewer.js';
export { Selector } from './selector.js';
export { Slider } from './slider.js';
export { TabControl, TabItem, TabPanel } from './tabs.js';
export { PasswordBox, TextBox, TextBoxBase } from './text-boxes.js';
export { TickBar } from './tick-bar.js';
export { GridSplitter, Thumb, Track } from './track.js';
