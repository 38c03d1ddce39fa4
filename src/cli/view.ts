import { type Command, Option } from 'commander';
import { LOAD_OPTIONS, wholeNumber } from '../stage/options.js';
import { say } from './messages.js';
import { addGroup, asNumber, checked, type LoadFlags, loadOptionsFrom } from './shared-options.js';

interface ViewFlags extends Pick<LoadFlags, 'root' | 'lenient' | 'data' | 'resources'> {
  readonly port?: number;
}

export function addViewCommand(program: Command): void {
  const command = program
    .command('view')
    .description('serve the playground: an editor beside the live picture, following the file as it is saved')
    .argument('[input]', 'a XAML or model file (default: the gallery)');
  addGroup(command, 'Options:', [
    checked('--port <n>', 'on 127.0.0.1 (default: any that is free)', wholeNumber(0, 65535), asNumber),
    checked(
      '--root <dir>',
      "where the scene may read files (default: its project's folder, else its own)",
      LOAD_OPTIONS.root,
    ),
    new Option('--data <file>', "JSON to be the root's DataContext"),
    new Option('--resources <files...>', 'dictionaries for resources that the scene lacks'),
    new Option('--lenient', 'leave out what cannot be had, naming each'),
  ]);
  command.action(async (file: string | undefined, flags: ViewFlags) => {
    const { servePlayground } = await import('../node/view/server.js');
    const { data } = await loadOptionsFrom(flags);
    console.log(await servePlayground({ ...flags, file, data }));
    say('Open that address in a browser. Ctrl+C stops the playground.');
  });
}
