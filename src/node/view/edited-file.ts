import { createHash } from 'node:crypto';
import { access, constants, mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { decodeText } from '../../diagnostics/text-encoding.js';
import { stageOutput } from '../files/output-file.js';
import { fileIdentity, readBytes } from '../files/read-file.js';
import { attempting } from '../files/system-error.js';
import { encodeLike } from './encode-like.js';
import { type Revision, withLineFeeds } from './protocol.js';

/** The permission bits that let anyone write. */
const WRITABLE = 0o222;

const versionOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('base64url');

/** A text file that another editor may have open too. */
export class EditedFile {
  private saving: Promise<unknown> = Promise.resolve();
  /** The bytes that were last read or saved, which give a deleted file its encoding and line ends again. */
  private latest: Buffer = Buffer.alloc(0);

  constructor(
    private readonly path: string,
    private readonly limits: Limits,
    private readonly encoding?: string,
  ) {}

  async read(): Promise<Revision> {
    const isDeleted = !(await this.readIfPresent());
    const text = withLineFeeds(decodeText(this.latest, this.encoding));
    return { text, version: versionOf(this.latest), isDeleted };
  }

  /**
   * Saves the text and gives the new version. If the file has changed since `revision.version`, saves nothing
   * and gives undefined. A deleted file is created again.
   */
  save(revision: Revision): Promise<string | undefined> {
    const save = () => this.replace(revision);
    return (this.saving = this.saving.then(save, save));
  }

  private async readIfPresent(): Promise<Buffer | undefined> {
    return fileIdentity(this.path) ? (this.latest = await readBytes(this.path, this.limits)) : undefined;
  }

  private async replace({ text, version }: Revision): Promise<string | undefined> {
    const { path } = this;
    const old = await this.readIfPresent();
    if (old && versionOf(old) !== version) return undefined;
    const bytes = encodeLike(this.latest, text, path, this.encoding);
    await attempting<unknown>(`save ${path}`, () =>
      old ? this.checkWritable() : mkdir(dirname(path), { recursive: true }),
    );
    const staged = await stageOutput(path, bytes);
    // Writing took time, in which the other editor may have saved.
    const isChanged = await this.readIfPresent().then(
      (now) => now && !old?.equals(now),
      () => true,
    );
    await (isChanged ? staged.discard() : staged.commit());
    return isChanged ? undefined : versionOf((this.latest = bytes));
  }

  /** A save renames a new file into place, which the old file's permissions would not prevent. */
  private async checkWritable(): Promise<void> {
    if (((await stat(this.path)).mode & WRITABLE) === 0)
      throw new InputError(`cannot save ${this.path}: it is read-only`, {
        wayOut: 'Make the file writable, or export the XAML.',
      });
    await access(this.path, constants.W_OK);
  }
}
