// Joins XAML to the application's code. Only the caller supplies code: a file can choose among the classes that the
// module exports, and among their methods as handlers, but can never name a module.
import { InputError, withArticle } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { addedMemberKey, applicationClasses } from '../properties/application-members.js';
import { isCode } from '../properties/binding/data.js';
import { buildingTree } from '../properties/changeable.js';
import { Dispatcher } from '../properties/dispatcher.js';
import { anything, DependencyObject } from '../properties/index.js';
import { componentBuilders, typeHolders } from '../properties/markup.js';
import { setNameScope } from '../properties/names.js';
import { setApplicationResources } from '../properties/resources.js';
import { Visual3D } from '../scene/index.js';
import { type Builder, NameScope, type Scope } from './builder/builder.js';
import { NodeContext } from './builder/node-context.js';
import { Component } from './component.js';
import type { LoadedDocument } from './linked-files.js';
import { isSubclass, nameOf, type TypeTable, type XamlType } from './types/xaml-type.js';

/** The classes and objects that a module exports, by name. A plain function is left out, so XAML can never call it. */
export function typesIn(code: TypeTable): Map<string, XamlType> {
  const types = new Map<string, XamlType>();
  for (const [name, value] of Object.entries(code)) {
    if (typeof value !== 'function' ? typeof value !== 'object' || !value : isCode(value)) continue;
    const type = value as XamlType;
    types.set(name === 'default' ? (type.name ?? name) : name, type);
    applicationClasses.add(type);
  }
  return types;
}

/** Methods that this library calls on its objects. They are not in its declarations, so TypeScript sees no clash. */
const INTERNAL_METHODS = ['assign', 'cell', 'held', 'hold', 'holders', 'release', 'touch'];

/** Throws if an application's class has a member that this library would misread, or would never call. */
function checkMembers(name: string, type: XamlType): void {
  const prototype = type.prototype as object;
  const clash = INTERNAL_METHODS.find((key) => Object.hasOwn(prototype, key));
  if (clash)
    throw new InputError(`${name}.${clash} replaces a member that this library uses`, {
      wayOut: 'Rename it.',
    });
  if ('onUpdateModel' in prototype && !isSubclass(type, Visual3D)) {
    throw new InputError(`${name} has an onUpdateModel, which is only called on a Visual3D`, {
      wayOut: 'Derive the class from UIElement3D or ModelVisual3D.',
    });
  }
}

/** The class name in a document's x:Class, without its namespace. */
function classNameOf({ root }: LoadedDocument): string | undefined {
  return root.className?.text.trim().split('.').at(-1);
}

/** The places where a class's own XAML may be, relative to the main file. */
function xamlUrisFor(name: string, type: XamlType, { typeNames }: LoadedDocument): string[] {
  if ('xaml' in type && typeof type.xaml === 'string') return [type.xaml];
  // Only a class that calls initializeComponent has XAML, and a page should not request files for the others.
  if (typeof type !== 'function' || !Function.prototype.toString.call(type).includes('initializeComponent'))
    return [];
  // Visual Studio names a namespace after its folder, so Demo.Controls suggests the folder Controls.
  const folders = typeNames
    .filter((used) => used.name === name)
    .map(({ namespace }) => namespace.split('.').slice(1).join('/'))
    .filter(Boolean);
  return [
    `${name}.xaml`,
    ...folders.flatMap((folder) => [`${folder}/${name}.xaml`, `/${folder}/${name}.xaml`]),
  ];
}

/** The application's classes that have their own XAML, and the dispatcher on which their code runs. */
export class CodeBehind {
  readonly dispatcher = new Dispatcher();
  private readonly documents = new Map<XamlType, LoadedDocument>();
  private readonly initialized = new WeakSet<object>();
  private isLoading = true;

  constructor(
    private readonly types: ReadonlyMap<string, XamlType>,
    private readonly builder: Builder,
  ) {}

  /** Whether a type is the application's. */
  exports(type: XamlType): boolean {
    return applicationClasses.has(type);
  }

