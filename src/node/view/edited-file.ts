import { createHash } from 'node:crypto';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { decodeText, encodingOf } from '../../diagnostics/text-encoding.js';
import { stageOutput } from '../files/output-file.js';
import { readBytes } from '../files/read-file.js';
import type { Revision } from './protocol.js';

const BYTE_ORDER_MARK = '\ufeff';

/** Encodes text as `old` is encoded. Throws for a letter that the encoding lacks, and for a multi-byte code page. */
function encode(text: string, old: Buffer, fallback: string | undefined): Buffer {
  const encoding = encodingOf(old, fallback).toLowerCase();
  if (encoding !== 'utf-8' && encoding !== 'utf-16le')
    return Buffer.from(createSinglebyteEncoder(encoding)(text));
  const mark = Buffer.from(BYTE_ORDER_MARK, encoding);
  return Buffer.from(old.subarray(0, mark.length).equals(mark) ? BYTE_ORDER_MARK + text : text, encoding);
}

const versionOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('base64url');

/** A text file that another editor may have open too. */
export class EditedFile {
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly limits: Limits,
    private readonly encoding?: string,
  ) {}

  async read(): Promise<Revision> {
    const bytes = await readBytes(this.path, this.limits);
    return { text: decodeText(bytes, this.encoding).replace(/\r\n?/g, '\n'), version: versionOf(bytes) };
  }

  /**
   * Saves the text and gives the new version. If the file has changed since `revision.version`, saves nothing
   * and gives undefined.
   */
  save(revision: Revision): Promise<string | undefined> {
    const save = () => this.replace(revision);
    return (this.saving = this.saving.then(save, save));
  }

  private async replace({ text, version }: Revision): Promise<string | undefined> {
    const old = await readBytes(this.path, this.limits);
    if (versionOf(old) !== version) return undefined;
    const bytes = this.encodeLike(old, text);
    const staged = await stageOutput(this.path, bytes);
    // Writing took time, in which the other editor may have saved.
    const latest = await readBytes(this.path, this.limits).catch(() => undefined);
    const isUnchanged = latest?.equals(old);
    await (isUnchanged ? staged.commit() : staged.discard());
    return isUnchanged ? versionOf(bytes) : undefined;
  }

  /** Encodes text with the encoding and the line ends that the old file has. */
  private encodeLike(old: Buffer, text: string): Buffer {
    const oldText = decodeText(old, this.encoding);
    const newText = oldText.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;
    try {
      // Bytes that could not be decoded would be lost, which encoding the old text reveals.
      if (encode(oldText, old, this.encoding).equals(old)) return encode(newText, old, this.encoding);
    } catch {
      // The refusal below covers every cause.
    }
    throw new InputError(`cannot save ${this.path} in its encoding without changing some letters`, {
      wayOut: 'Export the XAML instead, or convert the file to UTF-8.',
    });
  }
}
