import { InputError, type Problem, quote } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { Tuple } from '../../math/tuple.js';
import { addedMemberKey, allKeysOf, memberKey } from '../application-members.js';
import { List } from '../collection.js';
import { DependencyObject } from '../dependency-object.js';
import { camelCase, capitalized } from '../letter-case.js';
import type { PathStep, PropertyStep } from '../property-path.js';
import type { Property } from '../property.js';
import { toSourceValue } from './conversions.js';
import { isCode, isData, itemsOf } from './data.js';
import { wakeWatchersOfMember, type Watcher } from './watcher.js';

/**
 * Stands for a value that a path did not reach. If there is no `problem`, the path met a null, which is not a fault.
 */
export class Missing {
  constructor(readonly problem?: Problem) {}
}

/** The value at one step of a path, and how to write it. */
export interface Place {
  readonly value: unknown;
  /** Absent if the place is read-only. Throws an InputError at a value that does not fit. */
  readonly write?: (value: unknown) => void;
}

/** The members of this library's classes that a path may read, apart from declared properties. */
const COMPUTED = ['name', 'parent', 'bounds', 'value', 'inverse', 'isVisible', 'isFrozen'];

/** Follows one step of a binding's path from a value, and makes `watcher` depend on what was read. */
export function takeStep(
  from: unknown,
  step: PathStep,
  watcher: Watcher,
  attached: Property | undefined,
): Place | Missing {
  if (step.kind === 'property') {
    return from instanceof DependencyObject
      ? objectMember(from, step, watcher, attached)
      : dataMember(from, step.name, watcher);
  }
  const key = step.kind === 'index' ? step.keys.join(',') : '0';
  if (typeof from === 'object' && from) watcher.data(from);
  if (from instanceof Map) return mapEntry(from as Map<unknown, unknown>, key);
  const count = countOf(from);
  if (count === undefined) return dataMember(from, key, watcher);
  const index = /^\d+$/.test(key) ? Number(key) : Infinity;
  if (index >= count) return new Missing({ reason: `the list has ${count} items, so none at [${key}]` });
  if (from instanceof List) return { value: from.get(index), write: (value) => from.set(index, value) };
  return from instanceof Set ? { value: itemsOf(from)?.[index] } : dataMember(from, String(index), watcher);
}

function countOf(value: unknown): number | undefined {
  if (value instanceof Map || value instanceof Set) return value.size;
  return value instanceof List || typeof value === 'string' ? value.length : itemsOf(value)?.length;
}

function objectMember(
  object: DependencyObject,
  { name, owner }: PropertyStep,
  watcher: Watcher,
  attached: Property | undefined,
): Place | Missing {
  const added = attached ? undefined : addedMemberKey(object, name);
  if (added !== undefined && !object.findProperty(added)) return memberPlace(object, added, watcher);
  const property =
    attached ??
    (owner
      ? [...object.setProperties()].find((set) => set.ownerName === owner && set.xamlName === name)
      : undefined) ??
    object.findProperty(name);
  if (property) {
    return {
      value: watcher.value(object, property),
      write: (value) => object.setValue(property, toSourceValue(value, property)),
    };
  }
  const key = camelCase(name);
  if (key === 'parent') watcher.context(object);
  if (COMPUTED.includes(key) && key in object) return { value: Reflect.get(object, key) };
  const { properties } = object.constructor as typeof DependencyObject;
  const known = Object.values(properties).map(({ xamlName }) => xamlName);
  return new Missing({
    reason: `${quote(object)} has no property ${name}`,
    wayOut: suggestName(name, known),
  });
}

function mapEntry(map: Map<unknown, unknown>, key: string): Place | Missing {
  const value = map.get(key) ?? map.get(Number(key));
  if (value !== undefined && typeof value !== 'function') return { value };
  const known = [...map.keys()].filter((own) => typeof own === 'string');
  return new Missing({ reason: `the map has no key ${key}`, wayOut: suggestName(key, known) });
}

function dataMember(data: unknown, name: string, watcher: Watcher): Place | Missing {
  if (data instanceof Tuple) return tuplePart(data, name);
  if (isData(data) || data instanceof List) watcher.data(data);
  const key = isData(data) ? memberKey(data, name) : undefined;
  if (key !== undefined && isData(data)) {
    const place = memberPlace(data, key, watcher);
    // Values such as a Duration have a class with a typeName, and may be shared between scenes.
    const isValue = 'typeName' in ((Object.getPrototypeOf(data) ?? {}) as object).constructor;
    return isValue && !(place instanceof Missing) ? { value: place.value } : place;
  }
  const count = countOf(data);
  if (count !== undefined && /^(count|length)$/i.test(name)) return { value: count };
  const known =
    count !== undefined
      ? ['Count']
      : isData(data)
        ? allKeysOf(data).filter((own) => memberKey(data, own))
        : [];
  const subject = isData(data) && count === undefined ? 'the data' : quote(data);
  return new Missing({ reason: `${subject} has no ${name}`, wayOut: suggestName(name, known) });
}

/** A field, or a getter and setter, of the application's object. */
function memberPlace(object: object, key: string, watcher: Watcher): Place | Missing {
  watcher.data(object);
  watcher.member(object, key);
  let present: unknown = Reflect.get(object, key);
  if (isCode(present)) return new Missing({ reason: 'it leads to a function' });
  const write = (value: unknown): void => {
    present = Reflect.get(object, key);
    const converted = toSourceValue(value, undefined, present);
    if (Object.is(converted, present)) return;
    if (!Reflect.set(object, key, converted)) throw new InputError(`${key} is read-only`);
    wakeWatchersOfMember(object, key);
  };
  return { value: present, write };
}

function tuplePart(tuple: Tuple, name: string): Place | Missing {
  const key = camelCase(name);
  const value: unknown = key in Object.prototype ? undefined : Reflect.get(tuple, key);
  if (typeof value === 'number' || typeof value === 'boolean' || value instanceof Tuple) return { value };
  const known = Object.keys(tuple).map(capitalized);
  return new Missing({ reason: `${quote(tuple)} has no ${name}`, wayOut: suggestName(name, known) });
}
