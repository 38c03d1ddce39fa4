import { InputError } from '../../diagnostics/input-error.js';
import type { Changeable } from '../../properties/changeable.js';
import type { Property } from '../../properties/index.js';
import { selfAndDescendants } from '../../properties/tree.js';
import type { Choice, ModelAsset } from './model-asset.js';

/** What to show of a glTF model. */
export interface AssetOptions {
  /** The animation to play, by index or name, or 'none'. The default is the first. */
  readonly animation?: Choice;
  /** Repeats the animation. Otherwise the model holds its last pose. */
  readonly loop?: boolean;
  /** The material variant, by index or name, or 'none', which is the default. */
  readonly variant?: Choice;
}

/** The glTF models in a tree. They are found by name, so that a page with no model does not download their class. */
export function assetsIn(root: Changeable): ModelAsset[] {
  const isAsset = (node: Changeable): node is ModelAsset => node.typeName === 'ModelAsset';
  return isAsset(root) ? [root] : [...selfAndDescendants(root)].filter(isAsset);
}

/** The property values that the options stand for. Throws if the scene has no such animation or variant. */
export function* assetSettings(
  root: Changeable,
  options: AssetOptions,
): Generator<[ModelAsset, Property, unknown]> {
  for (const name of ['variant', 'loop', 'animation'] as const) {
    const given = options[name];
    if (given === undefined) continue;
    const value = given === 'none' ? null : given;
    const assets = assetsIn(root);
    if (assets.length === 0 && name !== 'loop' && value !== null)
      throw new InputError(`the option ${name} is for glTF models, and the scene has none`);
    for (const asset of assets) {
      const property = asset.propertyNamed(name);
      asset.check(property, value);
      yield [asset, property, value];
    }
  }
}

/** Applies the options for good. */
export function applyAssetOptions(root: Changeable, options: AssetOptions): void {
  for (const [asset, property, value] of assetSettings(root, options)) asset.setValue(property, value);
}
