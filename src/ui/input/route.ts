import { ValueLayer } from '../../properties/cell.js';
import type { DependencyObject } from '../../properties/index.js';
import { templatedParentOf } from '../../properties/markup.js';
import { eventsHeardAt } from '../../properties/routed-events.js';
import type { RayHit } from '../../scene/hit-testing/index.js';
import { Visual3D } from '../../scene/visuals.js';
import { UIElement3D } from '../../scene/ui-elements-3d.js';
import { UIElement } from '../core/ui-element.js';
import type { InputElement } from './events.js';

/**
 * An object and its visual ancestors, innermost first. The walk passes through templates, 3D surfaces and viewports.
 */
export function visualPathOf(start: DependencyObject | undefined): DependencyObject[] {
  const all = [];
  for (let node = start; node; node = (node instanceof UIElement && node.visualParent) || node.parent)
    all.push(node);
  return all;
}

/**
 * The route of an input event at an object, innermost first. Disabled elements and their descendants are left out.
 */
export function routeFrom(start: DependencyObject | undefined): InputElement[] {
  const all = visualPathOf(start).filter((node) => node instanceof UIElement || node instanceof UIElement3D);
  return all.slice(all.findLastIndex(({ isEnabled }) => !isEnabled) + 1);
}

/**
 * The route of a pointer's events. In WPF only elements get those. Here a model or a plain visual gets them too if
 * it has handlers, because a model file has no elements.
 */
export function pointerRoute(target: DependencyObject | undefined, hit: RayHit | undefined): InputElement[] {
  const elements = routeFrom(target);
  const models = hit?.path.filter((node) => !(node instanceof Visual3D)) ?? [];
  const path = visualPathOf(target);
  path.splice(path.indexOf(hit?.visualHit as Visual3D), 0, ...models);
  const enabled = path.slice(path.findLastIndex((node) => Reflect.get(node, 'isEnabled') === false) + 1);
  return (enabled as InputElement[]).filter(
    (node) => elements.includes(node) || eventsHeardAt(node).length > 0,
  );
}

/** Whether an element is enabled, visible and a descendant of `root`. */
export function canReceiveInput(element: InputElement, root: UIElement): boolean {
  const route = routeFrom(element);
  const isShown = (each: InputElement, i: number) =>
    each.visibility === 'Visible' &&
    (!(each instanceof UIElement && each.parent instanceof UIElement) || each.visualParent === route[i + 1]);
  return route[0] === element && route.includes(root) && route.every(isShown);
}

/** The Source of an event as `sender` sees it. Outside a control's template, the control stands for its parts. */
export function sourceFor(sender: DependencyObject, original: DependencyObject): DependencyObject {
  const scope = templatedParentOf(sender);
  let source = original;
  for (let owner; source !== sender && (owner = templatedParentOf(source)) && owner !== scope;)
    source = owner;
  return source;
}

/** Sets a state such as IsMouseOver, at a lower precedence than values from code or styles. */
export function setState(element: DependencyObject, name: string, value: boolean): void {
  const property = element.findProperty(name);
  // A model on a pointer's route has no such properties.
  if (property) element.cell(property).set(ValueLayer.defaultStyle, value || undefined);
}
