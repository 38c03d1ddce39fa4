import { element } from '../markup.js';
import { Dice } from './dice.js';

/** A scene in the making: its dice, its resources, and the properties that a storyboard may animate. */
export class Draft extends Dice {
  resources = [];
  targets = [];
  #keysByKind = new Map();

  /**
   * An element with random properties, each given as [chance of being set, animation type, make]. The type
   * is null where none applies. `make` also gives the values that an animation passes through.
   */
  element(type, varied, fixed = {}, children = []) {
    const entries = Object.entries(varied);
    const properties = entries.map(([name, [chance, , make]]) => [name, this.maybe(chance, make)]);
    const made = element(type, { ...Object.fromEntries(properties), ...fixed }, children);
    for (const [property, [, kind, make]] of entries)
      if (kind) this.targets.push({ element: made, property, kind, make });
    return made;
  }

  /** What `make` makes: mostly in place, sometimes as a resource, sometimes an earlier resource of the kind. */
  shared(kind, make) {
    const keys = this.#keysByKind.get(kind) ?? [];
    const reference = (key) => `{${this.pick('Static', 'Static', 'Dynamic')}Resource ${key}}`;
    if (keys.length && this.chance(0.3)) return reference(this.pick(...keys));
    if (!this.chance(0.15)) return make();
    const made = this.unanimated(make);
    const key = `r${this.resources.length}`;
    this.resources.push({ ...made, properties: { 'x:Key': key, ...made.properties } });
    this.#keysByKind.set(kind, [...keys, key]);
    return reference(key);
  }

  /** For what cannot be given a name, as within a resource or an animation. */
  unanimated(make) {
    const { length } = this.targets;
    const made = make();
    this.targets.length = length;
    return made;
  }
}
