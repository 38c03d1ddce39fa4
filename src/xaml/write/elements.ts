import { numberText } from '../../math/number-text.js';
import { ColorCollection, NumberCollection } from '../../properties/number-collections.js';
import { TextBlob } from './text-blob.js';

/** The value of a member. */
export type Value = string | NumberCollection | Element | readonly Element[];

/** An object to be written. An object that is used twice is one Element. */
export interface Element {
  readonly type: string;
  readonly name?: string;
  /** By the property's name in XAML. */
  readonly members: ReadonlyMap<string, Value>;
  /** The member whose elements need no property element around them. */
  readonly content?: string;
}

/** Indentation stops growing here, or a deep tree's text would be mostly spaces. */
const DEEPEST_INDENT = 80;

/** Escapes text so that it cannot end an XML attribute. */
export function xmlEscaped(text: string): string {
  const xml = text.replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
  return xml.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, '\uFFFD');
}

/** Escapes text so that it cannot begin a markup extension either. */
function escaped(text: string): string {
  return (text.startsWith('{') ? '{}' : '') + xmlEscaped(text);
}

function isText(value: Value): value is string | NumberCollection {
  return typeof value === 'string' || value instanceof NumberCollection;
}

/** The type of the list that a group or a gradient holds. */
function collectionIn(type: string): string {
  return type.endsWith('Group') ? type.replace(/Group$/, 'Collection') : 'GradientStopCollection';
}

/** Writes elements as XAML text. An element that is used twice becomes a resource of the root. */
export class Markup {
  /** Whether a named element has been written in a dictionary, and so without its name. */
  hasLostNames = false;
  private readonly text = new TextBlob();
  private readonly keys = new Map<Element, string>();
  private readonly names = new Set<string>();

  constructor(private readonly namespaces: readonly string[]) {}

  /** With a key, the root is an entry of a ResourceDictionary. */
  write(root: Element, key?: string): Blob {
    this.findShared(root, key);
    const declarations = this.namespaces.join('\n    ');
    if (key === undefined) this.addElement(root, '', declarations, true);
    else {
      this.text.add(`<ResourceDictionary ${declarations}>\n`);
      this.addResources('  ');
      this.addElement(root, '  ', `x:Key="${escaped(key)}"`, false);
      this.text.add('</ResourceDictionary>\n');
    }
    return this.text.toBlob();
  }

  /** Gives a key to each shared element, in an order in which every resource follows those that it uses. */
  private findShared(root: Element, takenKey?: string): void {
    const uses = new Map<Element, number>();
    const visit = (element: Element): void => {
      if (!uses.has(element))
        for (const value of element.members.values()) if (!isText(value)) [value].flat().forEach(visit);
      uses.set(element, (uses.get(element) ?? 0) + 1);
    };
    visit(root);
    for (const [element, count] of uses) {
      const key = `${element.type.replace(/.*:/, '')}_${this.keys.size + 1}`;
      if (count > 1) this.keys.set(element, key === takenKey ? `${key}_` : key);
    }
  }

  private addResources(indent: string): void {
    for (const [element, key] of this.keys) this.addElement(element, indent, `x:Key="${key}"`, false);
  }

  /** Makes a name a unique identifier, as WPF requires. */
  private uniqueName(given: string): string {
    const identifier = given.replace(/[^\p{L}\p{Nd}_]|[^\0-\uFFFF]/gu, '_').replace(/^(?=\p{Nd})/u, '_');
    let name = identifier;
    for (let number = this.names.size; this.names.has(name); number++) name = `${identifier}_${number}`;
    this.names.add(name);
    return name;
  }

  /** Writes an element. `isNamed` is false inside a dictionary, where WPF allows no names. */
  private addElement(element: Element, indent: string, lead: string, isNamed: boolean): void {
    const { text } = this;
    const { type, name, members, content } = element;
    text.add(`${indent}<${type}${lead && ` ${lead}`}`);
    if (name && isNamed) text.add(` x:Name="${this.uniqueName(name)}"`);
    else if (name) this.hasLostNames = true;
    const hasResources = indent === '' && this.keys.size > 0;
    const nested: [string, Element | readonly Element[]][] = [];
    for (const [member, value] of members) {
      if (isText(value)) this.addAttribute(member, value);
      else if ('type' in value && this.keys.has(value) && !hasResources)
        text.add(` ${member}="{StaticResource ${this.keys.get(value)}}"`);
      else nested.push([member, value]);
    }
    text.add(nested.length ? '>\n' : ' />\n');
    if (nested.length === 0) return;
    const inner = indent.length < DEEPEST_INDENT ? `${indent}  ` : indent.slice(0, DEEPEST_INDENT);
    if (hasResources) this.within([`${type}.Resources`], inner, (at) => this.addResources(at));
    for (const [member, value] of nested.sort(([a], [b]) => Number(a === content) - Number(b === content))) {
      const items = [value].flat();
      const tags = member === content ? [] : [`${type}.${member}`];
      // WPF takes a StaticResource that comes first for the whole collection, unless the collection is named.
      if (Array.isArray(value) && this.keys.has(items[0]))
        tags.splice(0, 1, `${type}.${member}`, collectionIn(type));
      this.within(tags, inner, (at) => {
        for (const item of items) {
          const key = this.keys.get(item);
          if (key) text.add(`${at}<StaticResource ResourceKey="${key}" />\n`);
          else this.addElement(item, at, '', isNamed);
        }
      });
    }
    text.add(`${indent}</${type}>\n`);
  }

  private within(tags: readonly string[], indent: string, addContent: (indent: string) => void): void {
    const indentAt = (depth: number): string => indent + '  '.repeat(depth);
    for (const [depth, tag] of tags.entries()) this.text.add(`${indentAt(depth)}<${tag}>\n`);
    addContent(indentAt(tags.length));
    for (const [depth, tag] of [...tags.entries()].reverse()) this.text.add(`${indentAt(depth)}</${tag}>\n`);
  }

  private addAttribute(member: string, value: string | NumberCollection): void {
    const { text } = this;
    text.add(` ${member}="`);
    if (typeof value === 'string' || value instanceof ColorCollection) text.add(escaped(value.toString()));
    else {
      const { numbers, count } = value;
      const width = numbers.length / count;
      for (let at = 0; at < numbers.length; at++)
        text.add((at === 0 ? '' : at % width ? ',' : ' ') + numberText(numbers[at]));
    }
    text.add('"');
  }
}
