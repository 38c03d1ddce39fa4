import type { LinearGradientBrush } from '../../paint/brushes/gradient-brushes.js';
import type { Material } from '../../scene/index.js';
import { BrushHelper } from './brush-helper.js';
import { MaterialHelper } from './material-helper.js';

/** An object whose members are each made when first read, so that importing it costs nothing. */
function lazyMembers<Name extends string, Value>(
  typeName: string,
  names: readonly Name[],
  make: (name: Name) => Value,
): Readonly<Record<Name, Value>> & { readonly typeName: string } {
  const members = { typeName };
  for (const name of names) {
    let value: Value | undefined;
    Object.defineProperty(members, name, { enumerable: true, get: () => (value ??= make(name)) });
  }
  return members as never;
}

const GRADIENTS = {
  blueWhiteRed: () => BrushHelper.createGradientBrush('Blue', 'White', 'Red'),
  hue: () => BrushHelper.createHsvBrush(),
  hueStripes: () => BrushHelper.createSteppedGradientBrush(BrushHelper.createHsvBrush(), 12),
  rainbow: () => BrushHelper.createRainbowBrush(),
  rainbowStripes: () => BrushHelper.createSteppedGradientBrush(BrushHelper.createRainbowBrush(), 12),
};

/** Helix's frozen gradients, which run from left to right: `GradientBrushes.rainbow`. */
export const GradientBrushes = /* @__PURE__ */ lazyMembers(
  'GradientBrushes',
  Object.keys(GRADIENTS) as (keyof typeof GRADIENTS)[],
  (name): LinearGradientBrush => GRADIENTS[name]().freeze(),
);

/** Helix's frozen materials, each with a white highlight: `Materials.red`. */
export const Materials = /* @__PURE__ */ lazyMembers(
  'Materials',
  // prettier-ignore
  ['black', 'darkGray', 'gray', 'lightGray', 'white', 'red', 'orange', 'yellow', 'green', 'blue', 'indigo', 'violet', 'brown', 'gold', 'hue', 'rainbow'],
  (name): Material =>
    MaterialHelper.createMaterial(name === 'hue' || name === 'rainbow' ? GradientBrushes[name] : name),
);
