import { Visual3D } from '../../../scene/visuals.js';
import { AutomationProperties } from '../../../ui/controls/automation.js';
import { Label } from '../../../ui/controls/labels.js';
import { Panel } from '../../../ui/core/panel.js';
import type { UIElement } from '../../../ui/core/ui-element.js';
import type { InputElement } from '../../../ui/input/events.js';
import { styleOf, piecesOf } from '../../../ui/text/words.js';
import { TextBlock } from '../../../ui/text/text-block.js';

/** The text that an element shows. */
export function visibleText(element: InputElement): string {
  if (element instanceof Visual3D || element.visibility !== 'Visible') return '';
  if (!(element instanceof TextBlock))
    return element.visualChildren.map(visibleText).filter(Boolean).join(' ');
  if (element.inlines.count === 0) return element.text ?? '';
  const pieces = piecesOf(styleOf(element), element.text ?? '', element.inlines.items, () => 0);
  return pieces.map(({ text }) => text).join('');
}

/** Finds what a screen reader calls each element. */
export class AccessibleNames {
  /** Each panel's captions are found once for all of its children. */
  private readonly captions = new Map<Panel, Map<unknown, UIElement | undefined>>();

  /** The element's AutomationProperties.Name, or else its `content`, its caption or its x:Name. */
  of(element: InputElement, content = ''): string {
    const given = element.getValue(AutomationProperties.nameProperty);
    return given || content || this.captionOf(element) || (element.name ?? '');
  }

  /** Call this when the scene has changed. */
  invalidate(): void {
    this.captions.clear();
  }

  /** The text of the first Label that has the element as its target, or else of the sibling before the element. */
  private captionOf(element: InputElement): string {
    const panel = element.parent;
    if (!(panel instanceof Panel)) return '';
    let captions = this.captions.get(panel);
    if (!captions) {
      const children = panel.layoutChildren;
      captions = new Map(children.map((child, i) => [child, children[i - 1]]));
      for (const child of children.toReversed())
        if (child instanceof Label) captions.set(child.target, child);
      this.captions.set(panel, captions);
    }
    const caption = captions.get(element);
    return caption instanceof Label || caption instanceof TextBlock ? visibleText(caption) : '';
  }
}
