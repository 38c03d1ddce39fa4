import { InputError, withArticle } from '../../diagnostics/input-error.js';
import { batch } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import { cached } from '../../properties/changeable.js';
import {
  collectionProperty,
  declareClass,
  DependencyObject,
  nullable,
  property,
  type ValueType,
} from '../../properties/index.js';
import { typeReference } from '../../properties/markup.js';
import type { Names } from '../../properties/names.js';
import { ResourceDictionary } from '../../properties/resources.js';
import { selfAndDescendants } from '../../properties/tree.js';
import { type ClassOf, notA } from '../../properties/value-types.js';
import { setWarning } from '../../properties/warnings.js';
import { lendResources } from './lend-resources.js';
import { checkSetters, runTriggers, SharedTriggers } from './run-triggers.js';
import { AppliedSetters, EventSetter, SetterBaseCollection } from './setters.js';
import type { ObjectClass } from './deferred-text.js';

const baseStyle: ValueType<DependencyObject | null, DependencyObject | null> = nullable({
  typeName: 'Style',
  from(input: unknown): Style {
    if (input instanceof Style) return input;
    throw notA('Style', input);
  },
});

/** Whether a class stands in for one that the XAML reader does not know. */
function isUnknown(type: object | null): boolean {
  return type !== null && Reflect.get(type, 'standsIn') === 'unknown';
}

function suits(targetType: ClassOf<unknown> | null, element: unknown): boolean {
  return !targetType || element instanceof targetType;
}

/** Throws unless a style or a template with that TargetType suits the element. */
export function checkTarget(
  user: DependencyObject,
  targetType: ClassOf<unknown> | null,
  element: DependencyObject,
): void {
  if (!targetType || suits(targetType, element)) return;
  throw new InputError(
    `this ${user.typeName} is for ${targetType.typeName}, but ${withArticle(element.typeName)} uses it`,
    {
      location: user.location,
      wayOut: `Change its TargetType to ${element.typeName}, or to a class that both derive from.`,
    },
  );
}

const namedWithin = cached((trigger: DependencyObject) =>
  [...selfAndDescendants(trigger)].flatMap((node) =>
    node instanceof DependencyObject && node.name ? [[node.name, node] as const] : [],
  ),
);

/** The objects named within triggers, such as a BeginStoryboard that another trigger stops. */
export function namesInTriggers(triggers: readonly DependencyObject[]): Names {
  return new Map(triggers.flatMap(namedWithin));
}

/** Values and triggers that elements share. In a dictionary without a key, it applies to every element of its TargetType. */
export class Style extends declareClass(
  'Style',
  DependencyObject,
  {
    targetType: property(nullable(typeReference), null),
    basedOn: property(baseStyle, null, { link: 'none' }),
    setters: collectionProperty(SetterBaseCollection),
    triggers: collectionProperty(SharedTriggers),
    resources: collectionProperty(ResourceDictionary),
  },
  { content: 'setters', positional: ['targetType', 'setters'], affects: 'nothing' },
) {
  /** The resource key of a style that has no x:Key. */
  get implicitKey(): unknown {
    return this.targetType ?? undefined;
  }

  /** Checks the setters. The XAML reader calls this once the style is complete. */
  endInit(): void {
    checkSetters((this.targetType ?? undefined) as ObjectClass | undefined, this.setters, this.triggers);
  }

  /** Applies the style to an element. Returns a function that removes it. */
  applyTo(element: DependencyObject): () => void {
    // An unknown TargetType may be a base of the element's class, so its style is skipped and not refused.
    const styles = this.basedOnChain().filter(
      ({ targetType }) => !isUnknown(targetType) || isUnknown(element.constructor),
    );
    // A placeholder for an unknown class has none of that class's base classes, so TargetType cannot be checked.
    if (isUnknown(element.constructor) && !styles.every(({ targetType }) => suits(targetType, element))) {
      const reason = `the Style of ${withArticle(element.typeName)} is left out, as that type is unknown`;
      setWarning(element, Style, { reason });
      return () => setWarning(element, Style, undefined);
    }
    for (const style of styles) checkTarget(style, style.targetType, element);
    const triggers = styles.flatMap((style) => style.triggers.items);
    const context = { element, names: namesInTriggers(triggers) };
    const setters = new AppliedSetters(context, { own: ValueLayer.style, parts: ValueLayer.style });
    const stops = [() => setters.update([])];
    batch(() => {
      stops.push(...styles.toReversed().map((style) => lendResources(style, element)));
      const all = styles.flatMap((style) => style.setters.items);
      setters.update(all);
      for (const setter of all) if (setter instanceof EventSetter) stops.push(setter.applyTo(element));
      stops.push(runTriggers(triggers, context, ValueLayer.styleTrigger));
    });
    return () =>
      batch(() => {
        for (const stop of stops.toReversed()) stop();
      });
  }

  /** The chain of BasedOn styles, the most basic first, ending with this style. */
  private basedOnChain(): Style[] {
    const styles = new Set<Style>([this]);
    for (const { basedOn } of styles) {
      if (!(basedOn instanceof Style)) break;
      if (styles.has(basedOn))
        throw new InputError('this Style is based on itself', {
          location: this.location,
          wayOut: 'Remove a BasedOn.',
        });
      styles.add(basedOn);
    }
    return [...styles].reverse();
  }
}
