import { InputError, quote } from '../../diagnostics/input-error.js';
import { dataContextProperty } from '../../properties/binding/data-context.js';
import { Watcher } from '../../properties/binding/watcher.js';
import type { Changeable } from '../../properties/changeable.js';
import {
  collectionProperty,
  declareClass,
  type DependencyObject,
  property,
  ResourceDictionary,
} from '../../properties/index.js';
import { setWarning } from '../../properties/warnings.js';
import { Model3D } from '../../scene/models.js';
import { ModelVisual3D, Visual3D } from '../../scene/visuals.js';
import { type DataTemplate, implicitTemplate, optionalDataTemplate } from '../styles/data-template.js';
import { type Generated, itemsSource, reconcile, watchItems } from '../styles/item-lists.js';

const NO_TEMPLATE = {
  reason: 'this ItemsVisual3D has items but no ItemTemplate',
  wayOut: 'Give it a DataTemplate that holds a visual or a model.',
};

interface ItemVisual extends Generated {
  readonly visual: Visual3D | null;
}

/**
 * One visual for each item of a list, made from a template whose DataContext is the item.
 *
 * @example
 * new ItemsVisual3D({ itemsSource: planets, itemTemplate: (planet) => new GeometryModel3D(meshOf(planet), paint) });
 */
export class ItemsVisual3D extends declareClass(
  'ItemsVisual3D',
  Visual3D,
  {
    itemsSource: property(itemsSource, null, { link: 'none' }),
    /** The template's root must be a Visual3D or a Model3D. */
    itemTemplate: property(optionalDataTemplate, null, { link: 'none' }),
    resources: collectionProperty(ResourceDictionary),
    dataContext: dataContextProperty,
  },
  { content: 'itemTemplate', positional: ['itemsSource', 'itemTemplate'], affects: 'nothing' },
) {
  // The field has no initialiser because the base constructor calls `held` before an initialiser would run.
  declare private visuals?: readonly Visual3D[];
  private made: readonly ItemVisual[] = [];
  private madeWith: DataTemplate | null = null;
  protected readonly watcher = new Watcher((watcher) => this.update(watcher)).start();

  /** The generated visuals, in the order of their items. */
  override get visual3DChildren(): readonly Visual3D[] {
    return this.visuals ?? [];
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    yield* this.visual3DChildren;
  }

  private update(watcher: Watcher): void {
    const { properties } = ItemsVisual3D;
    const items = watchItems(watcher.value(this, properties.itemsSource), watcher);
    const template = watcher.value(this, properties.itemTemplate);
    // Implicit templates come from the ancestors' resources, so they depend on this visual's place in the tree.
    if (!template) watcher.context(this);
    const isReusable = (made: ItemVisual): boolean => template === this.madeWith && made.visual !== null;
    const stale = this.made.filter((made) => !isReusable(made));
    this.made = reconcile(this.made.filter(isReusable), items, (item) => this.make(item, template));
    this.madeWith = template;
    for (const made of stale) made.dispose();
    const isBare = !template && this.made.some(({ visual }) => !visual);
    setWarning(this, properties.itemTemplate, isBare ? NO_TEMPLATE : undefined);

    const visuals = this.made.flatMap(({ visual }) => visual ?? []);
    const before = this.visual3DChildren;
    if (visuals.length === before.length && visuals.every((visual, i) => visual === before[i])) return;
    this.visuals = visuals;
    this.touch('structure');
  }

  private make(item: unknown, given: DataTemplate | null): ItemVisual {
    const template = given ?? implicitTemplate(this, item);
    const expansion = template?.expand(this, item);
    const visual = expansion?.root ? visualOf(expansion.root, template) : null;
    this.hold(visual, 'owns');
    return {
      item,
      visual,
      dispose: () => {
        expansion?.dispose();
        this.release(visual, 'owns');
      },
    };
  }
}

function visualOf(root: DependencyObject, template: DataTemplate | null): Visual3D {
  if (root instanceof Visual3D) return root;
  if (root instanceof Model3D) return new ModelVisual3D(root);
  throw new InputError(`the template of an ItemsVisual3D makes ${quote(root)}`, {
    location: template?.location,
    wayOut: 'Make its root a Visual3D, such as a ModelVisual3D, or a Model3D.',
  });
}
