import { InputError } from '../../diagnostics/input-error.js';
import { Binding } from '../../properties/binding/binding.js';
import { dataContextProperty } from '../../properties/binding/data-context.js';
import type { Watcher } from '../../properties/binding/watcher.js';
import { Layer } from '../../properties/cell.js';
import type { Changeable, Link } from '../../properties/changeable.js';
import {
  anything,
  boolean,
  collectionOf,
  collectionProperty,
  declareClass,
  type DependencyObject,
  instanceOf,
  int32,
  nullable,
  property,
  ResourceDictionary,
  string,
} from '../../properties/index.js';
import { applyValue, templatedParentOf } from '../../properties/markup.js';
import { Control } from '../core/control.js';
import { Decorator } from '../core/decorator.js';
import { FrameworkElement } from '../core/framework-element.js';
import { Panel } from '../core/panel.js';
import { optionalStyle } from '../core/styling.js';
import { UIElement } from '../core/ui-element.js';
import { StackPanel } from '../panels/stack-panel.js';
import { optionalDataTemplate } from '../styles/data-template.js';
import { type Generated, itemsSource, reconcile, watchItems } from '../styles/item-lists.js';
import { type Expansion, ItemsPanelTemplate } from '../styles/templates.js';
import { ContentPresenter } from './content-presenter.js';
import { frame, keepDoing, part, partsOf, type See, type Values } from './look.js';

/** An element among the items may move on into the container that is made for it. */
export class ItemCollection extends collectionOf('ItemCollection', anything, 'layout') {
  protected override hold(value: unknown, link: Link): void {
    super.hold(value, link === 'owns' ? 'shows' : link);
  }
}

export interface Entry extends Generated {
  /** The element that stands for the item: the item itself, or one made for it. */
  readonly container: UIElement;
}

