import type { Prefixes, TypeName } from './namespaces.js';
import type { SourceText } from '../../diagnostics/source-text.js';

/** An element that makes an object, or a markup extension. */
export interface ObjectNode {
  readonly type: TypeName;
  readonly offset: number;
  readonly prefixes: Prefixes;
  readonly members: MemberNode[];
  /** x:Key */
  key?: ValueNode;
  /** x:Name, or a plain Name. */
  name?: TextNode & { readonly isPlain: boolean };
  /** x:Class */
  className?: TextNode;
  /** x:Shared="False" */
  isUnshared?: boolean;
  /** The white space between this element and the previous one. */
  readonly spaceBefore?: string;
}

/** An attribute's value, or the text between tags. */
export interface TextNode {
  text: string;
  readonly offset: number;
  /** True for text between tags, unless xml:space preserves it. */
  readonly collapsesSpace?: boolean;
}

/** Anything that gives a value. */
export type ValueNode = ObjectNode | TextNode;

/** An attribute, a property element, a run of content, or an argument of a markup extension. */
export interface MemberNode {
  /** How the member is written. Content and arguments have no name. */
  readonly form: 'attribute' | 'element' | 'content' | 'argument';
  readonly owner?: TypeName;
  readonly name: string;
  readonly offset: number;
  readonly values: ValueNode[];
}

/** One XAML file as written, before any name is looked up. */
export interface XamlDocument {
  readonly source: SourceText;
  readonly root: ObjectNode;
  /** Names match in any letter case: the root has no xmlns or a pre-release one, or its name is all in one case. */
  readonly ignoresCase: boolean;
}

/** Whether a node is text and not an element. */
export function isText(node: ValueNode): node is TextNode {
  return 'text' in node;
}

/** The value of a member that is given by name, or else as the argument or content. */
export function valueOf(node: ObjectNode, name: string, orUnnamed = false): ValueNode | undefined {
  const wanted = name.toLowerCase();
  return node.members
    .find((member) => member.name.toLowerCase() === wanted || (orUnnamed && member.name === ''))
    ?.values.at(0);
}

const CHARACTERS_PER_OBJECT = 1000;

/** How many objects a node counts as towards the limits on copies. Long text counts as further objects. */
export function objectsFor({ members }: ObjectNode): number {
  let characters = 0;
  for (const { values } of members)
    for (const value of values) if (isText(value)) characters += value.text.length;
  return 1 + Math.floor(characters / CHARACTERS_PER_OBJECT);
}
