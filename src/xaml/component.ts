import { suggestName } from '../diagnostics/suggest.js';
import { addedMethodsOf, libraryPartOf } from '../properties/application-members.js';
import { Dispatcher } from '../properties/dispatcher.js';
import type { DependencyObject } from '../properties/index.js';
import { camelCase } from '../properties/letter-case.js';
import type { RoutedEventHandler } from '../properties/routed-events.js';
import { dispatcherOf } from '../properties/scene-clock.js';
import type { NodeContext } from './builder/node-context.js';
import { isText, type MemberNode } from './syntax/nodes.js';

/**
 * The field for an x:Name. C# tells the field `title` from the property `Title`, but here both are in camelCase. A name
 * that is taken therefore gets an underscore after it.
 */
export function fieldNameFor(name: string, isTaken: (name: string) => boolean): string {
  return isTaken(name) ? `${name}_` : name;
}

/** An instance of a file's x:Class, as the XAML reader sees it: the owner of the file's named fields and handlers. */
export class Component {
  private readonly methods: readonly string[];

  constructor(readonly instance: DependencyObject) {
    this.methods = addedMethodsOf(instance);
  }

  setField(name: string, value: unknown): void {
    const { instance } = this;
    const owners = [libraryPartOf(instance) ?? instance, Object.getPrototypeOf(instance) as object];
    Reflect.set(
      instance,
      fieldNameFor(name, (key) => owners.some((owner) => key in owner)),
      value,
    );
  }

  /** Whether a member is an attribute whose text is the name of one of the instance's methods. */
  namesMethod({ form, values: [value] }: MemberNode): boolean {
    return form === 'attribute' && isText(value) && this.methodKey(value.text) !== undefined;
  }

  /** WPF connects an element's handlers before it sets the properties, so the handlers see the first values too. */
  handlersFirst(members: readonly MemberNode[]): MemberNode[] {
    return members.toSorted((a, b) => Number(this.namesMethod(b)) - Number(this.namesMethod(a)));
  }

  /** A handler that calls the method of that name with `(sender, e)`. Undefined if a lenient reader finds none. */
  handlerFor(written: string, event: string, context: NodeContext): RoutedEventHandler | undefined {
    const { instance } = this;
    const key = this.methodKey(written);
    if (key === undefined) {
      const reason = `the class ${instance.constructor.name} has no method ${written.trim()} of its own`;
      context.reportMissing(reason, () => suggestName(written.trim(), this.methods) ?? 'Add it.');
      return undefined;
    }
    if (event === 'Completed') Dispatcher.currentDispatcher.awaitsAnimations = true;
    return (args, sender) => {
      const dispatcher = dispatcherOf(instance)?.makeCurrent();
      const result: unknown = Reflect.apply(Reflect.get(instance, key) as () => unknown, instance, [
        sender,
        args,
      ]);
      dispatcher?.waitFor(result);
    };
  }

  /** The method that a handler's name means, as written or in camelCase. */
  private methodKey(written: string): string | undefined {
    return [written.trim(), camelCase(written.trim())].find((key) => this.methods.includes(key));
  }
}
