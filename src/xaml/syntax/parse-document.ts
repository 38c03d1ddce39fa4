import { InputError } from '../../diagnostics/input-error.js';
import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import { parseAttributeValue } from './attribute-value.js';
import { addDirective, COMPILER_DIRECTIVES } from './directives.js';
import { canonicalNamespace, COMPATIBILITY, DESIGN_TIME, Prefixes, XAML, XML } from './namespaces.js';
import { isText, type MemberNode, type ObjectNode, type ValueNode, type XamlDocument } from './nodes.js';
import { SourceText } from '../../diagnostics/source-text.js';
import { readXml, type XmlAttribute, type XmlHandler } from './xml.js';

/** The elements in which white space alone is content, where xml:space preserves it. */
const HOLDS_TEXT = /^(String|Run|Span|Bold|Italic|Underline|TextBlock)$/;

interface OpenElement {
  readonly prefixes: Prefixes;
  /** The namespaces listed by each enclosing mc:Ignorable. */
  readonly ignorable: readonly ReadonlySet<string>[];
  readonly preservesSpace: boolean;
  /** Children are added to `member`, or else to `object`. With neither, they are ignored. */
  object?: ObjectNode;
  member?: MemberNode;
  /** For <x:Key>: the object whose key it holds. */
  keyOf?: ObjectNode;
  /** For mc:AlternateContent: its parent, until one of its choices is taken. */
  undecided?: OpenElement;
}

/** Turns XAML text into nodes. `understands` tells whether a namespace has types here, for markup compatibility. */
export function parseDocument(
  file: string,
  text: string,
  limits: Limits,
  understands: (namespace: string) => boolean,
): XamlDocument {
  const source = new SourceText(file, text.replace(/^\uFEFF/, ''));
  const parser = new DocumentParser(source, limits, understands);
  readXml(source, parser);
  const root = parser.top.values.at(0);
  if (!root || isText(root))
    throw source.error(0, 'the root element makes no object', 'Start with an element such as <Viewport3D>.');
  return { source, root, ignoresCase: parser.ignoresCase };
}

class DocumentParser implements XmlHandler {
  readonly top: MemberNode = { form: 'content', name: '', offset: 0, values: [] };
  ignoresCase = false;
  private readonly stack: OpenElement[] = [];
  private space = '';

  constructor(
    private readonly source: SourceText,
    private readonly limits: Limits,
    private readonly understands: (namespace: string) => boolean,
  ) {}

  open(name: string, attributes: readonly XmlAttribute[], offset: number): void {
    try {
      checkLimit(this.limits, 'elementDepth', this.stack.length + 1);
      const parent = this.stack.at(-1) ?? this.aroundRoot(name, attributes);
      const element = this.enter(parent, attributes);
      this.stack.push(element);
      if (parent.object ?? parent.member ?? parent.undecided)
        this.place(name, attributes, offset, element, parent);
      this.space = '';
    } catch (error) {
      throw error instanceof InputError ? error.at(this.source.locate(offset)) : error;
    }
  }

  text(text: string, offset: number): void {
    const { object, member, preservesSpace } = this.stack[this.stack.length - 1];
    const last = (member ?? contentOf(object))?.values.at(-1);
    if (last && isText(last)) last.text += text;
    else if (!/[^ \t\r\n]/.test(text)) this.space = preservesSpace ? text : ' ';
    else this.add(object, member, { text, offset, collapsesSpace: !preservesSpace });
  }

  close(): void {
    const { object, member, keyOf, preservesSpace } = this.stack[this.stack.length - 1];
    if (keyOf) keyOf.key = member?.values.at(0);
    if (preservesSpace && this.space && object && HOLDS_TEXT.test(object.type.name))
      this.add(object, undefined, { text: this.space, offset: object.offset });
    this.stack.pop();
    this.space = '';
  }

  private aroundRoot(name: string, attributes: readonly XmlAttribute[]): OpenElement {
    const isBare = !attributes.some((attribute) => /^xmlns/i.test(attribute.name));
    const local = name.slice(name.indexOf(':') + 1);
    const isPrerelease = attributes.some(({ name, value }) => name === 'xmlns' && /\/200[345]\b/.test(value));
    this.ignoresCase =
      isBare || isPrerelease || local === local.toUpperCase() || local === local.toLowerCase();
    const prefixes = new Prefixes(new Map(), undefined, this.ignoresCase);
    return { prefixes, ignorable: [], preservesSpace: false, member: this.top };
  }

  /** Applies the attributes that belong to XML: xmlns, mc:Ignorable and xml:space. */
  private enter(parent: OpenElement, attributes: readonly XmlAttribute[]): OpenElement {
    let { prefixes, ignorable, preservesSpace } = parent;
    let declared: Map<string, string> | undefined;
    for (const { name, value } of attributes) {
      if (isDeclaration(name))
        (declared ??= new Map()).set(name.slice('xmlns:'.length), canonicalNamespace(value));
      else if (name === 'xml:space') preservesSpace = value === 'preserve';
    }
    if (declared) prefixes = new Prefixes(declared, prefixes);
    for (const { name, value } of attributes) {
      if (/:ignorable$/i.test(name) && prefixes.typeName(name).namespace === COMPATIBILITY)
        ignorable = [...ignorable, new Set(namespacesIn(value, prefixes))];
    }
    return { prefixes, ignorable, preservesSpace, object: undefined, member: undefined };
  }

