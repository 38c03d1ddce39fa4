// Decides whether a scene needs input. Every page loads this file, so it tests for properties and imports no
// control.
import type { Changeable } from '../../properties/changeable.js';
import { eventsHeardAt } from '../../properties/routed-events.js';
import { type Model3D, Model3DGroup } from '../../scene/models.js';
import { Visual3D } from '../../scene/visuals.js';
import { UIElement } from '../../ui/core/ui-element.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';

/** Whether a test holds for a visual or for any of its descendants, including those on 3D surfaces. */
export function someVisual(node: unknown, test: (node: Changeable) => boolean): boolean {
  if (!(node instanceof UIElement || node instanceof Visual3D)) return false;
  const within =
    node instanceof Visual3D
      ? [node.visual3DChildren, [Reflect.get(node, 'visual') as unknown]]
      : [node.visualChildren, node instanceof Viewport3D ? node.children.items : []];
  return test(node) || within.some((list) => list.some((child) => someVisual(child, test)));
}

/** Whether a node is a control with built-in reactions to input, such as a button or a slider. */
export function isInteractiveControl(node: Changeable): boolean {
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

const hasInputHandlers = (node: Changeable) =>
  eventsHeardAt(node).some((name) => /Mouse|Touch|Key|TextInput/.test(name));

function modelHasHandlers(model: Model3D | null): boolean {
  if (!model) return false;
  return (
    hasInputHandlers(model) || (model instanceof Model3DGroup && model.children.items.some(modelHasHandlers))
  );
}

/**
 * Whether input can affect a node. A style trigger on IsMouseOver counts, and shows as an observer of that property.
 */
export function respondsToInput(node: Changeable): boolean {
  const hover = node instanceof UIElement && node.findCell(UIElement.properties.isMouseOver);
  return (
    // The application's code may override methods such as onMouseDown, or poll the keyboard.
    node.extras?.services?.clock?.dispatcher !== undefined ||
    (node instanceof Visual3D
      ? 'focusable' in node
      : isInteractiveControl(node) || (node as UIElement).focusable) ||
    (hover && hover.isObserved) ||
    hasInputHandlers(node) ||
    (node instanceof Visual3D && modelHasHandlers(node.visual3DModel))
  );
}

/** Whether the element has camera controls or labels, or shows anything that responds to input. */
export function needsInput(element: Element, root: UIElement | undefined): boolean {
  const hasGestures = (node: Changeable) =>
    'createCameraHandler' in node || node.typeName === 'TrackballDecorator';
  return (
    element.matches('[controls], :has(> [data-position])') ||
    someVisual(root, (node) => hasGestures(node) || respondsToInput(node))
  );
}
