import { InputError, type Problem } from '../src/diagnostics/index.js';
import { explainCodeError } from './documents/code.js';

const NOTICE_MILLISECONDS = 6000;

/** An element of index.html. */
export function byId(id: string): HTMLElement;
export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type;
export function byId(id: string, type: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`The page lacks #${id}.`);
}

/** A new element. Strings among its children are text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

let noticeTimer: number | undefined;

/** Shows a message for a few seconds. */
export function notify(message: string): void {
  const notice = byId('notice');
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => notice.replaceChildren(), NOTICE_MILLISECONDS);
}

export function problemOf(thrown: unknown): Problem {
  const error = explainCodeError(thrown);
  return error instanceof InputError
    ? error
    : { reason: error instanceof Error ? error.message : String(error) };
}

/** Runs a user's action, and shows a notice if the action fails. */
export function attempt(work: () => unknown): void {
  Promise.resolve()
    .then(work)
    .catch((error: unknown) => notify(error instanceof Error ? error.message : String(error)));
}

export function onClick(id: string, work: () => unknown): void {
  byId(id).addEventListener('click', () => attempt(work));
}
