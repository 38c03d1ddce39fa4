import type { Behaviour } from '../events.js';
import { buttonBehaviour, menuItemBehaviour } from './buttons.js';
import { comboBoxBehaviour, listBoxBehaviour, listBoxItemBehaviour, tabItemBehaviour } from './lists.js';
import { rangeBehaviour, thumbBehaviour } from './ranges.js';
import { scrollViewerBehaviour } from './scrolling.js';
import { textFieldBehaviour } from './text-editing.js';

export const CONTROL_BEHAVIOURS: readonly Behaviour[] = [
  buttonBehaviour,
  menuItemBehaviour,
  thumbBehaviour,
  rangeBehaviour,
  scrollViewerBehaviour,
  listBoxBehaviour,
  listBoxItemBehaviour,
  tabItemBehaviour,
  comboBoxBehaviour,
  textFieldBehaviour,
];
