// Decides which members of the application's objects XAML may reach: the fields, getters and setters that the
// application wrote. The members of JavaScript's own classes and of this library's classes stay out of reach.
import { camelCase } from './letter-case.js';
import { typeHolders } from './markup.js';

type Class = new () => object;

/** The classes that a caller has supplied as `code`. */
export const applicationClasses = new WeakSet<object>();

/** An untouched instance of each library class, which shows the members that the library itself uses. */
const blankInstances = new WeakMap<Class, object>();

/** For an instance of an application's class, an untouched instance of the library class that it derives from. */
export function libraryPartOf(object: object): object | undefined {
  let isApplication = false;
  for (
    let type = object.constructor as Class | null;
    type;
    type = Object.getPrototypeOf(type) as Class | null
  ) {
    if (!typeHolders.has(type)) isApplication ||= applicationClasses.has(type);
    else if (!isApplication) return undefined;
    else {
      if (!blankInstances.has(type)) blankInstances.set(type, new type());
      return blankInstances.get(type);
    }
  }
  return undefined;
}

/** The descriptor of an object's own or inherited member. */
function findDescriptor(object: object, key: string): PropertyDescriptor | undefined {
  for (let owner = object as object | null; owner; owner = Object.getPrototypeOf(owner) as object | null) {
    const descriptor = Object.getOwnPropertyDescriptor(owner, key);
    if (descriptor) return descriptor;
  }
  return undefined;
}

/** Whether a member is an own field that holds no function, or a getter or setter that is written in JavaScript. */
function isReadable(object: object, key: string): boolean {
  const descriptor = findDescriptor(object, key);
  if (!descriptor) return false;
  if ('value' in descriptor)
    return Object.prototype.propertyIsEnumerable.call(object, key) && typeof descriptor.value !== 'function';
  // A built-in accessor, such as __proto__ or a DOM node's, would lead from the data to the rest of the program.
  // eslint-disable-next-line @typescript-eslint/unbound-method -- the accessor is only printed.
  return !/\{\s*\[native code\]\s*\}$/.test(String(descriptor.get ?? descriptor.set));
}

/** The key of the field or accessor that a XAML name means, as written or in camelCase. `except` has keys to refuse. */
export function memberKey(object: object, name: string, except?: object): string | undefined {
  return [name, camelCase(name)].find((key) => !(except && key in except) && isReadable(object, key));
}

/** Like `memberKey`, for the members that an application's class adds to one of this library's classes. */
export function addedMemberKey(object: object, name: string): string | undefined {
  const library = libraryPartOf(object);
  return library && memberKey(object, name, library);
}

/** The names of an object's own and inherited members, for suggestions. */
export function allKeysOf(object: object): string[] {
  const base = Object.getPrototypeOf(object) as object | null;
  return base ? [...Object.getOwnPropertyNames(object), ...allKeysOf(base)] : [];
}

/** The keys of the methods that an application's class adds to one of this library's classes. */
export function addedMethodsOf(object: object): string[] {
  const library = libraryPartOf(object) ?? object;
  return allKeysOf(object).filter(
    (key) => !(key in library) && typeof findDescriptor(object, key)?.value === 'function',
  );
}
