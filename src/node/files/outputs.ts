// Which files a run may replace.
import { lstatSync } from 'node:fs';
import { InputError } from '../../diagnostics/index.js';
import { type FileRole, hasMark } from './marks.js';
import { type Content, writeOutput } from './output-file.js';
import { fileIdentity } from './read-file.js';

/** Where an output goes. */
export interface Destination {
  readonly path: string;
  /** Set if viewport3d chose the name, or part of it. Absent if the user gave the whole name. */
  readonly role?: FileRole;
}

/**
 * Writes the outputs of one run. No output replaces a file that the run read, and a name that viewport3d
 * chose replaces only a file that viewport3d wrote in the same role.
 */
export class Outputs {
  private readonly inputs = new Set<string | undefined>();

  /** `filesRead` holds the `fileIdentity` of each input. */
  constructor(filesRead: Iterable<string | undefined> = []) {
    this.protect(filesRead);
  }

  /** Adds to the inputs. */
  protect(filesRead: Iterable<string | undefined>): void {
    for (const identity of filesRead) if (identity !== undefined) this.inputs.add(identity);
  }

  /** Whether the file at `path` is an earlier output in `role`, which this run did not read. */
  isEarlierOutput(path: string, role: FileRole): boolean {
    const identity = fileIdentity(path);
    return identity !== undefined && !this.inputs.has(identity) && hasMark(path, role);
  }

  /** Throws an InputError if writing there would destroy a file that must be kept. */
  check({ path, role }: Destination): void {
    if (this.inputs.has(fileIdentity(path))) {
      throw new InputError(`cannot write ${path}: it is one of the files that were read`, {
        wayOut: 'Choose another name for the output.',
      });
    }
    if (role === undefined || !exists(path) || this.isEarlierOutput(path, role)) return;
    throw new InputError(`cannot write ${path}: it exists, and is not an earlier output of this kind`, {
      wayOut: 'Choose another name or folder for the output, or delete the file if it is not needed.',
    });
  }

  /** Checks the destination, then writes the file whole or not at all. */
  async write(destination: Destination, content: Content): Promise<void> {
    this.check(destination);
    await writeOutput(destination.path, content);
  }
}

/** True for a broken link too. */
function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    // Writing will report what is wrong with the path.
    return false;
  }
}
