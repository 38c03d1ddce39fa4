// The markup extensions of the x: namespace. This module is their type table.
import { InputError, quote } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { type DependencyObject, string } from '../../properties/index.js';
import { applyValue, type Expression } from '../../properties/markup.js';
import type { NodeContext } from '../builder/node-context.js';

class Null {
  static readonly typeName = 'Null';

  provideValue(): null {
    return null;
  }
}

class Type {
  static readonly typeName = 'Type';
  static readonly positional = ['typeName'];
  typeName = '';

  provideValue(context: NodeContext): unknown {
    return context.resolveType(string.from(this.typeName).trim());
  }
}

class Static {
  static readonly typeName = 'Static';
  static readonly positional = ['member'];
  member = '';
  memberType: unknown = undefined;

  provideValue(context: NodeContext): unknown {
    const { memberType } = this;
    const member = string.from(this.member);
    const dot = member.lastIndexOf('.');
    if (dot < 0 && !(memberType instanceof Object))
      throw new InputError('x:Static needs a class and a member', { wayOut: 'Write {x:Static Colors.Red}.' });
    const { prefixes } = context.scope;
    const type =
      dot < 0 ? (memberType as object) : context.findType(prefixes.typeName(member.slice(0, dot).trim()));
    return type && context.fallbacks.findStatic(type, member.slice(dot + 1).trim(), context);
  }
}

class Reference {
  static readonly typeName = 'Reference';
  static readonly positional = ['name'];
  static readonly contentProperty = 'name';
  name = '';

  /** An object that is named further on is set once the whole file is read. */
  provideValue({ scope }: NodeContext): DependencyObject | Expression {
    const { names } = scope.nameScope;
    return (
      names.get(this.name) ?? {
        attachTo: (object, property, layer) => {
          const found = names.get(this.name);
          if (found) return applyValue(object, property, layer, found);
          throw new InputError(`nothing is named ${quote(this.name)}`, {
            wayOut: suggestName(this.name, names.keys()),
          });
        },
      }
    );
  }
}

class ArrayExtension {
  static readonly typeName = 'Array';
  static readonly positional = ['type'];
  static readonly contentProperty = 'items';
  type: unknown = undefined;
  readonly items: unknown[] = [];

  provideValue(): unknown[] {
    return this.items;
  }
}

export { ArrayExtension as Array, Null, Reference, Static, Type };
