import { type Command, Option } from 'commander';
import { InputError } from '../diagnostics/index.js';
import { counted } from '../diagnostics/input-error.js';
import { describeFinding, type Finding, findingOf, SEVERITIES } from '../inspect/check/finding.js';
import { explainCodeError } from '../node/code/import-code.js';
import { writeToStandardOutput } from '../node/files/standard-output.js';
import { check } from '../node/inspect.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import { type Loading, loadingFrom, loadInput } from './load-input.js';
import { BAD_INPUT, describeError, fail, say } from './messages.js';
import {
  addDrawOptions,
  addGroup,
  addLoadOptions,
  addStudioOptions,
  drawOptionsFrom,
  type LoadFlags,
} from './shared-options.js';
import { timeoutOption, withWorkers, type WorkerFlags } from './workers.js';

type Flags = LoadFlags & WorkerFlags & Omit<DrawOptions, 'data'> & { readonly json?: boolean };

const EXAMPLES = `
Examples:
  viewport3d check cube.xaml
  viewport3d check scenes/*.xaml --time 2 --json

The exit status is 1 if any finding is an error.`;

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('tell why a scene is empty, black, inside out or untextured, and how to fix it')
    .argument('<input...>', 'XAML or model files; - is standard input')
    .addHelpText('after', EXAMPLES);
  addGroup(command, 'Check:', [new Option('--json', 'print data, not text')]);
  addDrawOptions(command);
  addStudioOptions(command);
  addLoadOptions(command);
  command.addOption(timeoutOption());
  command.action((inputs: string[], flags: Flags) =>
    flags.timeout
      ? withWorkers(flags, (runTask) => run(inputs, flags, (...args) => runTask('check', args, args[0])))
      : run(inputs, flags, checkFile),
  );
}

/** Loads and checks one input. */
export async function checkFile(input: string, loading: Loading, drawing: DrawOptions): Promise<Finding[]> {
  return check(await loadInput(input, loading), drawing);
}

function findingsOfFailure(thrown: unknown, input: string): Finding[] {
  const error = explainCodeError(thrown);
  if (error instanceof InputError) return [findingOf(error)];
  fail(describeError(error, input));
  return [];
}

async function run(inputs: string[], flags: Flags, checkInput: typeof checkFile): Promise<void> {
  const loading = await loadingFrom(flags);
  const all: Finding[] = [];
  async function* report(): AsyncGenerator<string> {
    for (const input of inputs) {
      const findings = checkInput(input, loading, drawOptionsFrom(flags));
      for (const finding of await findings.catch((error: unknown) => findingsOfFailure(error, input))) {
        // A finding with no line, as in a model file, is reported at the start of the file.
        const placed = finding.line ? finding : { ...finding, file: input };
        all.push({ ...placed, line: placed.line ?? 1, column: placed.column ?? 1 });
        if (!flags.json) yield `${describeFinding(placed)}\n\n`;
      }
    }
    if (flags.json) yield `${JSON.stringify(all)}\n`;
  }
  await writeToStandardOutput(report());
  if (all.some(({ severity }) => severity === 'error')) process.exitCode = BAD_INPUT;
  const counts = SEVERITIES.map(
    (name) => [all.filter(({ severity }) => severity === name).length, name] as const,
  );
  const summary = counts.flatMap(([count, name]) => (count ? counted(count, name) : [])).join(', ');
  if (!flags.json && (summary || !process.exitCode))
    say(
      `${summary || 'Nothing found'} in ${inputs.length > 1 ? counted(inputs.length, 'file') : inputs[0]}.`,
    );
}
