// Exporting files, and opening dropped or chosen files.
import { InputError } from '../../src/diagnostics/index.js';
import type { WrittenFile, WrittenFormat } from '../../src/formats/index.js';
import { DECLARED_ENCODING } from '../../src/node/view/protocol.js';
import { type Draft, stemOf } from '../documents/draft.js';
import { filesInFolder } from '../documents/dropped-files.js';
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

/** Downloads the XAML as UTF-8, and makes its declaration say so. */
export function exportText(editor: Editor, draft: Draft): void {
  const text = editor.textOf(draft).replace(DECLARED_ENCODING, '$1utf-8');
  download({ name: `${stemOf(draft.file)}.xaml`, content: new Blob([text]) });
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

/** This must be called during the drop event, after which the browser empties `items`. */
async function filesIn({ items }: DataTransfer): Promise<File[]> {
  const found = Array.from(items, async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesInFolder(entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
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
    if (event.type !== 'drop') return;
    const files = filesIn(event.dataTransfer);
    attempt(async () => take(await files));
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
