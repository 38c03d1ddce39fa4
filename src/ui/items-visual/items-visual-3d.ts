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
import { type Generated, GeneratedList, itemsSource } from '../styles/item-lists.js';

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
  declare private visuals?: Visual3D[];
  private readonly made = new GeneratedList<ItemVisual>();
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
    const source = watcher.value(this, properties.itemsSource);
    const template = watcher.value(this, properties.itemTemplate);
    // Implicit templates come from the ancestors' resources, so they depend on this visual's place in the tree.
    if (!template) watcher.context(this);
    const [{ made }, visuals] = [this, (this.visuals ??= [])];
    // An item that got no visual is tried again, because its template may have arrived.
    const isRemade = template !== this.madeWith || visuals.length !== made.all.length;
    if (isRemade) made.discard(({ visual }) => template !== this.madeWith || !visual);
    this.madeWith = template;
    let first = 0;
    try {
      first = made.update(source, watcher, (item) => this.make(item, template));
    } finally {
      this.showFrom(visuals, isRemade ? 0 : first);
    }
    const isBare = !template && visuals.length < made.all.length;
    setWarning(this, properties.itemTemplate, isBare ? NO_TEMPLATE : undefined);
  }

  /** Brings the visuals up to date from the index `first` on. */
  private showFrom(visuals: Visual3D[], first: number): void {
    const before = visuals.splice(first);
    for (const { visual } of this.made.all.slice(first)) if (visual) visuals.push(visual);
    if (visuals.length !== first + before.length || before.some((visual, i) => visual !== visuals[first + i]))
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
