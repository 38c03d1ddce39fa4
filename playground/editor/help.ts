import { syntaxTree } from '@codemirror/language';
import type { EditorView, Tooltip } from '@codemirror/view';
import { Changeable } from '../../src/properties/changeable.js';
import type { Property } from '../../src/properties/index.js';
import type { XamlType } from '../../src/xaml/types/xaml-type.js';
import { requestJson } from '../documents/requests.js';
import { make } from '../page.js';
import { nameOfTag, tagAround, textOf } from './syntax.js';
import { classNamesOf, XamlSchema } from './schema.js';

/** A cache of the API's TSDoc comments, keyed by `Class` and `Class.property`. */
let comments: Promise<Partial<Record<string, string>>> | undefined;

async function card(
  signature: string,
  key: string,
  facts: (string | false | undefined)[],
): Promise<HTMLElement> {
  const comment = (await (comments ??= requestJson('help.json')))[key];
  return make(
    'div',
    { className: 'help' },
    make('code', {}, signature),
    ...(comment ? [make('p', {}, comment.replaceAll('`', ''))] : []),
    ...facts.flatMap((fact) => (fact ? [make('p', { className: 'quiet' }, fact)] : [])),
  );
}

function writtenDefault(value: unknown): string | undefined {
  if (value instanceof Changeable || value === null || value === undefined) return undefined;
  const text = (value as { toString(): string }).toString();
  return typeof value === 'boolean' ? text.replace(/^./, (first) => first.toUpperCase()) : text;
}

export function helpOnProperty(property: Property): Promise<HTMLElement> {
  const { ownerName, name, xamlName, type, inherits } = property;
  const unset = writtenDefault(property.defaultValue);
  return card(`${ownerName}.${xamlName}: ${type.typeName}`, `${ownerName}.${name}`, [
    unset && !unset.startsWith('[object') && `Default: ${unset}`,
    type.choices && `One of ${type.choices.join(', ')}`,
    inherits && 'Children inherit it.',
  ]);
}

export function helpOnType(type: XamlType): Promise<HTMLElement> {
  const [name, ...bases] = classNamesOf(type).slice(0, 2);
  const properties = Object.values(type.properties ?? {});
  const content = type.properties?.[type.contentName ?? ''];
  const nearest = properties.slice(-10).map(({ xamlName }) => xamlName);
  return card([name, ...bases].join(' : '), name, [
    nearest.length > 0 && `Properties: ${nearest.join(', ')}${properties.length > nearest.length ? '…' : ''}`,
    content && `Its content goes to ${content.xamlName}.`,
  ]);
}

export async function hoverHelp(
  { state }: EditorView,
  position: number,
  side: -1 | 1,
): Promise<Tooltip | null> {
  const node = syntaxTree(state).resolveInner(position, side);
  if (node.name !== 'TagName' && node.name !== 'AttributeName') return null;
  const schema = await XamlSchema.of(state.doc.toString());
  const name = textOf(state, node);
  const type = node.name === 'TagName' && schema.types.get(name);
  const property = schema.property(name, nameOfTag(state, tagAround(node)));
  const dom = await (type ? helpOnType(type) : property && helpOnProperty(property));
  return dom ? { pos: node.from, end: node.to, above: true, create: () => ({ dom }) } : null;
}
