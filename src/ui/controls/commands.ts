import { wakeWatchersOf, Watcher } from '../../properties/binding/watcher.js';
import type { Changeable } from '../../properties/changeable.js';
import { anything, type Property, property } from '../../properties/index.js';
import { dispatcherOf } from '../../properties/scene-clock.js';
import { hasMethod } from '../../properties/value-types.js';
import type { ICommand } from '../application/view-models.js';
import { UIElement } from '../core/ui-element.js';

/** The properties of a control that runs a command when it is clicked. */
export const commandProperties = (): Record<'command' | 'commandParameter', Property<unknown, unknown>> => ({
  /** An `ICommand`. Any other value, such as the name of one of WPF's routed commands, has no effect. */
  command: property(anything, null, { link: 'none' }),
  commandParameter: property(anything, null, { link: 'none' }),
});

type CommandSource = UIElement & { command: unknown; commandParameter: unknown };

/** Both methods are required, so that XAML cannot call `execute` on other data, such as a database connection. */
function isCommand(value: unknown): value is ICommand {
  return hasMethod(value, 'execute') && hasMethod(value, 'canExecute');
}

/** Decides when buttons ask their commands whether they can execute. */
export const CommandManager = {
  /** Makes every button call its command's `canExecute` again. A click or a key does this too. */
  invalidateRequerySuggested(): void {
    wakeWatchersOf(CommandManager);
  },
};

/** Disables a control while its command cannot execute. */
export function followCommand(control: CommandSource): Watcher {
  return new Watcher((watcher) => {
    const [command, parameter] = ['command', 'commandParameter'].map((name) =>
      watcher.value(control, control.propertyNamed(name)),
    );
    const { isEnabled } = UIElement.properties;
    if (!isCommand(command) && !control.findCell(isEnabled)?.coerce) return;
    const cell = control.cell(isEnabled);
    cell.coerce = undefined;
    if (isCommand(command)) {
      watcher.data(CommandManager);
      watcher.event(command.canExecuteChanged);
      if (!command.canExecute(parameter as never)) cell.coerce = () => false;
    }
    cell.refresh();
  }).start();
}

/**
 * Runs a control's command, if it has one that can execute, and returns whether it ran. `more` holds extra arguments
 * for `execute`.
 */
export function executeCommand(
  control: Pick<CommandSource, 'command' | 'commandParameter'> & Changeable,
  ...more: unknown[]
): boolean {
  const { command, commandParameter } = control;
  const canExecute = isCommand(command) && command.canExecute(commandParameter as never);
  if (canExecute) {
    const result = command.execute(...([commandParameter, ...more] as [never]));
    dispatcherOf(control)?.waitFor(result);
  }
  CommandManager.invalidateRequerySuggested();
  return canExecute;
}
