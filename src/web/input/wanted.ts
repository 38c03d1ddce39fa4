// Whether a scene needs input. Every page loads this, so it imports no control's class.
import type { Changeable } from '../../properties/changeable.js';
import { eventsHeardAt } from '../../properties/routed-events.js';
import { Visual3D } from '../../scene/visuals.js';
import { UIElement } from '../../ui/core/ui-element.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';

/** Whether a test holds for an element or anything shown within it, on 3D surfaces too. */
export function someShown(node: unknown, test: (node: Changeable) => boolean): boolean {
  if (!(node instanceof UIElement || node instanceof Visual3D)) return false;
  const within =
    node instanceof Visual3D
      ? [node.visual3DChildren, [Reflect.get(node, 'visual') as unknown]]
      : [node.visualChildren, node instanceof Viewport3D ? node.children.items : []];
  return test(node) || within.some((list) => list.some((child) => someShown(child, test)));
}

/** The controls that answer input, without loading their classes to ask. */
export function isLiveControl(node: Changeable): boolean {
  return [
    'clickMode',
    'smallChange',
    'selectionStart',
    'selectedIndex',
    'scrollableWidth',
    'isDragging',
    'isCheckable',
  ].some((name) => name in node);
}

/** Whether input could make a difference to it. A style may have a trigger on IsMouseOver, which observes that. */
export function takesPart(node: Changeable): boolean {
  const hover = node instanceof UIElement && node.findCell(UIElement.properties.isMouseOver);
  return (
    (node instanceof Visual3D ? 'focusable' in node : isLiveControl(node) || (node as UIElement).focusable) ||
    (hover && hover.isObserved) ||
    eventsHeardAt(node).some((name) => /Mouse|Touch|Key|TextInput/.test(name))
  );
}

export function wantsInput(element: Element, root: UIElement | undefined): boolean {
  const hasGestures = (node: Changeable) => 'rotateGesture' in node || node.typeName === 'TrackballDecorator';
  return (
    element.matches('[controls], :has(> [data-position])') ||
    someShown(root, (node) => hasGestures(node) || takesPart(node))
  );
}
