import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { colorNames } from '../../src/math/color.js';
import type { Property } from '../../src/properties/index.js';
import { capitalized } from '../../src/properties/letter-case.js';
import { helpOnProperty, helpOnType } from './help.js';
import { nameOfTag, tagAround, textOf } from './syntax.js';
import { XamlSchema } from './schema.js';

const NAME = /[\w:.]*/;
const WHOLE_NAME = /^[\w:.]*$/;

function offer(label: string, property: Property, boost = 0): Completion {
  return { label, boost, detail: property.type.typeName, info: () => helpOnProperty(property) };
}

function elements(schema: XamlSchema, parent: string): Completion[] {
  return [
    ...schema.childrenOf(parent).map(([label, type]) => ({ label, info: () => helpOnType(type) })),
    ...schema.propertiesOf(parent).map((property) => offer(`${parent}.${property.xamlName}`, property, -1)),
  ];
}

function attributes(schema: XamlSchema, tag: string): Completion[] {
  return [
    ...schema.propertiesOf(tag).map((property) => offer(property.xamlName, property, 1)),
    { label: 'x:Name' },
    { label: 'x:Key' },
    ...schema.attachedProperties().map(([label, property]) => offer(label, property, -50)),
  ];
}

function values(property: Property | undefined, before: string, xaml: string): readonly string[] {
  const allOf = (pattern: RegExp) => [...new Set(Array.from(xaml.matchAll(pattern), ([, found]) => found))];
  if (/Resource\s+$/.test(before)) return allOf(/\bx:Key="([^"]+)"/g);
  if (/ElementName=$/.test(before) || property?.name === 'targetName') return allOf(/[\s:]Name="([^"]+)"/g);
  if (before.endsWith('{')) return ['Binding', 'StaticResource', 'DynamicResource', 'x:Static', 'x:Null'];
  if (!property || before !== '') return [];
  return (
    property.type.choices ??
    (/^(Color|Brush)$/.test(property.type.typeName) ? colorNames.map(capitalized) : [])
  );
}

/** Offers the elements that fit their parent, an element's attributes, and an attribute's values. */
export async function completeXaml(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos } = context;
  const node = syntaxTree(state).resolveInner(pos, -1);
  const tag = tagAround(node);
  const from = context.matchBefore(NAME)?.from ?? pos;
  if (!tag) return null;
  const xaml = state.doc.toString();
  const schema = await XamlSchema.of(xaml);
  const tagName = nameOfTag(state, tag);
  const result = (options: Completion[]) => ({ from, options, validFor: WHOLE_NAME });

  if (node.name === 'StartTag' || node.name === 'TagName')
    return result(elements(schema, nameOfTag(state, tag.parent?.parent?.getChild('OpenTag'))));
  if (node.name === 'AttributeValue' && pos < node.to) {
    const property = schema.property(textOf(state, node.parent?.getChild('AttributeName')), tagName);
    return result(values(property, xaml.slice(node.from + 1, from), xaml).map((label) => ({ label })));
  }
  if (node.name !== 'AttributeName' && !(context.explicit && /\s/.test(xaml[pos - 1]))) return null;
  const given = tag.getChildren('Attribute').filter((attribute) => attribute.from !== from);
  const taken = new Set(given.map((attribute) => textOf(state, attribute.firstChild)));
  const hasValue = xaml[pos] === '=';
  return result(
    attributes(schema, tagName)
      .filter(({ label }) => !taken.has(label))
      .map((option) => (hasValue ? option : snippetCompletion(`${option.label}="\${}"\${}`, option))),
  );
}
