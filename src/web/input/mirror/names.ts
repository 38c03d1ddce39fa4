import { Visual3D } from '../../../scene/visuals.js';
import { AutomationProperties } from '../../../ui/controls/automation.js';
import { Label } from '../../../ui/controls/labels.js';
import { Panel } from '../../../ui/core/panel.js';
import { UIElement } from '../../../ui/core/ui-element.js';
import type { InputElement } from '../../../ui/input/events.js';
import { styleOf, piecesOf } from '../../../ui/text/words.js';
import { TextBlock } from '../../../ui/text/text-block.js';

/** The words that an element shows. */
export function wordsIn(element: InputElement): string {
  if (element instanceof Visual3D || element.visibility !== 'Visible') return '';
  if (!(element instanceof TextBlock)) return element.visualChildren.map(wordsIn).filter(Boolean).join(' ');
  if (element.inlines.count === 0) return element.text ?? '';
  const pieces = piecesOf(styleOf(element), element.text ?? '', element.inlines.items, () => 0);
  return pieces.map(({ text }) => text).join('');
}

/** The Label that names it as its target, or else the words just before it. */
function captionOf(element: InputElement): string {
  const { parent } = element;
  if (!(parent instanceof Panel && element instanceof UIElement)) return '';
  const siblings = parent.layoutChildren;
  const caption =
    siblings.find((each) => each instanceof Label && each.target === element) ??
    siblings[siblings.indexOf(element) - 1];
  return caption instanceof Label || caption instanceof TextBlock ? wordsIn(caption) : '';
}

/** What a screen reader calls an element. `own` is what it says itself, such as a button's content. */
export function nameOf(element: InputElement, own = ''): string {
  return (
    element.getValue(AutomationProperties.nameProperty) || own || captionOf(element) || (element.name ?? '')
  );
}
