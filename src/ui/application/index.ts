export { Dispatcher, type RenderingEventArgs } from '../../properties/dispatcher.js';
export { type EventHandler, EventSource } from '../../properties/event-source.js';
export { CommandManager } from '../controls/commands.js';
export { Keyboard, Mouse } from './devices.js';
export { Random } from './random.js';
export { CompositionTarget, DispatcherTimer, type DispatcherTimerOptions, Stopwatch, Task } from './time.js';
export {
  type CollectionChangedEventArgs,
  DelegateCommand,
  type ICommand,
  type INotifyPropertyChanged,
  ObservableCollection,
  ObservableObject,
  type PropertyChangedEventArgs,
} from './view-models.js';
