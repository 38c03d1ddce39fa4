import { Visual3D } from '../../../scene/visuals.js';
import { AutomationProperties } from '../../../ui/controls/automation.js';
import { Label } from '../../../ui/controls/labels.js';
import { Panel } from '../../../ui/core/panel.js';
import type { UIElement } from '../../../ui/core/ui-element.js';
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

let captions = new WeakMap<Panel, Map<unknown, UIElement | undefined>>();

/** A panel's captions are found once for all its children, and kept until this is called. */
export function forgetCaptions(): void {
  captions = new WeakMap();
}

/** For each child, the first Label that names it as its target, or else the child before it. */
function captionsIn(panel: Panel): Map<unknown, UIElement | undefined> {
  let found = captions.get(panel);
  if (found) return found;
  const children = panel.layoutChildren;
  found = new Map(children.map((child, i) => [child, children[i - 1]]));
  for (const child of children.toReversed()) if (child instanceof Label) found.set(child.target, child);
  captions.set(panel, found);
  return found;
}

function captionOf(element: InputElement): string {
  const caption = element.parent instanceof Panel && captionsIn(element.parent).get(element);
  return caption instanceof Label || caption instanceof TextBlock ? wordsIn(caption) : '';
}

/** What a screen reader calls an element. `own` is what it says itself, such as a button's content. */
export function nameOf(element: InputElement, own = ''): string {
  return (
    element.getValue(AutomationProperties.nameProperty) || own || captionOf(element) || (element.name ?? '')
  );
}