/** Shows a list: its own items, or those of ItemsSource. */
export class ItemsControl extends declareClass(
  'ItemsControl',
  Control,
  {
    items: collectionProperty(ItemCollection),
    itemsSource: property(itemsSource, null, { link: 'none' }),
    itemTemplate: property(optionalDataTemplate, null, { link: 'none' }),
    itemsPanel: property(nullable(instanceOf(ItemsPanelTemplate)), null, { link: 'none' }),
    itemContainerStyle: property(optionalStyle, null, { link: 'none' }),
    /** Without a template, the part of each item to show. */
    displayMemberPath: property(string, ''),
    itemStringFormat: property(nullable(string), null),
    /** Each container's AlternationIndex counts up to this, and starts again. */
    alternationCount: property(int32, 0),
    hasItems: property(boolean, false, { readOnly: true }),
  },
  {
    content: 'items',
    affects: 'layout',
    attached: { alternationIndex: property(int32, 0, { readOnly: true }) },
  },
) {
  // Declared only, because the base constructor asks what is held before a field would be initialised.
  declare private generated?: readonly Entry[];
  private isRead = false;
  private settings: readonly unknown[] = [];
  private readonly generator = keepDoing(this, (see, watcher) => this.generate(see, watcher));

  /** The element that stands for each item. */
  get containers(): readonly UIElement[] {
    return this.entries.map(({ container }) => container);
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    for (const { item, container } of this.entries) if (container !== item) yield container;
  }

  /** For the XAML reader, whose items are taken all at once. */
  endInit(): void {
    if (this.isRead) return;
    this.isRead = true;
    this.generator.start();
  }

  /** For ItemsPresenter: the panel when there is no ItemsPanel. */
  createDefaultPanel(): Panel {
    return new StackPanel();
  }

  protected get entries(): readonly Entry[] {
    return this.generated ?? [];
  }

  protected override prepare(): void {
    super.prepare();
    this.endInit();
  }

  protected override createDefaultLook(): UIElement | null {
    return frame(this, part(this, new ItemsPresenter()), (state) => ({ padding: state.padding }));
  }

  protected override onApplyTemplate(): void {
    const host = partsOf(this).find((each) => each instanceof Panel && each.isItemsHost);
    if (host instanceof Panel) host.hostedChildren = () => this.containers;
  }

  /** The element to stand for an item, which may be the item itself. */
  protected containerFor(item: unknown): UIElement {
    return item instanceof UIElement ? item : new ContentPresenter();
  }

  /** The container's property that shows the item. */
  protected get shownAs(): 'content' | 'header' {
    return 'content';
  }

  /** Called after the items have changed. */
  protected onEntries?(): void;

  /** Gives `target` what it needs to show an item as its content or header. */
  protected itemValues(item: unknown, name: string): Values {
    const { displayMemberPath: path, itemTemplate } = this;
    return {
      [name]: path && !itemTemplate ? new Binding({ source: item, path }) : item,
      [`${name}Template`]: itemTemplate,
      [`${name}StringFormat`]: this.itemStringFormat,
    };
  }

  private generate(see: See, watcher: Watcher): void {
    if (this.location && !this.isRead) return;
    const state = see(this);
    const items = watchItems(state.itemsSource ?? state.items, watcher);
    const settings = [
      state.itemTemplate,
      state.itemContainerStyle,
      state.displayMemberPath,
      state.itemStringFormat,
    ];
    if (settings.some((setting, i) => setting !== this.settings[i])) {
      for (const entry of this.entries) entry.dispose();
      [this.generated, this.settings] = [[], settings];
    }
    this.generated = reconcile(this.entries, items, (item) => this.createEntry(item));
    this.cell(ItemsControl.properties.hasItems).set(Layer.defaultStyle, items.length > 0);
    const { alternationCount } = state;
    for (const [i, container] of alternationCount > 0 ? this.containers.entries() : [])
      container.cell(ItemsControl.alternationIndexProperty).set(Layer.defaultStyle, i % alternationCount);
    this.touch('layout');
    this.onEntries?.();
  }

  private createEntry(item: unknown): Entry {
    const container = this.containerFor(item);
    const isMade = container !== item;
    const values: Record<string, unknown> = isMade ? { ...this.itemValues(item ?? null, this.shownAs) } : {};
    if (this.itemContainerStyle && container instanceof FrameworkElement)
      values.style = this.itemContainerStyle;
    if (isMade && !(item instanceof UIElement))
      container.cell(dataContextProperty).set(Layer.defaultStyle, item ?? null);
    // An element from ItemsSource has no collection here to hold it.
    const link = isMade ? 'owns' : 'shows';
    if (!isMade && !this.canShow(container)) {
      throw new InputError(`this ${container.typeName} is already shown elsewhere, so it cannot be an item`, {
        location: this.location,
        wayOut: 'Give the list data, and an ItemTemplate.',
      });
    }
    this.hold(container, link);
    const undos = Object.entries(values).map(([name, value]) =>
      applyValue(container, container.propertyNamed(name), Layer.defaultStyle, value),
    );
    const dispose = (): void => {
      for (const undo of undos) undo();
      this.release(container, link);
    };
    return { item, container, dispose };
  }

  private canShow(element: DependencyObject): boolean {
    const { parent } = element;
    for (let node = this as DependencyObject | undefined; node; node = node.parent)
      if (node === element) return false;
    return !parent || parent === this || element.holder instanceof ResourceDictionary;
  }
}

/** The place in an items control's template where its panel goes. */
export class ItemsPresenter extends declareClass('ItemsPresenter', Decorator, {}) {
  private expanded: { template: ItemsPanelTemplate | null; expansion?: Expansion } | undefined = undefined;

  protected override prepare(): void {
    super.prepare();
    const control = templatedParentOf(this);
    if (!(control instanceof ItemsControl) || this.expanded?.template === control.itemsPanel) return;
    const template = control.itemsPanel;
    this.expanded?.expansion?.dispose();
    const expansion = template?.expand(this);
    const panel = expansion ? expansion.root : part(this, control.createDefaultPanel());
    if (!(panel instanceof Panel)) {
      throw new InputError('an ItemsPanelTemplate must hold a panel', {
        location: template?.location,
        wayOut: 'Give it one such as a StackPanel, WrapPanel or Canvas.',
      });
    }
    this.expanded = { template, expansion };
    panel.hostedChildren = () => control.containers;
    this.child = panel;
  }
}
