import { collectionOf } from '../collection.js';
import { declareClass } from '../declare-class.js';
import { DependencyObject } from '../dependency-object.js';
import type { MarkupContext } from '../markup.js';
import { collectionProperty, property } from '../property.js';
import { anything, boolean, string } from '../value-types.js';

class Parameters extends collectionOf('Collection', anything, 'nothing') {}

/** The base of WPF's data providers, which are not supported. Bindings to them keep their fallback values. */
export abstract class DataSourceProvider extends declareClass(
  'DataSourceProvider',
  DependencyObject,
  { isAsynchronous: property(boolean, false), isInitialLoadEnabled: property(boolean, true) },
  { abstract: true, affects: 'nothing' },
) {
  /** @internal */
  endInit(context: MarkupContext): void {
    context.warn({
      reason: `this ${this.typeName} is left out, so bindings to it have no value`,
      wayOut: 'Give the data as JSON, with --data FILE or the option data.',
    });
  }
}

/** Lets a file that has an XmlDataProvider load, but gives no data. */
export class XmlDataProvider extends declareClass(
  'XmlDataProvider',
  DataSourceProvider,
  {
    source: property(string, ''),
    xPath: property(string, ''),
    xmlSerializer: property(anything, null),
    xmlNamespaceManager: property(anything, null),
  },
  { content: 'xmlSerializer', affects: 'nothing' },
) {}

/** Lets a file that has an ObjectDataProvider load, but gives no data, because XAML must not run code. */
export class ObjectDataProvider extends declareClass(
  'ObjectDataProvider',
  DataSourceProvider,
  {
    objectType: property(anything, null),
    objectInstance: property(anything, null, { link: 'none' }),
    methodName: property(string, ''),
    methodParameters: collectionProperty(Parameters),
    constructorParameters: collectionProperty(Parameters),
  },
  { affects: 'nothing' },
) {}
