import { InputError } from '../../diagnostics/input-error.js';
import { Binding } from '../../properties/binding/binding.js';
import { dataContextProperty } from '../../properties/binding/data-context.js';
import type { Watcher } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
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
import { type Generated, GeneratedList, itemsSource } from '../styles/item-lists.js';
import { type Expansion, ItemsPanelTemplate } from '../styles/templates.js';
import { ContentPresenter } from './content-presenter.js';
import { borderPart, watchEffect, part, partsOf, type Tracker, type Values } from './look.js';

/**
 * The Items of an ItemsControl. The collection does not own its elements, because each may become the content of a
 * container.
 */
export class ItemCollection extends collectionOf('ItemCollection', anything, 'layout') {
  protected override hold(value: unknown, link: Link): void {
    super.hold(value, link === 'owns' ? 'shows' : link);
  }
}

export interface Entry extends Generated {
  /** The element that shows the item: either the item itself or a container created for it. */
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
    /** The path of the member of each item to show when there is no template. */
    displayMemberPath: property(string, ''),
    itemStringFormat: property(nullable(string), null),
    /** Each container's AlternationIndex is its position modulo this number. */
    alternationCount: property(int32, 0),
    hasItems: property(boolean, false, { readOnly: true }),
  },
  {
    content: 'items',
    affects: 'layout',
    attached: { alternationIndex: property(int32, 0, { readOnly: true }) },
  },
) {
  // The field has no initialiser because the base constructor calls `held` before an initialiser would run.
  declare private generated?: GeneratedList<Entry>;
  private isRead = false;
  private settings: readonly unknown[] = [];
  private alternatedBy = 0;
  private readonly generator = watchEffect(this, (tracked, watcher) => this.generate(tracked, watcher));

  /** The container of each item. */
  get containers(): readonly UIElement[] {
    return this.entries.map(({ container }) => container);
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    for (const { item, container } of this.entries) if (container !== item) yield container;
  }

  /** Generates the containers. The XAML reader calls this once all the items have been added. */
  endInit(): void {
    if (this.isRead) return;
    this.isRead = true;
    this.generator.start();
  }

  /** Creates the panel that ItemsPresenter uses when there is no ItemsPanel. */
  createDefaultPanel(): Panel {
    return new StackPanel();
  }

  protected get entries(): readonly Entry[] {
    return this.generated?.all ?? [];
  }

  protected override prepare(): void {
    super.prepare();
    this.endInit();
  }

  protected override createDefaultLook(): UIElement | null {
    return borderPart(this, part(this, new ItemsPresenter()), (state) => ({ padding: state.padding }));
  }

  protected override onApplyTemplate(): void {
    const host = partsOf(this).find((each) => each instanceof Panel && each.isItemsHost);
    if (host instanceof Panel) host.hostedChildren = () => this.containers;
  }

  /** Returns the container for an item, which may be the item itself. */
  protected containerFor(item: unknown): UIElement {
    return item instanceof UIElement ? item : new ContentPresenter();
  }

  /** The name of the container's property that shows the item. */
  protected get shownAs(): 'content' | 'header' {
    return 'content';
  }

  /** Called after the items have changed. The entries before the index `first` are as they were. */
  protected onEntries?(first: number): void;

  /** The property values that make a container show an item as its content or header. */
  protected itemValues(item: unknown, name: string): Values {
    const { displayMemberPath: path, itemTemplate } = this;
    return {
      [name]: path && !itemTemplate ? new Binding({ source: item, path }) : item,
      [`${name}Template`]: itemTemplate,
      [`${name}StringFormat`]: this.itemStringFormat,
    };
  }

  private generate(tracked: Tracker, watcher: Watcher): void {
    if (this.location && !this.isRead) return;
    const state = tracked(this);
    const generated = (this.generated ??= new GeneratedList());
    const settings = [
      state.itemTemplate,
      state.itemContainerStyle,
      state.displayMemberPath,
      state.itemStringFormat,
    ];
    if (settings.some((setting, i) => setting !== this.settings[i])) generated.discard();
    this.settings = settings;
    const first = generated.update(state.itemsSource ?? state.items, watcher, (item) =>
      this.createEntry(item),
    );
    const { entries } = this;
    this.cell(ItemsControl.properties.hasItems).set(ValueLayer.defaultStyle, entries.length > 0);
    const { alternationCount: count } = state;
    for (let i = count === this.alternatedBy ? first : 0; count > 0 && i < entries.length; i++)
      entries[i].container
        .cell(ItemsControl.alternationIndexProperty)
        .set(ValueLayer.defaultStyle, i % count);
    this.alternatedBy = count;
    this.touch('layout');
    this.onEntries?.(first);
  }

  private createEntry(item: unknown): Entry {
    const container = this.containerFor(item);
    const isMade = container !== item;
    const values: Record<string, unknown> = isMade ? { ...this.itemValues(item ?? null, this.shownAs) } : {};
    if (this.itemContainerStyle && container instanceof FrameworkElement)
      values.style = this.itemContainerStyle;
    if (isMade && !(item instanceof UIElement))
      container.cell(dataContextProperty).set(ValueLayer.defaultStyle, item ?? null);
    // An element from ItemsSource is not in Items, so this control must track its changes directly.
    const link = isMade ? 'owns' : 'shows';
    if (!isMade && !this.canShow(container)) {
      throw new InputError(`this ${container.typeName} is already shown elsewhere, so it cannot be an item`, {
        location: this.location,
        wayOut: 'Give the list data, and an ItemTemplate.',
      });
    }
    this.hold(container, link);
    const undos = Object.entries(values).map(([name, value]) =>
      applyValue(container, container.propertyNamed(name), ValueLayer.defaultStyle, value),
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
    // A lenient reader leaves a bare FrameworkElement in the place of an application's own panel.
    const panel =
      expansion && expansion.root?.constructor !== FrameworkElement
        ? expansion.root
        : part(this, control.createDefaultPanel());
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
