import { DiskFile } from './documents/disk-file.js';
import { baseName, type Draft } from './documents/draft.js';
import { pack } from './documents/links.js';
import { draftOfFiles } from './documents/open-files.js';
import { followServer } from './documents/server-changes.js';
import { Editor } from './editor/editor.js';
import { attempt, byId, notify, onClick } from './page.js';
import { Findings } from './panels/findings.js';
import { isEnvironmentFile } from './panels/lighting.js';
import { ProbePanel } from './panels/probe.js';
import { startTimeline } from './panels/timeline.js';
import { Tools } from './panels/tools.js';
import { exportText, startExports, startImports } from './panels/transfers.js';
import { Preview } from './preview.js';

/** The open documents, and the panels that show one of them. */
export class Workbench {
  private readonly preview = new Preview();
  private readonly switcher = byId('drafts', HTMLSelectElement);
  private readonly editor: Editor;
  private readonly tools: Tools;
  private readonly probe: ProbePanel;
  private disk: DiskFile | undefined;
  /** The path of shared links. It leaves out the secret in the address that `viewport3d view` prints. */
  private publicPath = location.pathname;

  constructor(first: Draft) {
    const preview = this.preview;
    const editor = (this.editor = new Editor(byId('editor'), first, () => this.redraw()));
    this.probe = new ProbePanel(preview, editor);
    const findings = new Findings(preview, editor);
    this.tools = new Tools(
      preview,
      () => findings.refresh(),
      () => this.redraw(),
    );
    startTimeline(preview, () => findings.refresh());
    startExports(preview, editor);
    startImports(async (files) => {
      const environment = files.find(isEnvironmentFile);
      if (environment) await this.tools.lighting.openEnvironment(environment);
      if (!environment || files.length > 1) this.open(await draftOfFiles(files, editor.draft));
    });
    this.switcher.addEventListener('change', () => this.open(editor.drafts[this.switcher.selectedIndex]));
    onClick('share', () => this.share());
    onClick('save', () => this.save());
    onClick('reset', () => {
      editor.replace(editor.draft, editor.draft.text);
      editor.focus();
    });
    addEventListener('keydown', (event) => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.save();
    });
    addEventListener('beforeunload', (event) => {
      if (editor.drafts.some((draft) => editor.isEdited(draft))) event.preventDefault();
    });
    this.open(first);
  }

  open(draft: Draft): void {
    if (draft !== this.editor.draft) {
      // A link in the address bar describes the document that is being left.
      history.replaceState(null, '', location.pathname);
      this.probe.clear();
    }
    this.editor.open(draft);
    this.tools.useFor(draft);
    this.redraw();
  }

  /**
   * Watches the file that `viewport3d view` opened, and the files that it names. Only XAML has a `version` and can
   * be saved. `readData` reads the file of `--data`.
   */
  follow(draft: Draft, version: string | undefined, readData?: () => Promise<unknown>): void {
    this.publicPath = '/';
    if (version) this.disk = new DiskFile(draft, version, this.editor, () => this.label());
    for (const id of ['export-mine', 'export-offline']) onClick(id, () => exportText(this.editor, draft));
    let servedData = JSON.stringify(draft.data);
    const reread = async () => {
      draft.files.forget();
      this.disk?.follow();
      try {
        const data = await readData?.();
        // Data that the user has dropped stays until the data file itself changes.
        if (JSON.stringify(data) !== servedData) [draft.data, servedData] = [data, JSON.stringify(data)];
      } finally {
        if (draft === this.editor.draft) this.redraw();
      }
    };
    void followServer(() => attempt(reread));
  }

  private redraw(): void {
    this.preview.show(this.editor.draft, this.editor.textOf());
    this.label();
  }

  private label(): void {
    const editor = this.editor;
    const labelOf = (draft: Draft) => {
      const name = baseName(draft.file);
      const earlier = editor.drafts.filter(({ file }) => baseName(file) === name).indexOf(draft);
      return `${name}${earlier > 0 ? ` (${earlier + 1})` : ''}${editor.isEdited(draft) ? ' •' : ''}`;
    };
    this.switcher.replaceChildren(
      ...editor.drafts.map((draft) => new Option(labelOf(draft), undefined, false, draft === editor.draft)),
    );
    document.title = `${labelOf(editor.draft)} – viewport3d`;
    const isOnDisk = editor.draft === this.disk?.draft;
    Object.assign(byId('save'), { hidden: !isOnDisk, disabled: !editor.isEdited() && !this.disk?.isDeleted });
    byId('reset').hidden = isOnDisk || !editor.isEdited();
  }

  private save(): void {
    const { draft } = this.editor;
    if (draft === this.disk?.draft) this.disk.save();
    else exportText(this.editor, draft);
  }

  /** The link stays out of the address bar, where it would hold the secret and replace the document on a reload. */
  private async share(): Promise<void> {
    const { draft } = this.editor;
    const time = this.preview.shown?.scene.time;
    const packed = await pack({ ...draft, file: baseName(draft.file), text: this.editor.textOf(), time });
    const link = `${location.origin}${this.publicPath}#scene=${packed}`;
    try {
      await navigator.clipboard.writeText(link);
      notify('The link is copied. It holds the XAML and its data, but no other files.');
    } catch {
      const field = Object.assign(byId('link', HTMLInputElement), { value: link });
      byId('sharing', HTMLDialogElement).showModal();
      field.select();
    }
  }
}
