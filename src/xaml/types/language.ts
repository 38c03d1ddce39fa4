import { InputError } from '../../diagnostics/input-error.js';
import {
  anything,
  Collection,
  collectionProperty,
  declareClass,
  DependencyObject,
  property,
  ResourceDictionary,
  string,
} from '../../properties/index.js';
import type { Place } from '../builder/place.js';

/** The root of App.xaml. Only its resources matter. */
export class Application extends declareClass('Application', DependencyObject, {
  resources: collectionProperty(ResourceDictionary),
}) {}

export class StaticResource {
  static readonly typeName = 'StaticResource';
  static readonly positional = ['resourceKey'];
  resourceKey: unknown = undefined;

  provideValue(place: Place): unknown {
    return place.findStaticResource(this.resourceKey);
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

  provideValue(place: Place): unknown {
    return place.resolveType(this.typeName.trim());
  }
}

class Static {
  static readonly typeName = 'Static';
  static readonly positional = ['member'];
  member = '';
  memberType: unknown = undefined;

  provideValue(place: Place): unknown {
    const { member, memberType } = this;
    const dot = member.lastIndexOf('.');
    if (dot < 0 && !(memberType instanceof Object))
      throw new InputError('x:Static needs a class and a member', { wayOut: 'Write {x:Static Colors.Red}.' });
    return place.findStatic(
      dot < 0 ? (memberType as object) : member.slice(0, dot).trim(),
      member.slice(dot + 1).trim(),
    );
  }
}

class Reference extends declareClass(
  'Reference',
  DependencyObject,
  { target: property(string, '') },
  { content: 'target', positional: ['target'] },
) {
  provideValue(place: Place): unknown {
    return place.findName(this.name ?? this.target);
  }
}

class ArrayExtension extends declareClass(
  'Array',
  DependencyObject,
  { type: property(anything, null) },
  { positional: ['type'] },
) {
  static override readonly contentProperty = 'items';
  readonly items = new Collection();

  provideValue(): unknown[] {
    const items = [...this.items];
    // So that whoever shows an item can become its parent.
    this.items.clear();
    return items;
  }
}

export const intrinsics = { Array: ArrayExtension, Null, Reference, Static, Type };
