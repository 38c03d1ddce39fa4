import type { InputRouter } from '../../../ui/input/router.js';
import type { AccessibleNames } from './names.js';

/** An invisible DOM control that lies over a control of the scene, and represents that control to the browser. */
export interface DomProxy {
  readonly node: HTMLElement;
  /** Copies the control's state to the node. A scene's text is never assigned as HTML. */
  sync(): void;
  /** Runs after the browser has finished handling a tap, which would close a list that was opened earlier. */
  afterClick?(): void;
  /** Whether the control's descendants get proxies too. */
  readonly exposesChildren?: boolean;
}

/** The state that the proxies of one scene share. */
export interface ProxyContext {
  readonly input: InputRouter;
  readonly names: AccessibleNames;
  /** A number for each parent of radio buttons, from which their DOM name is made. */
  readonly radioGroups: Map<object, number>;
}

/** Assigns only the values that differ, because a screen reader speaks again at every assignment. */
export function assign(target: object, values: object): void {
  for (const [name, value] of Object.entries(values))
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
}
