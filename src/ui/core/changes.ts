import type { Changeable } from '../../properties/changeable.js';
import { ResourceDictionary } from '../../properties/resources.js';
import { UIElement } from './ui-element.js';
import { Viewport3D } from './viewport-3d.js';

const isListOfElements = (node: Changeable) => node.typeName === 'UIElementCollection';

/** Whether anything but the scenes in its viewports has changed since a `snapshotVersion`. */
export function hasChangedIn2D(root: UIElement, since: number): boolean {
  if (root.layoutVersion > since) return true;
  const waiting: Changeable[] = [root];
  for (let node; (node = waiting.pop());) {
    // An object that uses a resource is notified of that resource's changes directly.
    if (node.version <= since || node instanceof ResourceDictionary) continue;
    if (node instanceof UIElement ? node.changedItselfAt > since : !isListOfElements(node)) return true;
    const scene: unknown[] = node instanceof Viewport3D ? [node.camera, node.children] : [];
    for (const item of node.held()) if (!scene.includes(item)) waiting.push(item);
  }
  return false;
}
