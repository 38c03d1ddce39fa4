// Writes the TypeScript class that a XAML file's x:Class needs: a typed field for each name, and a method for each handler.
import { InputError } from '../diagnostics/input-error.js';
import type { Limits } from '../diagnostics/limits.js';
import { DependencyObject } from '../properties/index.js';
import { templateContent } from '../properties/markup.js';
import { fieldNameFor } from './component.js';
import { findDependencies } from './syntax/dependencies.js';
import { HELIX, OWN, type TypeName, WPF } from './syntax/namespaces.js';
import { isText, type ObjectNode, valueOf, type XamlDocument } from './syntax/nodes.js';
import { parseDocument } from './syntax/parse-document.js';
import { TypeFinder } from './types/type-finder.js';
import { wpfClasses } from './types/wpf-catalog.js';
import { isSubclass, nameOf, ownPropertyOf, type XamlType } from './types/xaml-type.js';

const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;
/** The events of Helix and of applications are not in WPF's catalogue, but their names end as WPF's do. */
const EVENT_ENDING = /(Changed|Loaded|Clicked|ByRectangle)$/;

/** The type of each event's arguments. The first pattern that matches the event's name counts. */
const ARGUMENT_TYPES: readonly (readonly [RegExp, string])[] = [
  [/Mouse.*(Down|Up|DoubleClick)$/, 'MouseButtonEventArgs'],
  [/MouseWheel$/, 'MouseWheelEventArgs'],
  [/(Mouse|Touch)(Move|Enter|Leave|Down|Up)$/, 'PointerEventArgs'],
  [/Key(Down|Up)$/, 'KeyEventArgs'],
  [/^ValueChanged$/, 'ValueChangedEventArgs'],
  [/^SelectionChanged$/, 'SelectionChangedEventArgs'],
  [/^SizeChanged$/, 'SizeChangedEventArgs'],
  [/TextInput$/, 'TextInputEventArgs'],
  [/^Drag(Started|Delta)$/, 'DragEventArgs'],
];

/** What a file asks of its code-behind. */
class Requirements {
  /** The type of each field, and the name that XAML writes if that is another. */
  readonly fields = new Map<string, { type: string; written?: string }>();
  /** The types of each handler's sender and arguments. A handler that several elements share may have several. */
  readonly handlers = new Map<string, { senders: Set<string>; args: Set<string> }>();
  private readonly events = new Set(
    [...wpfClasses().values()].flatMap(({ members }) => members.filter((name) => name.startsWith('!'))),
  );

  constructor(
    private readonly document: XamlDocument,
    private readonly types: TypeFinder,
  ) {
    this.visit(document.root, false);
  }

  /** The nearest class that the package exports, for an element's type. */
  exportedType(name: TypeName): XamlType {
    const isExported = (type: XamlType): boolean =>
      !type.standsIn &&
      [WPF, HELIX, OWN].some(
        (namespace) => this.types.find({ namespace, name: nameOf(type), written: '' }, false) === type,
      );
    let type = this.types.find(name, this.document.ignoresCase);
    while (type && isSubclass(type, DependencyObject) && !isExported(type))
      type = Object.getPrototypeOf(type) as XamlType;
    return type?.prototype && isExported(type) ? type : DependencyObject;
  }

  private visit(node: ObjectNode, isInTemplate: boolean): void {
    const type = this.exportedType(node.type);
    const typeName = nameOf(type);
    if (node.name && !isInTemplate && !this.fields.has(node.name.text))
      this.fields.set(node.name.text, {
        type: typeName,
        written: typeName === node.type.name ? undefined : node.type.written,
      });
    if (typeName === 'EventSetter') {
      const [event, handler] = [valueOf(node, 'Event'), valueOf(node, 'Handler')];
      if (event && handler && isText(event) && isText(handler))
        this.addHandler(handler.text, event.text, 'DependencyObject');
    }
    const isTemplate = Object.values(type.properties ?? {}).some(
      (property) => property.type === templateContent,
    );
    for (const { form, name, values } of node.members) {
      const isEvent = form === 'attribute' && (this.events.has(`!${name}`) || EVENT_ENDING.test(name));
      for (const value of values) {
        if (!isText(value)) this.visit(value, isInTemplate || isTemplate);
        else if (isEvent && !ownPropertyOf(type, name, false)) this.addHandler(value.text, name, typeName);
      }
    }
  }

