/** An unseen DOM control that stands for one in the scene. */
export interface Twin {
  readonly node: HTMLElement;
  /** Brings the node up to date. Users' text goes only into properties that take it as text. */
  copy(): void;
  /** For what must wait until the browser has finished with a tap, which would close a list opened sooner. */
  afterClick?(): void;
  /** What is within the element has twins too. */
  readonly hasParts?: boolean;
}

/** Sets only what differs, as a screen reader speaks again at every assignment. */
export function assign(target: object, values: object): void {
  for (const [name, value] of Object.entries(values))
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
}
