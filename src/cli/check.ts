import { type Command, Option } from 'commander';
import { InputError } from '../diagnostics/index.js';
import { counted } from '../diagnostics/input-error.js';
import { describeFinding, type Finding, findingOf, SEVERITIES } from '../inspect/check/finding.js';
import { explainCodeError } from '../node/code/import-code.js';
import { writeToStandardOutput } from '../node/files/standard-output.js';
import { check } from '../node/inspect.js';
import { load, type LoadOptions } from '../node/load.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import { BAD_INPUT, describeError, fail, say } from './messages.js';
import {
  addDrawOptions,
  addGroup,
  addLoadOptions,
  addStudioOptions,
  drawOptionsFrom,
  type LoadFlags,
  loadOptionsFrom,
} from './shared-options.js';

type Flags = LoadFlags & Omit<DrawOptions, 'data'> & { readonly json?: boolean };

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
  command.action(run);
}

async function checkFile(input: string, loading: LoadOptions, drawing: DrawOptions): Promise<Finding[]> {
  try {
    return await check(await load(input, loading), drawing);
  } catch (thrown) {
    const error = explainCodeError(thrown);
    if (error instanceof InputError) return [findingOf(error)];
    fail(describeError(error, input));
    return [];
  }
}

async function run(inputs: string[], flags: Flags): Promise<void> {
  const loading = await loadOptionsFrom(flags);
  const all: Finding[] = [];
  async function* report(): AsyncGenerator<string> {
    for (const input of inputs) {
      for (const finding of await checkFile(input, loading, drawOptionsFrom(flags))) {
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
