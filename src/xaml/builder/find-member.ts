import { InputError } from '../../diagnostics/input-error.js';
import { capitalized } from '../../properties/letter-case.js';
import { Tuple } from '../../math/tuple.js';
import { Brush } from '../../paint/brushes/brush.js';
import { Changeable } from '../../properties/changeable.js';
import {
  anything,
  boolean,
  DependencyObject,
  double,
  nullable,
  type Property,
  ResourceDictionary,
  type ValueType,
} from '../../properties/index.js';
import { addNamedHandler } from '../../properties/named-handlers.js';
import { addHandler } from '../../properties/routed-events.js';
import { List } from '../../properties/collection.js';
import type { TypeName } from '../syntax/namespaces.js';
import {
  attachedPropertyOf,
  isSubclass,
  isValueType,
  nameOf,
  typeOf,
  keyFor,
  ownPropertyOf,
  type XamlType,
} from '../types/xaml-type.js';
import type { NodeContext } from './node-context.js';

/** A member that is not a declared property: a plain object's field, or an old spelling. */
export interface Field {
  readonly name: string;
  readonly type: ValueType;
  /** Whether the member is set after the object's other members. */
  readonly isLate?: boolean;
  /** Whether values other than text are ignored. */
  readonly takesTextOnly?: boolean;
  get?(object: object): unknown;
  set(object: object, value: unknown): unknown;
}

/** Anything that an attribute or a property element can set. */
export type Member = Property | Field;

function typeLike(value: unknown): ValueType {
  if (typeof value === 'number') return double;
  if (typeof value === 'boolean') return boolean;
  if (value instanceof Brush) return nullable(Brush);
  const type = value instanceof Tuple || value instanceof List ? typeOf(value) : undefined;
  return type && isValueType(type) ? type : anything;
}

/** A field of a plain object. The type of its present value decides how text is converted. */
export function fieldOf(object: object, key: string): Field {
  return {
    name: key,
    type: typeLike(Reflect.get(object, key)),
    get: (owner): unknown => Reflect.get(owner, key),
    set(owner, value) {
      if (!Reflect.set(owner, key, value)) throw new InputError(`${capitalized(key)} cannot be set`);
    },
  };
}

/**
 * What `Name` or `Owner.Name` means on an object of `type`. Undefined for a member that WPF has and this library
 * ignores. `namesMethod` is true if the member's text is the name of a method of the code-behind.
 */
export function findMember(
  context: NodeContext,
  type: XamlType,
  ownerName: TypeName | undefined,
  name: string,
  object?: object,
  namesMethod = false,
): Member | undefined {
  const { ignoresCase } = context.scope.document;
  // A property element of an unknown type repeats the type's name, which must not be reported twice.
  const isOwn = !ownerName || (type.standsIn === 'unknown' && ownerName.name === type.typeName);
  const owner = isOwn ? type : context.findType(ownerName);
  if (!owner) return undefined;
  const own = ownPropertyOf(type, name, ignoresCase);
  if (own && (isSubclass(type, owner) || type.standsIn === 'unknown')) return own;
  const attached = attachedPropertyOf(owner, name, ignoresCase);
  if (attached) return attached;
  const owners = ownPropertyOf(owner, name, ignoresCase);
  if (owners && (owners === own || owners.slot < 0)) return owners;
  if (own && context.fallbacks.inheritsInWpf(type, owner, name)) return own;
  if (isSubclass(type, owner)) {
    const added = object instanceof DependencyObject && context.scope.builder.code?.memberKey(object, name);
    if (added) return fieldOf(object, added);
    const field =
      (object && plainField(object, name, ignoresCase)) ??
      context.fallbacks.prereleaseField(type, name, ignoresCase);
    if (field) return field;
  }
  if (context.scope.isHidden === true || (type.standsIn === 'unknown' && (owner === type || owners)))
    return undefined;
  // The application's classes raise their own events by name, with no declaration.
  if (namesMethod && context.scope.builder.code?.exports(owner))
    return eventField(nameOf(owner), name, context);
  const known = context.fallbacks.findWpfMember(context, type, owner, name, object);
  const isEvent = known.sign === '!' && object instanceof DependencyObject;
  return isEvent ? eventField(known.owner, known.name, context) : undefined;
}

/** An event's attribute, whose text names a handler. */
function eventField(owner: string, name: string, context: NodeContext): Field {
  return {
    name: `${owner}.${name}`,
    type: anything,
    takesTextOnly: true,
    set(element, written) {
      const method = context.findHandler(String(written), name);
      if (!method) return addNamedHandler(element as DependencyObject, name, written);
      return addHandler(element as DependencyObject, name, method);
    },
  };
}

const MERGED_DICTIONARIES: Field = {
  name: 'mergedDictionaries',
  type: anything,
  get: (dictionary) => (dictionary as ResourceDictionary).mergedDictionaries,
  set() {
    throw new InputError('MergedDictionaries cannot be set', {
      wayOut: 'Put each <ResourceDictionary> in <ResourceDictionary.MergedDictionaries>.',
    });
  },
};

/**
 * XAML may set any field of an application's plain class, but only the declared properties of this library's classes.
 */
function plainField(object: object, name: string, ignoresCase: boolean): Field | undefined {
  const key = keyFor(name, object, ignoresCase);
  if (key === MERGED_DICTIONARIES.name && object instanceof ResourceDictionary) return MERGED_DICTIONARIES;
  // A library class is ruled out first, so that none of its getters runs.
  if (key === undefined || object instanceof Changeable) return undefined;
  return typeof Reflect.get(object, key) === 'function' ? undefined : fieldOf(object, key);
}
