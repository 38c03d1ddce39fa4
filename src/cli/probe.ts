import { type Command, Option } from 'commander';
import { probeAll } from '../node/inspect.js';
import { load } from '../node/load.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import { describeError, describeWarning, fail, print, say } from './messages.js';
import {
  addDrawOptions,
  addGroup,
  addLoadOptions,
  addStudioOptions,
  checked,
  drawOptionsFrom,
  type LoadFlags,
  loadOptionsFrom,
} from './shared-options.js';
import { runInWorker, timeoutOption, type WorkerFlags } from './workers.js';

type Pair = [number, number];
type Flags = LoadFlags &
  WorkerFlags &
  Omit<DrawOptions, 'data'> & { readonly at: Pair[]; readonly json?: boolean };

const EXAMPLES = `
Examples:
  viewport3d probe cube.xaml --at 400,300
  viewport3d probe cube.xaml --size 300x300 --at 10,10 --at 150.25,80 --json`;

const points = {
  expected: 'X,Y in pixels from the top left, such as 400,300',
  accepts: (all: unknown) => (all as number[][]).every((at) => at.length === 2 && at.every(Number.isFinite)),
};

function asPoints(text: string, previous: number[][] = []): number[][] {
  return [...previous, text.split(',').map((part) => (part.trim() ? Number(part) : NaN))];
}

export function addProbeCommand(program: Command): void {
  const command = program
    .command('probe')
    .description('tell the colour at a point, what was hit, and why it has that colour')
    .argument('<input>', 'a XAML or model file; - is standard input')
    .addHelpText('after', EXAMPLES);
  addGroup(command, 'Probe:', [
    checked(
      '--at <X,Y>',
      "a point of the picture; whole numbers mean that pixel's centre; repeats",
      points,
      asPoints,
    ).makeOptionMandatory(),
    new Option('--json', 'print data, not text'),
  ]);
  addDrawOptions(command);
  addStudioOptions(command);
  addLoadOptions(command);
  command.addOption(timeoutOption());
  command.action((input: string, flags: Flags) => {
    const probing = flags.timeout
      ? runInWorker('probe', [input, flags], input, flags)
      : probeFile(input, flags);
    return probing.catch((error: unknown) => fail(describeError(error, input)));
  });
}

/** Loads one input, and prints what is at the points. */
export async function probeFile(input: string, flags: Flags): Promise<void> {
  const scene = await load(input, await loadOptionsFrom(flags));
  const probes = await probeAll(scene, flags.at, drawOptionsFrom(flags));
  const { describeProbe } = await import('../inspect/index.js');
  for (const warning of scene.warnings) say(describeWarning(warning, input));
  await print(flags.json ? JSON.stringify(probes) : probes.map(describeProbe).join('\n\n\n'));
}
