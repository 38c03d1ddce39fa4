import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { workerSetup } from '../node/pool/protocol.js';
import { addCheckCommand } from './check.js';
import { addConvertCommand } from './convert.js';
import { addEffectCommand } from './effect.js';
import { addMapCommand } from './map/command.js';
import { describeError, fail, print, say } from './messages.js';
import { addProbeCommand } from './probe.js';
import { addRenderCommand } from './render/command.js';
import { addSkeletonCommand } from './skeleton.js';
import { addViewCommand } from './view.js';
import { expandWildcards } from './wildcards.js';

const WRONG_USAGE = 2;

function createProgram(): Command {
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
  addRenderCommand(program);
  addProbeCommand(program);
  addCheckCommand(program);
  addConvertCommand(program);
  addViewCommand(program);
  addSkeletonCommand(program);
  addEffectCommand(program);
  addMapCommand(program);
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
    await createProgram().parseAsync();
    if (!process.exitCode) onSuccess();
  } catch (error) {
    if (!(error instanceof CommanderError)) fail(describeError(error));
    else if (error.exitCode !== 0) process.exitCode = WRONG_USAGE;
  }
}
