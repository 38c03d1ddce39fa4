import type { Viewport3DElement } from './element.js';
import type { Presenter } from './presenter.js';

/** What works on an element while it is in a document. */
export interface Attachment {
  /** A new scene is on screen, or the `controls` attribute has changed. */
  update(): void;
  stop(): void;
}

/** A part whose code is fetched only once an element needs it. */
interface LazyPart {
  isWanted(element: Viewport3DElement, presenter: Presenter): boolean;
  /** DOM events on the element that also call for it. */
  readonly wakesOn?: readonly string[];
  load(): Promise<{ attach(element: Viewport3DElement, presenter: Presenter): Attachment }>;
}

const PARTS: readonly LazyPart[] = [];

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
      element.addEventListener(type, () => wake(part), { signal, once: true });
  return {
    update() {
      for (const attachment of attached) attachment.update();
      for (const part of waiting) if (part.isWanted(element, presenter)) wake(part);
    },
    stop() {
      stopped.abort();
      for (const attachment of attached) attachment.stop();
    },
  };
}