  private addHandler(written: string, event: string, sender: string): void {
    const name = written.trim();
    if (!IDENTIFIER.test(name) || /^(true|false)$/i.test(name)) return;
    const handler = this.handlers.get(name) ?? { senders: new Set(), args: new Set() };
    handler.senders.add(sender);
    handler.args.add(ARGUMENT_TYPES.find(([pattern]) => pattern.test(event))?.[1] ?? 'RoutedEventArgs');
    this.handlers.set(name, handler);
  }
}

/** The text of a TypeScript module with the class that a file's x:Class names. */
export async function writeSkeleton(text: string, file: string, limits: Limits): Promise<string> {
  // An empty table of the application's types makes the finder load every built-in table.
  const types = new TypeFinder({}, new Map());
  const document = parseDocument(file, text, limits, types.understands);
  const { root, source } = document;
  const dependencies = findDependencies(root);
  const { typeNames } = dependencies;
  await types.prepare(dependencies, document.ignoresCase);
  const className = root.className?.text.trim().split('.').at(-1);
  if (className === undefined || !IDENTIFIER.test(className)) {
    throw new InputError(
      className === undefined ? 'the root element has no x:Class' : 'this x:Class is not the name of a class',
      {
        location: source.locate(root.className?.offset ?? root.offset),
        wayOut: 'Give the root one such as x:Class="Demo.MainWindow".',
      },
    );
  }

  const requirements = new Requirements(document, types);
  const { fields, handlers } = requirements;
  const base = requirements.exportedType(root.type);
  const blank = new (base as new () => object)();
  const isTaken = (name: string): boolean => name in blank || handlers.has(name);
  const usedTypes = new Set([
    ...Array.from(fields.values(), ({ type }) => type),
    ...[...handlers.values()].flatMap(({ senders, args }) => [...senders, ...args]),
  ]);
  // A class may have the name of one of the package's, as an application's own Window does.
  const local = (type: string): string => (type === className ? `Wpf${type}` : type);
  const imported = (type: string): string => (type === className ? `${type} as ${local(type)}` : type);
  const imports = [
    imported(nameOf(base)),
    ...[...usedTypes]
      .filter((type) => type !== nameOf(base))
      .sort()
      .map((type) => `type ${imported(type)}`),
  ];
  const ownTypes = new Set(
    typeNames.filter(({ namespace }) => !types.understands(namespace)).map(({ written }) => written),
  );
  const union = (names: Set<string>): string => Array.from(names, local).join(' | ');

  return [
    `import { ${imports.join(', ')} } from 'viewport3d';`,
    '',
    ...(ownTypes.size > 0
      ? [`// The XAML also needs this module to export: ${[...ownTypes].join(', ')}.`, '']
      : []),
    `export class ${className} extends ${local(nameOf(base))} {`,
    ...Array.from(
      fields,
      ([name, { type, written }]) =>
        `  declare ${fieldNameFor(name, isTaken)}: ${local(type)};${written ? ` // ${written}` : ''}`,
    ),
    ...(fields.size > 0 ? [''] : []),
    '  constructor() {',
    '    super();',
    '    this.initializeComponent();',
    '  }',
    ...[...handlers].flatMap(([name, { senders, args }]) => [
      '',
      `  ${name}(sender: ${union(senders)}, e: ${union(args)}): void {}`,
    ]),
    '}',
    '',
  ].join('\n');
}
