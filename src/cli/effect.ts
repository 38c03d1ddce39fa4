import { Argument, type Command, Option } from 'commander';
import { DIRECTIONS } from '../effects/deformation.js';
import { FILM_OPTIONS } from '../pipeline/options.js';
import type { EffectFlags } from './effect-film.js';
import { addDrawOptions, addGroup, addLoadOptions, asNumber, checked } from './shared-options.js';
import { runInWorker, timeoutOption } from './workers.js';

const EXAMPLES = `
Examples:
  viewport3d effect genie window.png -o genie.gif
  viewport3d effect ripple form.xaml --rain 5 -o ripple.mp4
  viewport3d effect cube before.jpg --to after.jpg -o cube.gif`;

/** Adds `viewport3d effect`. */
export function addEffectCommand(program: Command): void {
  const command = program
    .command('effect')
    .description('make a film of a genie, ripple, flip or cube on an image or XAML')
    .addArgument(new Argument('<name>', 'the effect').choices(['genie', 'ripple', 'flip', 'cube']))
    .argument('<input>', 'an image, a XAML file or a model file')
    .addHelpText('after', EXAMPLES);
  addGroup(command, 'Effect:', [
    new Option(
      '-o, --output <path>',
      "a .gif, .mp4 or .webm, or numbered PNGs (default: the input's name and the effect's, as a GIF)",
    ),
    new Option('--to <input>', 'the other face of a flip or cube (default: the input again)'),
    new Option('--direction <way>', 'the way it goes (default: down for a genie, else left)').choices(
      DIRECTIONS,
    ),
    checked('--rain <n>', "a ripple's drops a second (default: 2)", FILM_OPTIONS.fps, asNumber),
    checked('--seed <n>', 'decides where they fall (default: 1)', FILM_OPTIONS.time, asNumber),
    checked(
      '--duration <seconds>',
      'there and back (default: 2.4; 4 for a ripple)',
      FILM_OPTIONS.duration,
      asNumber,
    ),
    checked('--fps <n>', 'frames a second (default: 30)', FILM_OPTIONS.fps, asNumber),
  ]);
  addDrawOptions(command);
  addLoadOptions(command);
  command.addOption(timeoutOption());
  command.action(async (name: EffectFlags['name'], input: string, flags: Omit<EffectFlags, 'name'>) => {
    if (flags.to && name !== 'flip' && name !== 'cube')
      command.error(`error: a ${name} shows one image, so it does not take --to`);
    await runInWorker('effect', [input, { ...flags, name }], input, flags);
  });
}
