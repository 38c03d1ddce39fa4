import { InputError, quote } from '../../diagnostics/input-error.js';
import { ValueLayer } from '../cell.js';
import { List } from '../collection.js';
import { declareClass } from '../declare-class.js';
import { DependencyObject } from '../dependency-object.js';
import type { MarkupContext } from '../markup.js';
import { findElement } from '../names.js';
import { type PathStep, PropertyPath } from '../property-path.js';
import { type Property, property } from '../property.js';
import { anything, nullable, string } from '../value-types.js';
import { BindingBase, type BindingSite, type SourceValue } from './binding-base.js';
import { doNothing } from './converters.js';
import { dataContextProperty } from './data-context.js';
import { DataSourceProvider } from './data-providers.js';
import { isCode, isData } from './data.js';
import { Missing, type Place, takeStep } from './path-walk.js';
import { RelativeSource } from './relative-source.js';
import type { Watcher } from './watcher.js';

const NO_DATA_CONTEXT = new Missing({
  reason: 'there is no DataContext',
  wayOut: 'Give the data with --data FILE or the option data, or name a source with ElementName.',
});

/**
 * Follows a path from a source: the DataContext, unless it names another.
 *
 * @example
 * setBinding(rotation, 'angle', new Binding({ source: slider, path: 'Value' }));
 */
export class Binding extends declareClass(
  'Binding',
  BindingBase,
  {
    path: property(PropertyPath, ''),
    source: property(anything, undefined, { link: 'none' }),
    elementName: property(nullable(string), null),
    relativeSource: property(nullable(RelativeSource), null, { link: 'none' }),
    /** XML data is left out, with a warning. */
    xPath: property(nullable(string), null),
  },
  { positional: ['path'], affects: 'nothing' },
) {
  /** A converter returns this value to leave the other side of the binding as it is. */
  static readonly doNothing: symbol = doNothing;

  /** The attached properties that steps such as (Grid.Row) name. They are resolved while XAML's prefixes are known. */
  private attachedSteps: Map<PathStep, Property> | undefined = undefined;

  /** @internal */
  provideValue(context: MarkupContext): this {
    this.location ??= context.location;
    const sources = [this.source, this.elementName ?? undefined, this.relativeSource ?? undefined];
    if (sources.filter((source) => source !== undefined).length > 1) {
      throw new InputError('a Binding can have only one of Source, ElementName and RelativeSource', {
        wayOut: 'Remove the others.',
      });
    }
    for (const step of this.path.steps) {
      if (step.kind !== 'property' || !step.owner) continue;
      try {
        const named = context.resolveProperty(`${step.owner}.${step.name}`);
        if (named && named.slot < 0) (this.attachedSteps ??= new Map()).set(step, named);
      } catch (error) {
        // The binding gives a warning later, when it reads the path and can list what does exist.
        if (!(error instanceof InputError)) throw error;
      }
    }
    return this;
  }

  override describeSource(): string {
    const { path, steps } = this.path;
    return steps.length ? ` to ${quote(path)}` : '';
  }

  read(site: BindingSite, watcher: Watcher): SourceValue {
    if (this.xPath !== null) return { value: new Missing({ reason: 'XML data (XPath) is not read' }) };
    let holder: unknown;
    let place: Place = { value: this.findSource(site, watcher) };
    if (place.value instanceof DataSourceProvider) return { value: new Missing() };
    for (const step of this.path.steps) {
      holder = place.value;
      if (holder instanceof Missing) break;
      const next =
        holder === null || holder === undefined
          ? new Missing()
          : takeStep(holder, step, watcher, this.attachedSteps?.get(step));
      place = next instanceof Missing ? { value: next } : next;
    }
    const value = place.value ?? null;
    if (isCode(value)) return { value: new Missing({ reason: 'it leads to a function' }) };
    // A list is read again when its items change, because the target may hold a converted copy.
    if (isData(value) || (value instanceof List && 'collectionChanged' in value)) watcher.data(value);
    return this.converted({ value, holder, write: place.write }, site);
  }

  private findSource(site: BindingSite, watcher: Watcher): unknown {
    const { object } = site;
    const { source, elementName, relativeSource } = this;
    if (source !== undefined) return source;
    watcher.context(object);
    if (relativeSource) return relativeSource.find(object);
    if (elementName !== null) {
      const found = site.names?.get(elementName) ?? findElement(object, elementName);
      return found instanceof DependencyObject ? found : new Missing(found);
    }
    const context =
      site.property === dataContextProperty ? contextGivenTo(object) : object.getValue(dataContextProperty);
    return context === null && this.path.steps.length > 0 && !hasDataContext(object)
      ? NO_DATA_CONTEXT
      : context;
  }
}

/** The DataContext that an object would have without its own: a template's item, or its parent's. */
function contextGivenTo(object: DependencyObject): unknown {
  const item = object.findCell(dataContextProperty)?.get(ValueLayer.defaultStyle);
  return item === undefined ? object.unsetValue(dataContextProperty) : item;
}

/** Whether an ancestor has a DataContext at all. A null one, such as an empty selection, is not worth a warning. */
function hasDataContext(start: DependencyObject): boolean {
  for (let node = start.parent; node; node = node.parent)
    if (node.findCell(dataContextProperty)?.current !== undefined) return true;
  return false;
}
