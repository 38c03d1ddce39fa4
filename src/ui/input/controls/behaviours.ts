import type { Behaviour } from '../events.js';
import { buttonBehaviour } from './buttons.js';
import { comboBoxBehaviour, listBoxBehaviour, listBoxItemBehaviour, tabItemBehaviour } from './lists.js';
import { menuItemBehaviour } from './menus.js';
import { rangeBehaviour } from './ranges.js';
import { scrollViewerBehaviour } from './scrolling.js';
import { textFieldBehaviour } from './text-editing.js';
import { thumbBehaviour } from './thumbs.js';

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
