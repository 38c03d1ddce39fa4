import { InputError, quote } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  instanceOf,
  nullable,
  property,
  string,
  type ValueType,
} from '../properties/index.js';
import { lookUpName, type Names, visibleNames } from '../properties/names.js';
import { addListener, eventName } from '../properties/routed-events.js';
import { attach, detach } from '../properties/scene-clock.js';

/** Where a trigger's actions run. */
export interface ActionContext {
  /** The element that has the trigger, the style or the template. It is the default target. */
  readonly element: DependencyObject;
  /** The names of a template or style. By default, the names that the element sees are used. */
  readonly names?: Names;
  /**
   * The precedence of a property trigger's animations, from 1 up. They override lower layers, and replace only
   * animations in the same layer.
   */
  readonly layer?: number;
}

/** Finds the object with that name, or throws an error at the line of `user`. */
export function findNamed(name: string, context: ActionContext, user: DependencyObject): DependencyObject {
  const { element, names } = context;
  const found = names ? names.get(name) : lookUpName(element, name);
  if (found) return found;
  throw new InputError(`this ${user.typeName} refers to ${quote(name)}, but nothing here has that name`, {
    location: user.location,
    wayOut: suggestName(name, names?.keys() ?? visibleNames(element)) ?? 'Give the object an x:Name.',
  });
}

/** Something that a trigger does. */
export abstract class TriggerAction extends declareClass(
  'TriggerAction',
  DependencyObject,
  {},
  { abstract: true },
) {
  abstract invoke(context: ActionContext): void;
}

export class TriggerActionCollection extends collectionOf(
  'TriggerActionCollection',
  instanceOf(TriggerAction),
  'nothing',
) {}

/** The base of event triggers, and of the property triggers in styles and templates. */
export abstract class TriggerBase extends declareClass(
  'TriggerBase',
  DependencyObject,
  {
    enterActions: collectionProperty(TriggerActionCollection),
    exitActions: collectionProperty(TriggerActionCollection),
  },
  { abstract: true, affects: 'nothing' },
) {}

const routedEvent: ValueType<string, string> = {
  typeName: 'RoutedEvent',
  from: (input) => string.from(input),
  fromMarkup(text, context) {
    // The XAML reader accepts WPF's events, and throws if the class has no member of that name.
    if (text.includes('.')) context.resolveProperty(text.trim());
    return text;
  },
};

/** Runs its actions when a routed event reaches its element. */
export class EventTrigger extends declareClass(
  'EventTrigger',
  TriggerBase,
  {
    /** The event's name, such as Loaded or Button.Click. */
    routedEvent: property(nullable(routedEvent), null),
    /** The name of the element whose event is handled. The default is the element that has the trigger. */
    sourceName: property(nullable(string), null),
    actions: collectionProperty(TriggerActionCollection),
  },
  { content: 'actions', positional: ['routedEvent', 'actions'], affects: 'nothing' },
) {
  /**
   * @internal Starts listening for an element when the scene's clock starts, which is when Loaded is raised. Returns a
   * function that stops listening.
   */
  listenFor(context: ActionContext): () => void {
    let stop: (() => void) | undefined;
    const start = (): void => {
      stop = this.listenNow(context);
    };
    attach(context.element, start);
    return () => {
      detach(context.element, start);
      stop?.();
    };
  }

  /** @internal Like `listenFor`, for when the clock has started already. */
  listenNow(context: ActionContext): () => void {
    const { routedEvent, sourceName, location } = this;
    if (routedEvent === null) {
      throw new InputError('this EventTrigger has no RoutedEvent', {
        location,
        wayOut: 'Add one, such as RoutedEvent="FrameworkElement.Loaded".',
      });
    }
    const fire = (): void => {
      for (const action of this.actions.items) action.invoke(context);
    };
    const source = sourceName ? findNamed(sourceName, context, this) : context.element;
    if (eventName(routedEvent) === 'Loaded') fire();
    return addListener(source, routedEvent, fire);
  }
}

/** An element's own triggers. Unlike a style's, they can only be event triggers. */
export class TriggerCollection extends collectionOf(
  'TriggerCollection',
  instanceOf(EventTrigger),
  'nothing',
) {
  // The field has no initialiser, because the base constructor adds items before an initialiser would run.
  declare private stops?: Map<EventTrigger, () => void>;

  protected override splice(index: number, removed: number, added: readonly EventTrigger[]): void {
    const stops = (this.stops ??= new Map<EventTrigger, () => void>());
    for (const trigger of this.items.slice(index, index + removed)) {
      stops.get(trigger)?.();
      stops.delete(trigger);
    }
    super.splice(index, removed, added);
    for (const trigger of added) {
      const start = (): void => {
        const element = this.holder;
        if (element instanceof DependencyObject) stops.set(trigger, trigger.listenNow({ element }));
      };
      stops.set(trigger, () => detach(this, start));
      attach(this, start);
    }
  }
}
