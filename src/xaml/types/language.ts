import { InputError } from '../../diagnostics/input-error.js';
import {
  collectionProperty,
  declareClass,
  DependencyObject,
  ResourceDictionary,
} from '../../properties/index.js';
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
