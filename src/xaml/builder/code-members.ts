// The fields and handlers that XAML gives to its code-behind.
import { suggestName } from '../../diagnostics/suggest.js';
import { addedMethodsOf, libraryPartOf } from '../../properties/application-members.js';
import { camelCase } from '../../properties/letter-case.js';
import type { RoutedEventHandler } from '../../properties/routed-events.js';
import { dispatcherOf } from '../../properties/scene-clock.js';
import { isText, type MemberNode } from '../syntax/nodes.js';
import type { Scope } from './builder.js';
import type { NodeContext } from './node-context.js';

/**
 * The field for an x:Name. C# tells `title` from `Title` and JavaScript's names do not, so a name that `instance`
 * already uses gets an underscore after it.
 */
export function fieldNameFor(name: string, instance: object): string {
  const isTaken =
    name in (libraryPartOf(instance) ?? instance) || name in (Object.getPrototypeOf(instance) as object);
  return isTaken ? `${name}_` : name;
}

/** The method of the code-behind that a handler's name means, as written or in camelCase. */
function methodKey(written: string, codeBehind: object): string | undefined {
  const methods = addedMethodsOf(codeBehind);
  return [written.trim(), camelCase(written.trim())].find((key) => methods.includes(key));
}

/** Whether a member is an attribute whose text is the name of one of the code-behind's methods. */
export function namesMethod({ form, values: [value] }: MemberNode, { codeBehind }: Scope): boolean {
  if (!codeBehind || form !== 'attribute' || !isText(value)) return false;
  const isPossible = value.text.trim() in codeBehind || camelCase(value.text.trim()) in codeBehind;
  return isPossible && methodKey(value.text, codeBehind) !== undefined;
}

/** A handler that calls the code-behind's method with `(sender, e)`. Undefined if the file has no code-behind. */
export function handlerFor(written: string, context: NodeContext): RoutedEventHandler | undefined {
  const { codeBehind } = context.scope;
  if (!codeBehind) return undefined;
  const key = methodKey(written, codeBehind);
  if (key === undefined) {
    const reason = `the class ${codeBehind.constructor.name} has no method ${written.trim()} of its own`;
    context.reportMissing(reason, () => suggestName(written.trim(), addedMethodsOf(codeBehind)) ?? 'Add it.');
    return undefined;
  }
  return (event, sender) => {
    const dispatcher = dispatcherOf(codeBehind)?.makeCurrent();
    const result: unknown = Reflect.apply(Reflect.get(codeBehind, key) as () => unknown, codeBehind, [
      sender,
      event,
    ]);
    dispatcher?.waitFor(result);
  };
}
