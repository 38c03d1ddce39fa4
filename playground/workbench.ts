import { DiskFile } from './documents/disk-file.js';
import { baseName, type Draft } from './documents/draft.js';
import { pack } from './documents/links.js';
import { draftOfFiles } from './documents/open-files.js';
import { Editor } from './editor/editor.js';
import { byId, notify, onClick } from './page.js';
import { Findings } from './panels/findings.js';
import { isEnvironmentFile } from './panels/lighting.js';
import { startProbe } from './panels/probe.js';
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
  private disk: DiskFile | undefined;
  /** The path of shared links. It leaves out the secret in the address that `viewport3d view` prints. */
  private publicPath = location.pathname;

  constructor(first: Draft) {
    const preview = this.preview;
    const editor = (this.editor = new Editor(byId('editor'), first, () => this.redraw()));
    const probeAgain = startProbe(preview, editor);
    const findings = new Findings(preview, editor, probeAgain);
    this.tools = new Tools(preview, () => findings.refresh());
    startTimeline(preview, () => findings.refresh());
    startExports(preview, editor);
    startImports(async (files) => {
      const environment = files.find(isEnvironmentFile);
      if (environment) await this.tools.lighting.openEnvironment(environment);
      this.open(await draftOfFiles(files, editor.draft));
    });
    this.switcher.addEventListener('change', () => this.open(editor.drafts[this.switcher.selectedIndex]));
    onClick('share', () => this.share());
    onClick('save', () => this.save());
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
    // A link in the address bar describes the document that is being left.
    if (draft !== this.editor.draft) history.replaceState(null, '', location.pathname);
    this.editor.open(draft);
    this.tools.useFor(draft);
    this.redraw();
  }

  /**
   * Watches the file that `viewport3d view` opened, and the files that it names. Only XAML has a `version` and can
   * be saved.
   */
  follow(draft: Draft, version: string | undefined): void {
    this.publicPath = '/';
    if (version) this.disk = new DiskFile(draft, version, this.editor, () => this.label());
    onClick('export-mine', () => exportText(this.editor, draft));
    const reread = () => {
      draft.files.forget();
      this.disk?.follow();
      if (draft === this.editor.draft) this.redraw();
    };
    // A change may have been missed while there was no connection.
    Object.assign(new EventSource('changes'), { onopen: reread, onmessage: reread });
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
    Object.assign(byId('save'), { hidden: editor.draft !== this.disk?.draft, disabled: !editor.isEdited() });
  }

  private save(): void {
    const { draft } = this.editor;
    if (draft === this.disk?.draft) this.disk.save();
    else exportText(this.editor, draft);
  }

  private async share(): Promise<void> {
    const { draft } = this.editor;
    const time = this.preview.shown?.scene.time;
    const packed = await pack({ ...draft, file: baseName(draft.file), text: this.editor.textOf(), time });
    history.replaceState(null, '', `#scene=${packed}`);
    const caveat = 'It holds the XAML and its data, but no other files.';
    try {
      await navigator.clipboard.writeText(location.origin + this.publicPath + location.hash);
      notify(`The link is copied. ${caveat}`);
    } catch {
      notify(`The link is in the address bar. ${caveat}`);
    }
  }
}
