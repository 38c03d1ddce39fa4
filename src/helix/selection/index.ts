export {
  CombinedSelectionCommand,
  PointSelectionCommand,
  RectangleSelectionCommand,
  SelectionCommand,
} from './commands.js';
// Helix has separate arguments for models and for visuals. Here each class carries both lists.
export {
  SelectedByPointEventArgs as ModelsSelectedByPointEventArgs,
  SelectedByPointEventArgs as VisualsSelectedByPointEventArgs,
  SelectedByRectangleEventArgs as ModelsSelectedByRectangleEventArgs,
  SelectedByRectangleEventArgs as VisualsSelectedByRectangleEventArgs,
  SelectedEventArgs as ModelsSelectedEventArgs,
  SelectedEventArgs as VisualsSelectedEventArgs,
} from './commands.js';
