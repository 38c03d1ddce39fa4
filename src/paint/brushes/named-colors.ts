import type cssColors from 'color-name';
import { colorNames } from '../../math/color.js';
import { Color } from '../../math/index.js';
import { SolidColorBrush } from './brush.js';

/** A value for each of WPF's colour names. The name may be in any letter case, such as `steelBlue`. */
type ByColorName<Value> = Readonly<Record<keyof typeof cssColors | (string & {}), Value>> & {
  readonly typeName: string;
};

/** Makes each value when it is first asked for. */
function byColorName<Value>(typeName: string, make: (name: string) => Value): ByColorName<Value> {
  const made = new Map<string, Value>();
  const nameOf = (key: string | symbol) => colorNames.find((name) => name === String(key).toLowerCase());
  const get = (own: object, key: string | symbol): unknown => {
    const name = nameOf(key);
    if (!name) return Reflect.get(own, key);
    if (!made.has(name)) made.set(name, make(name));
    return made.get(name);
  };
  return new Proxy(
    { typeName },
    {
      get,
      has: (own, key) => key in own || nameOf(key) !== undefined,
      ownKeys: () => [...colorNames],
      getOwnPropertyDescriptor: (own, key) =>
        nameOf(key) ? { value: get(own, key), enumerable: true, configurable: true } : undefined,
      set: () => false,
    },
  ) as ByColorName<Value>;
}

/** The named colours: `Colors.steelBlue`. */
export const Colors = byColorName('Colors', (name) => Color.from(name));

/** A frozen solid brush for each named colour: `Brushes.steelBlue`. */
export const Brushes = byColorName('Brushes', (name) => new SolidColorBrush(name).freeze());
