import type { Node3D } from '../../scene/placed-models.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';
import { OWN, WPF, XAML } from '../syntax/namespaces.js';
import { Describer, OWN_PREFIX, type XamlCompanions } from './describe.js';
import { Markup } from './elements.js';

/** The options for writing XAML. */
export interface XamlWriteOptions {
  /** Writes a ResourceDictionary with the content as a Model3DGroup under this key, in place of a Viewport3D. */
  readonly key?: string;
  /** Keeps what WPF does not have: lines, points, vertex colours, unlit and physical materials, and our own lights. */
  readonly ownTypes?: boolean;
}

/** Writes a viewport in its present state or, with `key`, a list of nodes. */
export function writeXaml(
  source: Viewport3D | readonly Node3D[],
  { key, ownTypes = false }: XamlWriteOptions,
  companions: XamlCompanions,
): Blob {
  const describer = new Describer(source instanceof Viewport3D ? source.camera : null, ownTypes, companions);
  const root = source instanceof Viewport3D ? describer.viewport(source) : describer.group(source);
  const namespaces = [`xmlns="${WPF}"`, `xmlns:x="${XAML}"`];
  if (ownTypes) namespaces.push(`xmlns:${OWN_PREFIX}="${OWN}"`);
  const markup = new Markup(namespaces);
  const text = markup.write(root, key);
  if (markup.hasLostNames) companions.lose('the names of resources, such as shared materials');
  return text;
}
