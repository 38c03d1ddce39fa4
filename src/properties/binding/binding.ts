import { InputError, quote } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { Layer } from '../cell.js';
import { declareClass } from '../declare-class.js';
import type { DependencyObject } from '../dependency-object.js';
import type { MarkupContext } from '../markup.js';
import { lookUpName, momentOfLoading, visibleNames } from '../names.js';
import { type PathStep, PropertyPath } from '../property-path.js';
import { type Property, property } from '../property.js';
import { anything, nullable, string } from '../value-types.js';
import { BindingBase, type BindingSite, type Reading } from './binding-base.js';
import { dataContextProperty } from './data-context.js';
import { DataSourceProvider } from './data-providers.js';
import { isCode, isData } from './data.js';
import { Missing, type Place, takeStep } from './path-walk.js';
import { RelativeSource } from './relative-source.js';
import { momentOfRound, type Watcher } from './watcher.js';

const NO_DATA_CONTEXT = new Missing({
  reason: 'there is no DataContext',
  wayOut: 'Give the data with --data FILE or the option data, or name a source with ElementName.',
});

/** A suggestion compares a name with every other, so a file with thousands of wrong ones gets only the first few. */
const MOST_SUGGESTIONS = 20;
let suggested = { moment: NaN, count: 0 };

const momentOfSearch = (): number => Math.min(momentOfRound(), momentOfLoading());

function suggestElement(name: string, user: DependencyObject): string | undefined {
  const moment = momentOfSearch();
  if (moment !== suggested.moment) suggested = { moment, count: 0 };
  return suggested.count++ < MOST_SUGGESTIONS ? suggestName(name, visibleNames(user, moment)) : undefined;
}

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
  /** The properties that steps such as (Grid.Row) name, which only XAML's prefixes can tell. */
  private attachedSteps: Map<PathStep, Property> | undefined = undefined;

  /** For the XAML reader. */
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
        // Reading the path then warns of it, with what does exist there.
        if (!(error instanceof InputError)) throw error;
      }
    }
    return this;
  }

  override describeSource(): string {
    const { path, steps } = this.path;
    return steps.length ? ` to ${quote(path)}` : '';
  }

  read(site: BindingSite, watcher: Watcher): Reading {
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
    if (isData(value)) watcher.data(value);
    return this.converted({ value, holder, write: place.write }, site);
  }

  private findSource(site: BindingSite, watcher: Watcher): unknown {
    const { object } = site;
    const { source, elementName, relativeSource } = this;
    if (source !== undefined) return source;
    watcher.context(object);
    if (relativeSource) return relativeSource.find(object);
    if (elementName !== null) {
      return (
        site.names?.get(elementName) ??
        lookUpName(object, elementName, momentOfSearch()) ??
        new Missing({
          reason: `nothing here has the name ${elementName}`,
          wayOut: suggestElement(elementName, object),
        })
      );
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
  const item = object.findCell(dataContextProperty)?.get(Layer.defaultStyle);
  return item === undefined ? object.unsetValue(dataContextProperty) : item;
}

/** Tells a DataContext that is null for now, such as an empty selection, from none at all. */
function hasDataContext(start: DependencyObject): boolean {
  for (let node = start.parent; node; node = node.parent)
    if (node.findCell(dataContextProperty)?.current !== undefined) return true;
  return false;
}
