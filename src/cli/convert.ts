import { type Command, Option } from 'commander';
import { Outputs } from '../node/files/outputs.js';
import { fileIdentity } from '../node/files/read-file.js';
import { load } from '../node/load.js';
import { savedFormat, saveModel, type SaveModelOptions } from '../node/save-model.js';
import { SAVE_MODEL_OPTIONS } from '../pipeline/options.js';
import { asUsage, describeError, describeWarning, fail, say } from './messages.js';
import {
  addGroup,
  addLoadOptions,
  asNumber,
  checked,
  cutOption,
  type LoadFlags,
  loadOptionsFrom,
} from './shared-options.js';
import { runInWorker, timeoutOption, type WorkerFlags } from './workers.js';
import { MODEL_FORMATS } from '../formats/model-formats.js';

interface ConvertFlags
  extends LoadFlags, WorkerFlags, Pick<SaveModelOptions, 'format' | 'key' | 'ownTypes' | 'time' | 'cut'> {
  readonly output: string;
}

const EXAMPLES = `
Examples:
  viewport3d convert scene.xaml -o scene.glb
  viewport3d convert part.stl -o part.xaml                  a Viewport3D, with camera and lights
  viewport3d convert chair.obj -o chair.xaml --key Chair    a resource`;

/** Adds `viewport3d convert`. */
export function addConvertCommand(program: Command): void {
  const command = program
    .command('convert')
    .description('write a scene or model in another format, and say what that could not carry')
    .argument('<input>', `XAML, or a model: ${MODEL_FORMATS.join(', ')}; - is XAML on standard input`)
    .addHelpText('after', EXAMPLES);
  const { format, key, time } = SAVE_MODEL_OPTIONS;
  addGroup(command, 'Output:', [
    new Option(
      '-o, --output <file>',
      'its extension picks the format; - is standard output',
    ).makeOptionMandatory(),
    checked('--format <name>', 'glb, gltf, obj, stl, 3mf or xaml', format),
    checked(
      '--time <seconds>',
      "the moment to write (default: 0, or a glTF model's whole animation)",
      time,
      asNumber,
    ),
    cutOption(),
    checked('--key <name>', 'XAML: a resource with this key, in place of a Viewport3D', key),
    new Option(
      '--own-types',
      'XAML: keep physical materials, lines, points and vertex colours, which WPF cannot read',
    ),
  ]);
  addLoadOptions(command);
  command.addOption(timeoutOption());
  command.action(async (input: string, flags: ConvertFlags) => {
    asUsage(command, () => savedFormat(flags.output, flags));
    const converting = flags.timeout
      ? runInWorker('convert', [input, flags], input, flags)
      : convert(input, flags);
    await converting.catch((error: unknown) => fail(describeError(error, input)));
  });
}

/** Loads one input, writes it, and prints the warnings. */
export async function convert(input: string, flags: ConvertFlags): Promise<void> {
  const { output, format, key, ownTypes, time, cut, data, limit: limits } = flags;
  if (data !== undefined) new Outputs([fileIdentity(data)]).check({ path: output });
  const scene = await load(input, await loadOptionsFrom(flags));
  const losses = await saveModel(scene, output, { format, key, ownTypes, time, cut, limits });
  for (const problem of [...scene.warnings, ...losses]) say(describeWarning(problem, input));
}
