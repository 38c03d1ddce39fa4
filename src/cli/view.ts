import type { Command } from 'commander';
import { wholeNumber } from '../pipeline/options.js';
import { print, say } from './messages.js';
import { addLoadOptions, asNumber, checked, cutOption, type LoadFlags } from './shared-options.js';

const SCENE_OPTIONS = ['root', 'lenient', 'code', 'data', 'resources', 'encoding'] as const;

interface ViewFlags extends Pick<LoadFlags, (typeof SCENE_OPTIONS)[number]> {
  readonly port?: number;
  readonly cut?: string[];
}

/** Adds `viewport3d view`. */
export function addViewCommand(program: Command): void {
  const command = program
    .command('view')
    .description('serve the playground: an editor beside the live picture, following the file as it is saved')
    .argument('[input]', 'a XAML or model file (default: the gallery)');
  command.addOption(
    checked('--port <n>', 'on 127.0.0.1 (default: any that is free)', wholeNumber(0, 65535), asNumber),
  );
  command.addOption(cutOption());
  addLoadOptions(command, SCENE_OPTIONS);
  command.action(async (file: string | undefined, flags: ViewFlags) => {
    const { servePlayground } = await import('../node/view/server.js');
    await print(await servePlayground({ ...flags, file, dataFile: flags.data }));
    say('Open that address in a browser. Ctrl+C stops the playground.');
  });
}
