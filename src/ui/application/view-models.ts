// The equivalents of .NET's INotifyPropertyChanged, ObservableCollection and ICommand.
import { batch } from '../../properties/binding/watcher.js';
import { Collection } from '../../properties/collection.js';
import { EventSource } from '../../properties/event-source.js';

/** The arguments of `propertyChanged`. An empty or absent name means that every property may have changed. */
export interface PropertyChangedEventArgs {
  readonly propertyName?: string | null;
}

/** Bindings listen to any object with this event. A window can implement it too. */
export interface INotifyPropertyChanged {
  readonly propertyChanged: EventSource<PropertyChangedEventArgs>;
}

/**
 * A base for view models.
 * @example
 * class Ball extends ObservableObject {
 *   set radius(value) {
 *     this._radius = value;
 *     this.raisePropertyChanged('radius');
 *   }
 * }
 */
export class ObservableObject implements INotifyPropertyChanged {
  readonly propertyChanged = new EventSource<PropertyChangedEventArgs>();

  /** Tells bindings and handlers that a property has changed. The name may start with a capital, as in C#. */
  raisePropertyChanged(propertyName?: string | null): void {
    this.propertyChanged.raise(this, { propertyName });
  }
}

/** The arguments of `collectionChanged`. */
export interface CollectionChangedEventArgs<Item = unknown> {
  readonly action: 'Add' | 'Remove' | 'Replace' | 'Move' | 'Reset';
  readonly newItems: readonly Item[];
  readonly oldItems: readonly Item[];
  /** The index of the first new item, or -1 if there is none. */
  readonly newStartingIndex: number;
  /** The index that the first old item had, or -1 if there is none. */
  readonly oldStartingIndex: number;
}

/** A list of any items. Bindings and item lists follow its changes. */
export class ObservableCollection<Item = unknown> extends Collection<Item> {
  static override readonly typeName: string = 'ObservableCollection';
  static override readonly affects = 'nothing';

  readonly collectionChanged = new EventSource<CollectionChangedEventArgs<Item>>();
  /** Set while `move` or `clear` makes a change, which is then reported as one action. */
  private compoundAction: 'Move' | 'Reset' | undefined = undefined;

  constructor(items: Iterable<Item> = []) {
    super();
    for (const item of items) this.add(item);
  }

  /** Moves the item at one index to another. */
  move(oldIndex: number, newIndex: number): void {
    const items = [this.get(oldIndex)];
    this.checkIndex(newIndex);
    const moved = {
      newItems: items,
      oldItems: items,
      newStartingIndex: newIndex,
      oldStartingIndex: oldIndex,
    };
    this.asOneAction({ action: 'Move', ...moved }, () => {
      this.removeAt(oldIndex);
      this.insert(newIndex, items[0]);
    });
  }

  override clear(): void {
    const none = { newItems: [], oldItems: [], newStartingIndex: -1, oldStartingIndex: -1 };
    this.asOneAction({ action: 'Reset', ...none }, () => super.clear());
  }

  /** @internal The items are data, so the list is not their parent. */
  override held(): [] {
    return [];
  }

  /** @internal */
  protected override hold(): void {
    // See `held`.
  }

  protected override splice(index: number, removed: number, added: readonly Item[]): void {
    const oldItems = this.items.slice(index, index + removed);
    super.splice(index, removed, added);
    if (this.compoundAction) return;
    this.collectionChanged.raise(this, {
      action: removed === 0 ? 'Add' : added.length === 0 ? 'Remove' : 'Replace',
      newItems: added,
      oldItems,
      newStartingIndex: added.length > 0 ? index : -1,
      oldStartingIndex: removed > 0 ? index : -1,
    });
  }

  private asOneAction(
    args: CollectionChangedEventArgs<Item> & { action: 'Move' | 'Reset' },
    change: () => void,
  ): void {
    batch(() => {
      this.compoundAction = args.action;
      try {
        change();
      } finally {
        this.compoundAction = undefined;
      }
      this.collectionChanged.raise(this, args);
    });
  }
}

/** What the Command of a button or menu item runs. */
export interface ICommand {
  execute(parameter: never): unknown;
  /** The button is disabled while this returns false. */
  canExecute(parameter: never): boolean;
  readonly canExecuteChanged?: EventSource;
}

/**
 * A command made from functions. Many applications call this class RelayCommand.
 * @example const clear = new DelegateCommand(() => planets.splice(0), () => planets.length > 0);
 */
export class DelegateCommand<Parameter = unknown> implements ICommand {
  readonly canExecuteChanged = new EventSource();

  constructor(
    readonly execute: (parameter: Parameter) => unknown,
    readonly canExecute: (parameter: Parameter) => boolean = () => true,
  ) {}

  /** Makes the buttons with this command call `canExecute` again. */
  raiseCanExecuteChanged(): void {
    this.canExecuteChanged.raise(this, {});
  }
}
