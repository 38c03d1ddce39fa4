import { InputError } from '../../diagnostics/index.js';
import { SourceText } from '../../diagnostics/source-text.js';
import { readXml, type XmlAttribute } from '../../xaml/syntax/xml.js';
import type { Edit } from './edits.js';
import type { Fix } from './finding.js';

interface Element {
  readonly name: string;
  readonly attributes: readonly XmlAttribute[];
  readonly start: number;
  end: number;
  readonly parent: Element | undefined;
  readonly children: Element[];
}

/** Puts text in place of the characters from one offset up to another. */
type Splice = readonly [from: number, to: number, text: string];

const isProperty = ({ name }: Element): boolean => name.includes('.');

class Document {
  private readonly elements = new Map<string, Element>();

  constructor(private readonly text: string) {
    const source = new SourceText('<text>', text);
    const open: Element[] = [];
    readXml(source, {
      open: (name, attributes, start) => {
        const element = { name, attributes, start, end: start, parent: open.at(-1), children: [] };
        const { line, column } = source.locate(start);
        this.elements.set(`${line}:${column}`, element);
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      text: () => undefined,
      close: (end) => ((open.pop() as Element).end = end),
    });
  }

  splicesFor(edit: Edit): Splice[] {
    const element = this.elements.get(`${edit.line}:${edit.column}`);
    if (!element) {
      throw new InputError(`no element starts at line ${edit.line}, column ${edit.column}`, {
        wayOut: 'Give the text that was checked, or check it again.',
      });
    }
    switch (edit.action) {
      case 'set':
        return this.set(element, edit.property, edit.value);
      case 'put': {
        const tag = `${element.name}.${edit.property}`;
        const added = this.addChild(element, `<${tag}>${edit.markup}</${tag}>`, undefined);
        return [...this.unset(element, edit.property), added];
      }
      case 'append': {
        const list = element.children.find(({ name }) => /\.children$/i.test(name)) ?? element;
        return [
          this.addChild(
            list,
            edit.markup,
            list.children.findLast((child) => !isProperty(child)) ?? list.children.at(-1),
          ),
        ];
      }
      case 'wrap': {
        const { start, end } = element;
        const key = element.attributes.find(({ name }) => name.endsWith(':Key'));
        const opening = `<${edit.type}${key ? ` ${this.textOf(key)}` : ''}>${edit.markup}`;
        return [
          [start, start, opening],
          ...(key ? [this.cut(key.offset, this.endOf(key))] : []),
          [end, end, `</${edit.type}>`],
        ];
      }
      case 'retype': {
        const kept = element.attributes.filter(({ name }) => !edit.without.includes(name));
        const attributes = kept.map((attribute) => ` ${this.textOf(attribute)}`).join('');
        return [[element.start, element.end, `<${edit.type}${attributes}>${edit.markup}</${edit.type}>`]];
      }
      case 'move': {
        const { start, end, parent = element } = element;
        const siblings = parent.children.filter((child) => !isProperty(child));
        const moved = this.text.slice(this.spaceBefore(start), end);
        const at =
          edit.to === 'start' ? this.spaceBefore(siblings[0].start) : siblings[siblings.length - 1].end;
        return [this.cut(start, end), [at, at, moved]];
      }
      case 'remove':
        return [this.cut(element.start, element.end)];
    }
  }

  private set(element: Element, property: string, value: string): Splice[] {
    const given = this.attributeOf(element, property);
    if (given) return [[given.valueOffset, this.endOf(given) - 1, value]];
    const at = this.attributesEnd(element);
    return [[at, at, ` ${property}="${value}"`], ...this.unset(element, property)];
  }

  private unset(element: Element, property: string): Splice[] {
    const given = this.attributeOf(element, property);
    if (given) return [this.cut(given.offset, this.endOf(given))];
    const suffix = `.${property}`.toLowerCase();
    return element.children
      .filter(({ name }) => name.toLowerCase().endsWith(suffix))
      .map(({ start, end }) => this.cut(start, end));
  }

  /** Inserts markup after a child, or as the first child, with the same indentation as the other children. */
  private addChild(element: Element, markup: string, after: Element | undefined): Splice {
    const model = after ?? element.children.at(0);
    const space = model ? this.text.slice(this.spaceBefore(model.start), model.start) : '';
    const at = after?.end ?? this.text.indexOf('>', this.attributesEnd(element)) + 1;
    const isEmptyTag = !after && at === element.end;
    return isEmptyTag ? [at - 2, at, `>${markup}</${element.name}>`] : [at, at, space + markup];
  }

  private attributeOf({ attributes }: Element, property: string): XmlAttribute | undefined {
    return attributes.find(({ name }) => name.toLowerCase() === property.toLowerCase());
  }

  private attributesEnd({ attributes, start, name }: Element): number {
    const last = attributes.at(-1);
    return last ? this.endOf(last) : start + 1 + name.length;
  }

  private endOf({ valueOffset }: XmlAttribute): number {
    return this.text.indexOf(this.text[valueOffset - 1], valueOffset) + 1;
  }

  private textOf(attribute: XmlAttribute): string {
    return this.text.slice(attribute.offset, this.endOf(attribute));
  }

  private spaceBefore(offset: number): number {
    while (/\s/.test(this.text.charAt(offset - 1))) offset--;
    return offset;
  }

  private cut(start: number, end: number): Splice {
    return [this.spaceBefore(start), end, ''];
  }
}

/**
 * Makes a fix's edits in XAML, and leaves the rest of the text unchanged. Give the text of the file that the edits name.
 * @example xaml = applyFix(xaml, finding.fix)
 */
export function applyFix(xaml: string, { edits }: Pick<Fix, 'edits'>): string {
  // The reader counts columns from after a byte order mark.
  if (xaml.startsWith('\uFEFF')) return `\uFEFF${applyFix(xaml.slice(1), { edits })}`;
  const document = new Document(xaml);
  const splices = edits
    .flatMap((edit) => document.splicesFor(edit))
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  let [fixed, done] = ['', 0];
  for (const [from, to, text] of splices) {
    if (from < done)
      throw new InputError('these edits overlap', { wayOut: 'Apply one fix, then check again.' });
    fixed += xaml.slice(done, from) + text;
    done = to;
  }
  return fixed + xaml.slice(done);
}
