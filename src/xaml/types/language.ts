import { InputError, quote } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import {
  collectionProperty,
  declareClass,
  DependencyObject,
  ResourceDictionary,
  string,
} from '../../properties/index.js';
import { applyValue, type Expression } from '../../properties/markup.js';
import type { NodeContext } from '../builder/node-context.js';
import { nameOf } from './xaml-type.js';

/** The root of App.xaml. Only its resources matter. */
export class Application extends declareClass('Application', DependencyObject, {
  resources: collectionProperty(ResourceDictionary),
}) {}

/** The markup extension that looks a resource up once, while the file is read. */
export class StaticResource {
  static readonly typeName = 'StaticResource';
  static readonly positional = ['resourceKey'];
  resourceKey: unknown = null;

  provideValue(context: NodeContext): unknown {
    if (this.resourceKey !== null) {
      const value = context.findStaticResource(this.resourceKey);
      context.scope.builder.checkResourceDepth(value);
      return value;
    }
    context.reportMissing('this StaticResource has no key', () => 'Write {StaticResource name}.');
    return undefined;
  }
}

const LONGEST_KEY = 500;

/** A resource key made of a type and an identifier. */
export class ComponentResourceKey {
  static readonly typeName = 'ComponentResourceKey';
  static readonly positional = ['typeInTargetAssembly', 'resourceId'];
  typeInTargetAssembly: unknown = '';
  resourceId: unknown = '';

  /** The key is text, so that two keys with the same parts are equal. */
  provideValue(): string {
    const parts = [this.typeInTargetAssembly, this.resourceId];
    const key = parts.map((part) => (part instanceof Object ? nameOf(part) : String(part))).join(', ');
    // A key made of two other keys could double in length at each level.
    if (key.length > LONGEST_KEY) throw new InputError(`this key has more than ${LONGEST_KEY} characters`);
    return `{ComponentResourceKey ${key}}`;
  }
}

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

/** The markup extensions of the x: namespace. */
export const intrinsics = { Array: ArrayExtension, Null, Reference, Static, Type };
