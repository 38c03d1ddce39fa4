import { DependencyObject, nullable, type ValueType } from '../../properties/index.js';
import { templatedParentOf } from '../../properties/markup.js';
import { findResource } from '../../properties/resources.js';
import { hasMethod, notA } from '../../properties/value-types.js';

/**
 * The part of a Style that an element uses. An interface avoids importing styles, which load only for files that have
 * them.
 */
export interface ElementStyle {
  /** Applies the style, and returns a function that removes it. */
  applyTo(element: DependencyObject): () => void;
}

function isStyle(value: unknown): value is ElementStyle {
  return hasMethod(value, 'applyTo');
}

/** The type of a property that holds a style or nothing. */
export const optionalStyle: ValueType<ElementStyle | null, ElementStyle | null> = nullable({
  typeName: 'Style',
  from(input: unknown) {
    if (!isStyle(input)) throw notA('Style', input);
    return input;
  },
});

const applied = new WeakMap<DependencyObject, { style: ElementStyle; undo: () => void }>();

/**
 * Where the search for an implicit style stops. Inside a template, only controls get the styles from outside it,
 * apart from App.xaml's.
 */
function styleBoundary(element: DependencyObject): DependencyObject | undefined {
  return 'applyTemplate' in element ? undefined : templatedParentOf(element);
}

/** Applies the element's own style, or if it has none, the resource whose key is its class. */
export function updateStyle(element: DependencyObject): void {
  const own = element.slotValues[element.propertyNamed('style').slot];
  const style = own === undefined ? findResource(element, element.constructor, styleBoundary(element)) : own;
  const last = applied.get(element);
  if (style === last?.style) return;
  applied.delete(element);
  last?.undo();
  if (!isStyle(style)) return;
  // The entry is stored first, because applying a style can call this function again for the same element.
  const entry = { style, undo: (): void => undefined };
  applied.set(element, entry);
  entry.undo = style.applyTo(element);
}
