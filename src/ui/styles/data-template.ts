import { dataContextProperty } from '../../properties/binding/data-context.js';
import { isCode } from '../../properties/binding/data.js';
import { ValueLayer } from '../../properties/cell.js';
import {
  declareClass,
  DependencyObject,
  instanceOf,
  nullable,
  property,
  type ValueType,
} from '../../properties/index.js';
import { type TemplateContent, typeHolders, typeReference } from '../../properties/markup.js';
import { findResource } from '../../properties/resources.js';
import { type ClassOf, notA } from '../../properties/value-types.js';
import { type Expansion, FrameworkTemplate } from './templates.js';

/** A template, or a function that makes what is shown for an item. */
export type DataTemplateLike = DataTemplate | ((item: never) => DependencyObject);

/** Each class's key for its implicit DataTemplate. The class itself is the key of its implicit Style. */
const keys = new WeakMap<object, object>();
/** The same for System.String and the like, by their names. */
const plainKeys = new Map<string, object>();

/** A class, or one of .NET's types of plain values. */
const dataTypeReference: ValueType<ClassOf<unknown>, ClassOf<unknown>> = {
  ...typeReference,
  from: (input) => (typeHolders.has(input) ? input : typeReference.from(input)),
};

/** The types that a plain value may have had in .NET, the likeliest first. */
function plainTypesOf(item: unknown): string[] {
  if (typeof item === 'number') return Number.isInteger(item) ? ['Int32', 'Double'] : ['Double'];
  return typeof item === 'string' ? ['String'] : typeof item === 'boolean' ? ['Boolean'] : [];
}

/** The elements that show a piece of data. The data becomes their DataContext. */
export class DataTemplate extends declareClass('DataTemplate', FrameworkTemplate, {
  /** A template without a key applies to all data of this class. */
  dataType: property(nullable(dataTypeReference), null),
}) {
  private make: ((item: never) => unknown) | undefined = undefined;

  static from(input: DataTemplateLike): DataTemplate {
    if (input instanceof DataTemplate) return input;
    if (!isCode(input)) throw notA('DataTemplate', input);
    const template = new DataTemplate();
    template.make = input;
    return template;
  }

  /** The resource key of a template that has no x:Key. */
  get implicitKey(): unknown {
    const { dataType, typeName } = this;
    if (!dataType) return undefined;
    const key = keys.get(dataType) ?? { typeName: `${typeName} for ${dataType.typeName}` };
    keys.set(dataType, key);
    if (typeHolders.has(dataType)) plainKeys.set(dataType.typeName, key);
    return key;
  }

  /** Creates the template's elements for one item. */
  expand(parent: DependencyObject, item: unknown): Expansion {
    const prepare = (root: DependencyObject): DependencyObject => {
      // This layer has the lowest precedence, so the root's own DataContext can still bind to a member of the item.
      root.cell(dataContextProperty).set(ValueLayer.defaultStyle, item ?? null);
      return root;
    };
    return this.instantiate(parent, item, prepare, this.contentFor(item));
  }

  protected override wouldRecur(): boolean {
    return true;
  }

  private contentFor(item: unknown): TemplateContent | null {
    const { make } = this;
    if (!make) return this.visualTree;
    return () => ({
      root: instanceOf(DependencyObject).from(make(item as never) as DependencyObject),
      names: new Map(),
    });
  }
}

export const optionalDataTemplate: ValueType<DataTemplate | null, DataTemplateLike | null> =
  nullable(DataTemplate);

/** The template that the resources around `element` have for the item's class, or for a base of it. */
export function implicitTemplate(element: DependencyObject, item: unknown): DataTemplate | null {
  for (const name of plainKeys.size ? plainTypesOf(item) : []) {
    const found = plainKeys.has(name) && findResource(element, plainKeys.get(name));
    if (found instanceof DataTemplate) return found;
  }
  if (typeof item !== 'object' || item === null) return null;
  const classOf = (Object.getPrototypeOf(item) as object | null)?.constructor as object | null;
  for (let type = classOf; type; type = Object.getPrototypeOf(type) as object | null) {
    const found = keys.has(type) && findResource(element, keys.get(type));
    if (found instanceof DataTemplate) return found;
  }
  return null;
}
