import { CHANGED_SINCE, type Revision } from '../../src/node/view/protocol.js';
import type { Editor } from '../editor/editor.js';
import { attempt, byId, notify, onClick } from '../page.js';
import type { Draft } from './draft.js';
import { request, requestJson } from './requests.js';

/** Keeps a document in step with the command's file. Neither side's changes replace the other's unasked. */
export class DiskFile {
  /** What is on disk, while the editor has unsaved changes to an older version. */
  #newer: Revision | undefined;
  #queue = Promise.resolve();

  constructor(
    readonly draft: Draft,
    private version: string,
    private readonly editor: Editor,
    private readonly onSettled: () => void,
  ) {
    onClick('load-theirs', () => this.#inTurn(() => this.#newer && this.#take(this.#newer)));
  }

  /** Looks at what is on disk now. */
  follow(): void {
    this.#inTurn(() => this.#read());
  }

  save(): void {
    this.#inTurn(async () => {
      const text = this.editor.textOf(this.draft);
      const init = { method: 'PUT', headers: { 'if-match': this.version }, body: text };
      const response = await request('file', init, CHANGED_SINCE);
      if (response.ok) this.#agreeOn({ text, version: ((await response.json()) as Revision).version });
      else {
        await this.#read();
        notify('Not saved: the file has changed on disk.');
      }
    });
  }

  async #read(): Promise<void> {
    const revision = await requestJson<Revision>('file');
    const mine = this.editor.textOf(this.draft);
    if (revision.version === this.version || revision.text === mine) this.#agreeOn(revision);
    else if (mine === this.draft.text) this.#take(revision);
    else this.#newer = revision;
  }

  #take(revision: Revision): void {
    this.#agreeOn(revision);
    this.editor.replace(this.draft, revision.text);
  }

  #agreeOn({ text, version }: Revision): void {
    [this.draft.text, this.version, this.#newer] = [text, version, undefined];
  }

  /** One at a time, so that the news of a save is not taken for another editor's. */
  #inTurn(work: () => void | Promise<void>): void {
    const done = this.#queue.then(work).finally(() => {
      byId('conflict').hidden = !this.#newer;
      this.onSettled();
    });
    this.#queue = done.catch(() => undefined);
    attempt(() => done);
  }
}
