// The XML of 3MF and COLLADA files, as a tree whose elements know where they are in the file.
import { InputError, quote } from '../../diagnostics/input-error.js';
import { SourceText } from '../../diagnostics/source-text.js';
import { readXml, type XmlAttribute } from '../../xaml/syntax/xml.js';
import { exportedNumbers } from './exported-numbers.js';
import type { ModelFile } from './model-file.js';

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** An element. Names are compared without their prefixes, which each exporter chooses for itself. */
export class XmlElement {
  readonly children: XmlElement[] = [];
  text = '';

  constructor(
    readonly name: string,
    readonly parent: XmlElement | undefined,
    private readonly attributes: readonly XmlAttribute[],
    private readonly offset: number,
    private readonly source: SourceText,
  ) {}

  /** An attribute's value. */
  get(name: string): string | undefined {
    for (const each of this.attributes) if (withoutPrefix(each.name) === name) return each.value;
    return undefined;
  }

  /** An attribute as a number. Throws if the attribute is absent, unless `absent` gives a default. */
  number(name: string, absent?: number): number {
    const text = this.get(name);
    // Programs that follow the user's locale write a decimal comma.
    const number = text ? Number(text.includes(',') ? text.replace(',', '.') : text) : absent;
    if (number === undefined) throw this.error(`<${this.name}> has no ${name}`);
    if (text && !Number.isFinite(number))
      throw this.error(`${name} is ${quote(text)}, which is not a number`);
    return number;
  }

  /** The numbers in the element's text, or in an attribute. White space separates them, so a comma is a decimal mark. */
  numbers(attribute?: string): Float64Array {
    const text = attribute ? (this.get(attribute) ?? '') : this.text;
    return exportedNumbers(text.replaceAll(',', '.'), (reason) => this.error(reason));
  }

  /** The children of this name. */
  all(name: string): XmlElement[] {
    return this.children.filter((child) => child.name === name);
  }

  /** The first child of this name. */
  child(name: string): XmlElement | undefined {
    return this.children.find((child) => child.name === name);
  }

  /** Every element of this name at any depth below, in the order of the file. */
  descendants(name: string, found: XmlElement[] = []): XmlElement[] {
    for (const child of this.children) {
      if (child.name === name) found.push(child);
      child.descendants(name, found);
    }
    return found;
  }

  /** An error that points at the element. */
  error(reason: string, wayOut = 'Export or download the model again.'): InputError {
    return this.source.error(this.offset, reason, wayOut);
  }
}

/** The memory that an element of the tree takes. */
const BYTES_PER_ELEMENT = 300;

/**
 * Parses a file or an archive's entry, and returns the root element. `visit` sees each element as it opens, before
 * its content. If `visit` returns true, the element is left out of the tree, which saves memory for a large mesh.
 */
export function readXmlTree(
  file: ModelFile,
  bytes: Uint8Array,
  entry?: string,
  visit?: (element: XmlElement) => boolean,
): XmlElement {
  const source = new SourceText(entry ? `${file.name}/${entry}` : file.name, file.decodeText(bytes));
  const open: XmlElement[] = [];
  let root: XmlElement | undefined;
  try {
    readXml(source, {
      open(name, attributes, offset) {
        const parent = open.at(-1);
        const element = new XmlElement(withoutPrefix(name), parent, attributes, offset, source);
        file.checkLimit('elementDepth', open.push(element));
        if (!visit?.(element)) {
          file.countMemory(BYTES_PER_ELEMENT);
          parent?.children.push(element);
        }
        root ??= element;
      },
      text(text) {
        const element = open[open.length - 1];
        if (element.children.length === 0 && text.trim()) element.text += text;
      },
      close: () => void open.pop(),
    });
  } catch (error) {
    if (!(error instanceof InputError && error.location)) throw error;
    // The parser's advice is for people who write XAML by hand.
    throw file.error(error.reason.replace(/^XAML/, 'a model file'), error.location);
  }
  return root as XmlElement;
}