  private place(
    written: string,
    attributes: readonly XmlAttribute[],
    offset: number,
    element: OpenElement,
    parent: OpenElement,
  ): void {
    const { prefixes } = element;
    const type = prefixes.typeName(written);
    const { namespace, name } = type;
    if (namespace === COMPATIBILITY) {
      this.choose(name, attributes, element, parent);
      return;
    }
    if (this.isIgnored(namespace, element) || (namespace === XAML && COMPILER_DIRECTIVES.test(name))) return;
    if (namespace === XAML && name === 'Key' && parent.object) {
      element.member = memberNamed('element', name, offset, prefixes, []);
      element.keyOf = parent.object;
      return;
    }
    if (name.includes('.')) {
      if (!parent.object) {
        throw new InputError(`the property <${written}> does not stand directly in an object's element`, {
          wayOut: `Put it inside <${written.slice(0, written.lastIndexOf('.'))}>.`,
        });
      }
      const stray = attributes.find(
        (attribute) => !attribute.name.includes(':') && attribute.name !== 'xmlns',
      );
      if (stray)
        throw this.source.error(
          stray.offset,
          `the property <${written}> cannot have attributes`,
          'Move it to an object.',
        );
      element.member = memberNamed('element', written, offset, prefixes, []);
      parent.object.members.push(element.member);
      return;
    }
    const node: ObjectNode = { type, offset, prefixes, members: [], spaceBefore: this.space };
    for (const attribute of attributes) {
      try {
        this.addAttribute(node, attribute, element);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const { source } = this;
        throw error.at(
          error.offset === undefined
            ? source.locate(attribute.offset)
            : source.locateWithin(attribute.valueOffset, attribute.value, error.offset),
        );
      }
    }
    this.add(parent.object, parent.member, (element.object = node));
  }

  private addAttribute(node: ObjectNode, attribute: XmlAttribute, element: OpenElement): void {
    const { name: written, value, offset, valueOffset } = attribute;
    if (isDeclaration(written)) return;
    const { prefixes } = element;
    const prefixed = written.includes(':') ? prefixes.typeName(written) : undefined;
    if (prefixed) {
      const { namespace, name } = prefixed;
      if (namespace === XML || namespace === COMPATIBILITY || this.isIgnored(namespace, element)) return;
      if (namespace === XAML) {
        addDirective(node, name, attribute, this.ignoresCase, this.limits);
        return;
      }
    } else if (written === 'Name' || (this.ignoresCase && /^(name|id)$/i.test(written))) {
      addDirective(node, 'Name', attribute, this.ignoresCase, this.limits);
      return;
    }
    const values = [parseAttributeValue(value, valueOffset, prefixes, this.limits)];
    const isOwn = prefixed?.namespace === node.type.namespace && !written.includes('.');
    node.members.push(memberNamed('attribute', isOwn ? prefixed.name : written, offset, prefixes, values));
  }

  /** mc:AlternateContent stands for its first Choice whose namespaces are all known, or else its Fallback. */
  private choose(
    name: string,
    attributes: readonly XmlAttribute[],
    element: OpenElement,
    parent: OpenElement,
  ): void {
    if (name === 'AlternateContent') element.undecided = parent;
    const required = attributes.find((attribute) => attribute.name === 'Requires')?.value ?? '';
    if (!parent.undecided || !namespacesIn(required, element.prefixes).every(this.understands)) return;
    ({ object: element.object, member: element.member } = parent.undecided);
    parent.undecided = undefined;
  }

  private isIgnored(namespace: string, { ignorable }: OpenElement): boolean {
    return (
      namespace === DESIGN_TIME ||
      (ignorable.some((listed) => listed.has(namespace)) && !this.understands(namespace))
    );
  }

  private add(object: ObjectNode | undefined, member: MemberNode | undefined, value: ValueNode): void {
    const target = member ?? contentOf(object);
    if (target) target.values.push(value);
    else object?.members.push({ form: 'content', name: '', offset: value.offset, values: [value] });
  }
}

/** The object's last member, if that is content to which more children can be added. */
function contentOf(object: ObjectNode | undefined): MemberNode | undefined {
  const last = object?.members.at(-1);
  return last?.form === 'content' ? last : undefined;
}

function isDeclaration(attribute: string): boolean {
  return /^xmlns(:|$)/i.test(attribute);
}

function namespacesIn(list: string, prefixes: Prefixes): string[] {
  return (list.match(/\S+/g) ?? []).map((prefix) => prefixes.namespaceOf(prefix));
}

function memberNamed(
  form: MemberNode['form'],
  written: string,
  offset: number,
  prefixes: Prefixes,
  values: ValueNode[],
): MemberNode {
  const dot = written.lastIndexOf('.');
  const owner = dot < 0 ? undefined : prefixes.typeName(written.slice(0, dot));
  return { form, owner, name: written.slice(dot + 1), offset, values };
}
