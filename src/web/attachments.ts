import type { Viewport3DElement } from './element.js';
import { wantsInput } from './input/wanted.js';
import type { Presenter } from './presenter.js';

/** What works on an element while it is in a document. */
export interface Attachment {
  /** A new scene is on screen, or the children or the `controls` attribute have changed. */
  update(): void;
  stop(): void;
}

/** A part whose code is fetched only once an element needs it. */
interface LazyPart {
  isWanted(element: Viewport3DElement, presenter: Presenter): boolean;
  /** DOM events on the element at which it is asked again. */
  readonly wakesOn?: readonly string[];
  load(): Promise<{ attach(element: Viewport3DElement, presenter: Presenter): Attachment }>;
}

const PARTS: readonly LazyPart[] = [
  {
    isWanted: (element, { root }) => wantsInput(element, root),
    wakesOn: ['pointerenter'],
    load: () => import('./input/index.js'),
  },
];

export function attachToElement(
  element: Viewport3DElement,
  presenter: Presenter,
  onError: (error: Error) => void,
): Attachment {
  const waiting = new Set(PARTS);
  const attached: Attachment[] = [];
  const stopped = new AbortController();
  const { signal } = stopped;
  const wake = (part: LazyPart) => {
    if (!waiting.delete(part)) return;
    part
      .load()
      .then((module) => signal.aborted || attached.push(module.attach(element, presenter)))
      .catch(onError);
  };
  for (const part of PARTS)
    for (const type of part.wakesOn ?? [])
      element.addEventListener(
        type,
        () => waiting.has(part) && part.isWanted(element, presenter) && wake(part),
        { signal },
      );
  const update = (): void => {
    for (const attachment of attached) attachment.update();
    for (const part of waiting) if (part.isWanted(element, presenter)) wake(part);
  };
  const children = new MutationObserver(update);
  children.observe(element, { childList: true });
  return {
    update,
    stop() {
      children.disconnect();
      stopped.abort();
      for (const attachment of attached) attachment.stop();
    },
  };
}