  /** The key of the field or setter that an application's class adds to one of this library's classes. */
  memberKey(object: DependencyObject, name: string): string | undefined {
    return addedMemberKey(object, name);
  }

  /** Reads the XAML of every class ahead, because `initializeComponent` cannot wait for a file. */
  async openComponents(main: LoadedDocument): Promise<void> {
    const { files } = this.builder;
    for (const [name, type] of this.types) {
      if (isSubclass(type, DependencyObject) && !typeHolders.has(type)) checkMembers(name, type);
      const users = [...files.documents.values()];
      const uris = new Set(users.flatMap((user) => xamlUrisFor(name, type, user)));
      const file =
        name === classNameOf(main) ? main.source.file : await files.findFirst(uris, main.source.file);
      if (file !== undefined) this.documents.set(type, await files.open(file));
    }
    // Models are read ahead, because a constructor may use them straight after initializeComponent.
    for (const { modelSources, source } of this.documents.values())
      for (const uri of modelSources) files.loadModel(uri, source.file, () => undefined);
    await files.settled();
  }

  /** Makes this scene's XAML and dispatcher those that the application's code uses from now on. */
  enter(): void {
    this.dispatcher.makeCurrent();
    for (const [type, document] of this.documents)
      componentBuilders.set(type, (instance) => this.build(instance as DependencyObject, document));
  }

  /** Creates the class that the main file's x:Class names. Returns undefined if there is none. */
  createRoot(scope: Scope): DependencyObject | undefined {
    const { document } = scope;
    const [name, written] = [classNameOf(document), document.root.className];
    if (name === undefined || !written) return undefined;
    const type = this.types.get(name);
    if (!type) {
      new NodeContext(scope, written.offset).reportMissing(`the code exports no class ${name}`, () =>
        [`Write "export class ${name}" in it.`, suggestName(name, this.types.keys())].join(' ').trim(),
      );
      return undefined;
    }
    this.checkBase(type, document);
    const root = new (type as new () => DependencyObject)();
    // This does nothing if the constructor has called it.
    root.initializeComponent();
    return root;
  }

  /**
   * Builds each template once, to find its errors. The throwaway copies get a dispatcher of their own, so that timers
   * which their constructors start never tick.
   */
  runChecks(check: () => void): void {
    new Dispatcher().invoke(check);
    this.enter();
  }

  /** Resolves once the files and asynchronous handlers that the code has started are done. */
  async settled(): Promise<void> {
    do await Promise.all([this.dispatcher.settled(), this.builder.files.settled()]);
    while (this.dispatcher.isBusy);
    this.isLoading = false;
  }

  private checkBase(type: XamlType, { root, source, ignoresCase }: LoadedDocument): void {
    const base: XamlType = this.builder.types.find(root.type, ignoresCase) ?? DependencyObject;
    const implemented = base.standsIn ? (Object.getPrototypeOf(base) as XamlType) : base;
    if (isSubclass(type, implemented)) return;
    const isOtherCopy = type.typeName !== undefined && !isSubclass(type, DependencyObject);
    throw source.error(
      root.offset,
      `the root is ${withArticle(nameOf(base))}, but the class ${type.name ?? ''} is not`,
      isOtherCopy
        ? 'The code imports another copy of viewport3d. Make both use one copy.'
        : `Write "class ${type.name ?? ''} extends ${nameOf(implemented)}".`,
    );
  }

  private build(instance: DependencyObject, document: LoadedDocument): void {
    if (this.initialized.has(instance)) return;
    this.initialized.add(instance);
    this.checkBase(instance.constructor, document);
    const { builder } = this;
    const component = new Component(instance);
    const nameScope = new NameScope(undefined, component);
    const scope = { builder, document, nameScope, prefixes: document.root.prefixes, component };
    setNameScope(instance, nameScope.names);
    buildingTree(() => builder.buildValue(document.root, anything, scope));
    setApplicationResources(instance, builder.application);
    nameScope.finish();
    if (!this.isLoading && builder.files.isBusy) this.dispatcher.waitFor(builder.files.settled());
  }
}
