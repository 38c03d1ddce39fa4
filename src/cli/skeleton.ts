import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../diagnostics/index.js';
import { Outputs } from '../node/files/outputs.js';
import { readText, STANDARD_STREAM } from '../node/files/read-file.js';
import { limitsFrom } from '../pipeline/options.js';
import { describeError, fail, say } from './messages.js';
import { addLoadOptions, type LoadFlags } from './shared-options.js';

type Flags = Pick<LoadFlags, 'encoding' | 'limit'> & { readonly output?: string };

const EXAMPLES = `
Examples:
  viewport3d skeleton MainWindow.xaml         writes MainWindow.ts beside it
  viewport3d skeleton MainWindow.xaml -o -    prints the class, to copy new members from`;

/** Adds `viewport3d skeleton`. */
export function addSkeletonCommand(program: Command): void {
  const command = program
    .command('skeleton')
    .description("write the TypeScript class for a XAML file's x:Class, with its fields and handlers")
    .argument('<input>', 'a XAML file; - is standard input')
    .option('-o, --output <file>', "a new file; - is standard output (default: the input's name with .ts)")
    .addHelpText('after', EXAMPLES);
  addLoadOptions(command, ['encoding', 'limit']);
  command.action((input: string, flags: Flags) =>
    run(input, flags).catch((error: unknown) => fail(describeError(error, input))),
  );
}

async function run(input: string, { output, encoding, limit }: Flags): Promise<void> {
  const path = output ?? (input === STANDARD_STREAM ? input : `${input.replace(/\.xaml$/i, '')}.ts`);
  const limits = limitsFrom(limit);
  const { writeSkeleton } = await import('../xaml/skeleton.js');
  const skeleton = await writeSkeleton(await readText(input, limits, encoding), input, limits);
  if (path !== STANDARD_STREAM && existsSync(path)) {
    throw new InputError(`${path} exists, and may hold your code`, {
      wayOut: 'Give -o another name, or print the class with -o - and copy what is new.',
    });
  }
  await new Outputs([]).write({ path }, Buffer.from(skeleton));
  if (path !== STANDARD_STREAM) say(`Wrote ${path}. Run it with: viewport3d view ${input} --code ${path}`);
}
