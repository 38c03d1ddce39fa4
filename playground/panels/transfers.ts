// Exporting files, and opening dropped or chosen files.
import { InputError } from '../../src/diagnostics/index.js';
import type { WrittenFile, WrittenFormat } from '../../src/formats/index.js';
import { type Draft, stemOf } from '../documents/draft.js';
import type { Editor } from '../editor/editor.js';
import { attempt, byId, make, onClick } from '../page.js';
import type { Preview } from '../preview.js';

/** How long a download's URL stays valid. The browser may first ask the user where to save the file. */
const DOWNLOAD_MILLISECONDS = 60_000;

function download({ name, content }: WrittenFile): void {
  const href = URL.createObjectURL(content);
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

export function exportText(editor: Editor, draft: Draft): void {
  download({ name: `${stemOf(draft.file)}.xaml`, content: new Blob([editor.textOf(draft)]) });
}

export function startExports(preview: Preview, editor: Editor): void {
  const stem = () => stemOf(editor.draft.file);
  const model = (format: WrittenFormat) => async () => {
    const { shown, fault, backend } = preview;
    if (fault || !shown) throw new InputError('Mend the error in the XAML first.');
    const { modelFileOf } = await import('../documents/exports.js');
    download(await modelFileOf(shown.scene, stem(), format, backend));
  };
  const choices = {
    'XAML, as typed': () => exportText(editor, editor.draft),
    'PNG picture': async () => download({ name: `${stem()}.png`, content: await preview.element.toBlob() }),
    'GLB model': model('glb'),
    'OBJ model': model('obj'),
    'STL model': model('stl'),
    '3MF model': model('3mf'),
    'XAML meshes for WPF': model('xaml'),
  };
  const menu = byId('exports');
  for (const [label, save] of Object.entries(choices))
    menu.append(make('button', { onclick: () => attempt(save) }, label));
  menu.addEventListener('click', () => menu.hidePopover());
}

/** Takes the files that are dropped anywhere on the page, or chosen with the Open button. */
export function startImports(take: (files: File[]) => Promise<void>): void {
  const chooser = byId('files', HTMLInputElement);
  const { classList } = document.body;
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // The editor would paste the file's text.
    event.stopPropagation();
    event.preventDefault();
    classList.toggle('dropping', event.type === 'dragover');
    const files = Array.from(event.dataTransfer.files);
    if (event.type === 'drop') attempt(() => take(files));
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const)
    addEventListener(type, onDrag, { capture: true });
  onClick('open', () => chooser.click());
  chooser.addEventListener('change', () => {
    const files = Array.from(chooser.files ?? []);
    chooser.value = '';
    attempt(() => take(files));
  });
}
