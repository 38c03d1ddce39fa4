import { Layer } from '../../properties/cell.js';
import type { DependencyObject } from '../../properties/index.js';
import { templatedParentOf } from '../../properties/markup.js';
import { UIElement3D } from '../../scene/ui-elements-3d.js';
import { UIElement } from '../core/ui-element.js';
import type { InputElement } from './events.js';

/** An object and what it is drawn within, innermost first: through looks, 3D surfaces and viewports. */
export function shownWithin(start: DependencyObject | undefined): DependencyObject[] {
  const all = [];
  for (let node = start; node; node = (node instanceof UIElement && node.visualParent) || node.parent)
    all.push(node);
  return all;
}

/** The elements that input at an object passes, innermost first, from the first that is enabled. */
export function routeFrom(start: DependencyObject | undefined): InputElement[] {
  const all = shownWithin(start).filter((node) => node instanceof UIElement || node instanceof UIElement3D);
  return all.slice(all.findLastIndex(({ isEnabled }) => !isEnabled) + 1);
}

/** Whether an element is enabled and shown under that root. */
export function isLive(element: InputElement, root: UIElement): boolean {
  const route = routeFrom(element);
  const isShown = (each: InputElement, i: number) =>
    each.visibility === 'Visible' &&
    (!(each instanceof UIElement && each.parent instanceof UIElement) || each.visualParent === route[i + 1]);
  return route[0] === element && route.includes(root) && route.every(isShown);
}

/** To handlers outside a control's look, the control stands for its parts. */
export function sourceFor(sender: DependencyObject, original: DependencyObject): DependencyObject {
  const scope = templatedParentOf(sender);
  let source = original;
  for (let owner; source !== sender && (owner = templatedParentOf(source)) && owner !== scope;)
    source = owner;
  return source;
}

/** Sets a state such as IsMouseOver, beneath whatever code or a style says of it. */
export function setState(element: DependencyObject, name: string, isSo: boolean): void {
  element.cell(element.propertyNamed(name)).set(Layer.defaultStyle, isSo || undefined);
}
