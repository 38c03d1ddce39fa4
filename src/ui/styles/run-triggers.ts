import { type ActionContext, EventTrigger, TriggerBase } from '../../animation/triggers.js';
import { Watcher } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import { collectionOf, instanceOf } from '../../properties/index.js';
import { attach, detach } from '../../properties/scene-clock.js';
import { ConditionalTrigger } from './triggers.js';
import type { ObjectClass } from './deferred-text.js';
import { AppliedSetters, Setter, type SetterBase } from './setters.js';

/** The triggers of a style or a template, which act only where that is applied. */
export class SharedTriggers extends collectionOf('TriggerCollection', instanceOf(TriggerBase), 'nothing') {}

/** Throws if a setter cannot apply to the class `owner`. */
export function checkSetters(
  owner: ObjectClass | undefined,
  setters: Iterable<SetterBase>,
  triggers: SharedTriggers,
): void {
  const conditional = triggers.items.flatMap((trigger) =>
    trigger instanceof ConditionalTrigger ? trigger.setters.items : [],
  );
  for (const setter of [...setters, ...conditional]) if (setter instanceof Setter) setter.check(owner);
}

/**
 * Activates triggers for one element. Their setters set the element's own properties at `layer`. Returns a function
 * that stops the triggers; the caller must keep that function, because nothing else holds the watchers.
 */
export function runTriggers(
  triggers: readonly TriggerBase[],
  context: ActionContext,
  layer: ValueLayer,
): () => void {
  if (triggers.length === 0) return () => undefined;
  const conditional = triggers.filter((trigger) => trigger instanceof ConditionalTrigger);
  const active = new Set<ConditionalTrigger>();
  const setters = new AppliedSetters(context, { own: layer, parts: ValueLayer.parentTemplateTrigger });

  // Actions wait for the scene's clock to start, when all names exist.
  let hasStarted = false;
  const act = (trigger: ConditionalTrigger): void => {
    const actions = active.has(trigger) ? trigger.enterActions : trigger.exitActions;
    for (const action of actions) action.invoke({ ...context, layer: 1 + triggers.indexOf(trigger) });
  };
  const start = (): void => {
    hasStarted = true;
    for (const trigger of conditional) if (active.has(trigger)) act(trigger);
  };
  if (conditional.some(({ enterActions, exitActions }) => enterActions.count + exitActions.count > 0))
    attach(context.element, start);

  const watchers = conditional.map((trigger) =>
    new Watcher((watcher) => {
      const holds = trigger.holds(context, watcher);
      if (holds === active.has(trigger)) return;
      if (holds) active.add(trigger);
      else active.delete(trigger);
      setters.update(conditional.flatMap((each) => (active.has(each) ? each.setters.items : [])));
      if (hasStarted) act(trigger);
    }).start(),
  );
  const stops = triggers
    .filter((trigger) => trigger instanceof EventTrigger)
    .map((trigger) => trigger.listenFor(context));

  return () => {
    detach(context.element, start);
    for (const watcher of watchers) watcher.stop();
    for (const stop of stops) stop();
    setters.update([]);
  };
}
