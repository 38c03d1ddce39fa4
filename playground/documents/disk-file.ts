import { CHANGED_SINCE, type Revision } from '../../src/node/view/protocol.js';
import type { Editor } from '../editor/editor.js';
import { attempt, byId, notify, onClick } from '../page.js';
import type { Draft } from './draft.js';
import { request, requestJson } from './requests.js';

/** Synchronises a document with its file on disk. If both have changed, the user decides which version to keep. */
export class DiskFile {
  /** What is on disk, while the editor has unsaved changes to an older version. */
  private newer: Revision | undefined;
  /** Whether the file is gone from the disk, so that even unedited text can be saved. */
  isDeleted = false;
  private queue = Promise.resolve();

  constructor(
    readonly draft: Draft,
    private version: string,
    private readonly editor: Editor,
    private readonly onSettled: () => void,
  ) {
    onClick('load-theirs', () => {
      this.enqueue(() => this.newer && this.take(this.newer));
      editor.focus();
    });
  }

  /** Reads the file again, and takes its text if the editor has no unsaved changes. */
  follow(): void {
    this.enqueue(() => this.read());
  }

  save(): void {
    this.enqueue(async () => {
      const text = this.editor.textOf(this.draft);
      const init = { method: 'PUT', headers: { 'if-match': this.version }, body: text };
      const response = await request('file', init, CHANGED_SINCE);
      if (response.ok) this.markSynced({ text, version: ((await response.json()) as Revision).version });
      else {
        await this.read();
        notify('Not saved: the file has changed on disk.');
      }
    });
  }

  private async read(): Promise<void> {
    const revision = await requestJson<Revision>('file');
    const mine = this.editor.textOf(this.draft);
    this.isDeleted = revision.isDeleted ?? false;
    if (this.isDeleted) this.newer = undefined;
    else if (revision.version === this.version || revision.text === mine) this.markSynced(revision);
    else if (mine === this.draft.text) this.take(revision);
    else this.newer = revision;
  }

  private take(revision: Revision): void {
    this.markSynced(revision);
    this.editor.replace(this.draft, revision.text);
  }

  private markSynced({ text, version }: Revision): void {
    [this.draft.text, this.version, this.newer, this.isDeleted] = [text, version, undefined, false];
  }

  /** Reads and saves run one at a time, so that the change caused by a save is not mistaken for an outside edit. */
  private enqueue(work: () => void | Promise<void>): void {
    const done = this.queue.then(work).finally(() => {
      byId('conflict').hidden = !this.newer;
      byId('deleted').hidden = !this.isDeleted;
      this.onSettled();
    });
    this.queue = done.catch(() => undefined);
    attempt(() => done);
  }
}
