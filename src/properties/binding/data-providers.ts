import { collectionOf } from '../collection.js';
import { declareClass } from '../declare-class.js';
import { DependencyObject } from '../dependency-object.js';
import type { MarkupContext } from '../markup.js';
import { collectionProperty, property } from '../property.js';
import { anything, boolean, string } from '../value-types.js';

class Parameters extends collectionOf('Collection', anything, 'nothing') {}

/** A source of data that is not read. Bindings to it keep their fallback. */
export abstract class DataSourceProvider extends declareClass(
  'DataSourceProvider',
  DependencyObject,
  { isAsynchronous: property(boolean, false), isInitialLoadEnabled: property(boolean, true) },
  { abstract: true, affects: 'nothing' },
) {
  /** For the XAML reader. */
  endInit(context: MarkupContext): void {
    context.warn({
      reason: `this ${this.typeName} is left out, so bindings to it have no value`,
      wayOut: 'Give the data as JSON, with --data FILE or the option data.',
    });
  }
}

/** Keeps its place in a file, but gives no data. */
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

/** In WPF it calls the application's code. */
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
