import { mkdir } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { fileIdentity } from '../../node/files/read-file.js';
import { attempting } from '../../node/files/system-error.js';
import { ENCODE_OPTIONS, FILM_OPTIONS, OVERLAYS } from '../../pipeline/options.js';
import { loadingFrom } from '../load-input.js';
import { asUsage, fail, say } from '../messages.js';
import {
  addDrawOptions,
  addGroup,
  addLoadOptions,
  addStudioOptions,
  drawOptionsFrom,
  asList,
  asNumber,
  checked,
} from '../shared-options.js';
import { timeoutOption } from '../workers.js';
import { drawPicture, type Settings } from './picture.js';
import { type Plan, planJobs, type RenderFlags } from './plan.js';
import { Reporter } from './reporter.js';

const EXAMPLES = `
Examples:
  viewport3d render cube.xaml                               writes cube.png
  viewport3d render cube.xaml --size 1920x1080 --time 1.5 -o cube.jpg
  viewport3d render scenes/*.xaml -o pictures/
  viewport3d render cube.xaml --turntable -o cube.gif
  viewport3d render cube.xaml --duration 10 -o frames/%04d.png --shard 1/4`;

/** Adds `viewport3d render`. */
export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .description('draw a picture, or with --duration or --turntable a film')
    .argument('<input...>', 'XAML or model files; - is standard input')
    .addHelpText('after', EXAMPLES);
  addGroup(command, 'Output:', [
    new Option(
      '-o, --output <path>',
      "a file, whose extension picks the format; a folder; or - for standard output (default: the input's name, in this folder)",
    ),
    new Option('--format <name>', 'png, jpeg, webp or gif; for a film gif, png, mp4 or webm'),
    checked(
      '--quality <1-100>',
      'for JPEG (default: 90) and WebP (default: lossless)',
      ENCODE_OPTIONS.quality,
      asNumber,
    ),
    checked(
      '--shard <I/N>',
      "do only share I of N of the inputs, or of one film's numbered PNGs",
      FILM_OPTIONS.shard,
    ),
  ]);
  addDrawOptions(command);
  addGroup(command, 'Picture:', [
    checked(
      '--overlay <names>',
      `any of ${OVERLAYS.join(', ')}, with commas between; repeats`,
      FILM_OPTIONS.overlay,
      asList,
    ),
  ]);
  addStudioOptions(command);
  addGroup(command, 'Film:', [
    checked('--duration <seconds>', 'how long, from --time', FILM_OPTIONS.duration, asNumber),
    checked('--fps <n>', 'frames a second (default: 30)', FILM_OPTIONS.fps, asNumber),
    new Option('--turntable', 'circle the content once (default duration: 4)'),
  ]);
  addLoadOptions(command);
  command.addOption(timeoutOption());
  command.action(async (inputs: string[], flags: RenderFlags) => {
    const plan = asUsage(command, () => planJobs(inputs, flags));
    await run(plan, inputs, flags);
  });
}

async function run(plan: Plan, inputs: string[], flags: RenderFlags): Promise<void> {
  const settings: Settings = {
    ...(await loadingFrom(flags)),
    draw: { ...drawOptionsFrom(flags), overlay: flags.overlay },
    quality: flags.quality,
  };
  const { folder } = plan;
  if (folder) await attempting(`make the folder ${folder}`, () => mkdir(folder, { recursive: true }));
  plan.notes.forEach(say);

  const reporter = new Reporter(
    new Set([...inputs, flags.data ?? [], flags.code ?? []].flat().map(fileIdentity)),
  );
  if (plan.film)
    await (await import('./batch.js')).renderFilms(plan.jobs, settings, plan.film, flags, reporter);
  else if (flags.timeout || (plan.jobs.length > 1 && !flags.code))
    await (await import('./batch.js')).renderPictures(plan.jobs, settings, flags, reporter);
  else for (const job of plan.jobs) await reporter.deliver(job, await drawPicture(job, settings));
  if (plan.jobs.length > 1 && reporter.failures)
    fail(`viewport3d: ${reporter.failures} of ${plan.jobs.length} inputs failed`);
}
