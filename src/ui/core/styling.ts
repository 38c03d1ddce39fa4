import { DependencyObject, nullable, type ValueType } from '../../properties/index.js';
import { templatedParentOf } from '../../properties/markup.js';
import { findResource } from '../../properties/resources.js';
import { hasMethod, notA } from '../../properties/value-types.js';

/** What an element needs of a Style, which is loaded only where a file has one. */
export interface ElementStyle {
  /** Returns how to undo it. */
  applyTo(element: DependencyObject): () => void;
}

function isStyle(value: unknown): value is ElementStyle {
  return hasMethod(value, 'applyTo');
}

export const optionalStyle: ValueType<ElementStyle | null, ElementStyle | null> = nullable({
  typeName: 'Style',
  from(input: unknown) {
    if (!isStyle(input)) throw notA('Style', input);
    return input;
  },
});

const applied = new WeakMap<DependencyObject, { style: ElementStyle; undo: () => void }>();

/** Of a template's parts, only controls get the implicit styles around it. The application's reach them all. */
function styleBoundary(element: DependencyObject): DependencyObject | undefined {
  return 'applyTemplate' in element ? undefined : templatedParentOf(element);
}

/** Applies the element's own style, or if it has none, the resource whose key is its class. */
export function updateStyle(element: DependencyObject): void {
  const own = element.values[element.propertyNamed('style').slot];
  const style = own === undefined ? findResource(element, element.constructor, styleBoundary(element)) : own;
  const last = applied.get(element);
  if (style === last?.style) return;
  applied.delete(element);
  last?.undo();
  if (!isStyle(style)) return;
  // Noted first, because applying a style can bring the element back here.
  const entry = { style, undo: (): void => undefined };
  applied.set(element, entry);
  entry.undo = style.applyTo(element);
}
