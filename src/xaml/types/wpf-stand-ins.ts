import { DependencyObject, string } from '../../properties/index.js';
import { typeHolders } from '../../properties/markup.js';
import { Placeholder } from '../../ui/core/placeholder.js';
import { UIElement } from '../../ui/core/ui-element.js';
import { isWordList, wpfLineage } from './wpf-catalog.js';
import { isSubclass, standIn, type XamlType } from './xaml-type.js';

/** A cache, so that a class name gives the same type in every scene. */
const standIns = new Map<string, XamlType>();

/** The type for one of WPF's classes that is not implemented. */
export function wpfStandIn(typeName: string, implemented?: ReadonlyMap<string, XamlType>): XamlType {
  const type = standIns.get(typeName) ?? makeStandIn(typeName, implemented);
  standIns.set(typeName, type);
  typeHolders.add(type);
  return type;
}

/** One of WPF's classes behaves as the nearest of its bases that is implemented, as a Hyperlink does as a Span. */
function makeStandIn(typeName: string, implemented?: ReadonlyMap<string, XamlType>): XamlType {
  if (isWordList(typeName)) return { ...string, typeName };
  const bases = wpfLineage(typeName).flatMap(({ name }) => implemented?.get(name) ?? []);
  const nearest = bases.find((base) => !base.isAbstract && base.properties && base !== DependencyObject);
  const drawsNothing = bases.includes(UIElement) && (!nearest || isSubclass(Placeholder, nearest));
  return standIn(typeName, 'wpf', drawsNothing ? Placeholder : nearest);
}
