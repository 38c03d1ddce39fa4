import { notA } from './value-types.js';

/** A handler of an `EventSource`, with its arguments in .NET's order. */
export type EventHandler<Args, Sender = unknown> = (sender: Sender, args: Args) => unknown;

/**
 * A .NET event: `add` and `remove` stand for `+=` and `-=`.
 * @example
 * const saved = new EventSource();
 * saved.add((sender, e) => console.log(e));
 */
export class EventSource<Args = object, Sender = unknown> {
  private subscriptions: readonly { handler: EventHandler<Args, Sender>; target: unknown }[] = [];

  get hasHandlers(): boolean {
    return this.subscriptions.length > 0;
  }

  /** Adds a handler, which is called with `target` as its `this`. Returns a function that removes the handler. */
  add(handler: EventHandler<Args, Sender>, target?: unknown): () => void {
    if (typeof handler !== 'function')
      throw notA('function', handler, 'Give the handler itself, without calling it.');
    this.subscriptions = [...this.subscriptions, { handler, target }];
    this.onAdd?.();
    return () => this.remove(handler, target);
  }

  /** Undoes the latest `add` with the same arguments, if there was one. */
  remove(handler: EventHandler<Args, Sender>, target?: unknown): void {
    const index = this.subscriptions.findLastIndex(
      (each) => each.handler === handler && each.target === target,
    );
    if (index >= 0) this.subscriptions = this.subscriptions.toSpliced(index, 1);
  }

  /** Calls the handlers in the order in which they were added. */
  raise(sender: Sender, args: Args): void {
    for (const { handler, target } of this.subscriptions) handler.call(target, sender, args);
  }

  /** @internal Called after a handler is added. */
  onAdd: (() => void) | undefined = undefined;
}
