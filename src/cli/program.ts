import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { workerSetup } from '../node/pool/protocol.js';
import { describeError, fail, print, say } from './messages.js';
import { expandWildcards } from './wildcards.js';

const WRONG_USAGE = 2;

/** Each command's name, and the function that adds the command, in the order of the help. */
const COMMANDS = new Map([
  ['render', async () => (await import('./render/command.js')).addRenderCommand],
  ['probe', async () => (await import('./probe.js')).addProbeCommand],
  ['check', async () => (await import('./check.js')).addCheckCommand],
  ['convert', async () => (await import('./convert.js')).addConvertCommand],
  ['view', async () => (await import('./view.js')).addViewCommand],
  ['skeleton', async () => (await import('./skeleton.js')).addSkeletonCommand],
  ['effect', async () => (await import('./effect.js')).addEffectCommand],
  ['map', async () => (await import('./map/command.js')).addMapCommand],
]);

/** Loads only the command that is named. The help, and the suggestion for an unknown name, need them all. */
async function createProgram(name: string): Promise<Command> {
  const program = new Command('viewport3d')
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError('Add --help to see the options.')
    .addHelpText('after', '\nExit status: 0 done, 1 bad input or check found an error, 2 wrong usage.')
    .configureOutput({
      writeOut: (text) => void print(text.trimEnd()),
      writeErr: (text) => say(text.trimEnd()),
    })
    .hook('preAction', (_, command) => expandWildcards(command))
    .exitOverride();
  const named = COMMANDS.get(name);
  for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
  return program;
}

/** Runs the command line and sets the exit status. `onSuccess` is called once a command has done its work. */
export async function run(onSuccess: () => void = () => undefined): Promise<void> {
  if (workerSetup()) {
    (await import('./tasks.js')).serveCommandTasks(onSuccess);
    return;
  }
  // With this listener, a file past the shell's size limit is an error to report, not the end of the process.
  process.on('SIGXFSZ', () => undefined);
  process.on('uncaughtException', (error) => {
    fail(describeError(error));
    process.exit();
  });
  try {
    await (await createProgram(process.argv[2])).parseAsync();
    if (!process.exitCode) onSuccess();
  } catch (error) {
    if (!(error instanceof CommanderError)) fail(describeError(error));
    else if (error.exitCode !== 0) process.exitCode = WRONG_USAGE;
  }
}
