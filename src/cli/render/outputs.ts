import {
  type Content,
  fileIdentity,
  refuseToOverwrite,
  type StagedFile,
  stageOutput,
} from '../../node/files/output-file.js';
import { describeError, fail, say } from '../messages.js';
import type { Outcome } from './picture.js';
import type { Job } from './plan.js';

/** Writes and reports what a command made, and never over a file that it read. */
export class Outputs {
  failures = 0;
  private readonly inputs: Set<string | undefined>;
  private readonly waiting = new Map<string, StagedFile>();

  constructor(
    inputs: readonly string[],
    private readonly isBatch: boolean,
  ) {
    this.inputs = new Set(inputs.map(fileIdentity));
  }

  protect(filesRead: Iterable<string | undefined>): void {
    for (const identity of filesRead) this.inputs.add(identity);
  }

  /** In a batch, a file that exists may be the texture of a later scene, so it is replaced only at the end. */
  async write(path: string, content: Content): Promise<void> {
    refuseToOverwrite(path, this.inputs);
    const staged = await stageOutput(path, content);
    if (this.isBatch && fileIdentity(path)) this.waiting.set(path, staged);
    else await staged.commit();
  }

  async deliver(job: Job, { bytes, error, warnings = [], filesRead = new Set() }: Outcome): Promise<void> {
    this.protect(filesRead);
    warnings.forEach(say);
    if (error) this.report(error);
    if (bytes)
      await this.write(job.output, bytes).catch((cause: unknown) =>
        this.report(describeError(cause, job.input)),
      );
  }

  async finish(): Promise<void> {
    for (const [path, staged] of this.waiting) {
      try {
        refuseToOverwrite(path, this.inputs);
        await staged.commit();
      } catch (error) {
        await staged.discard();
        this.report(describeError(error));
      }
    }
  }

  private report(message: string): void {
    this.failures++;
    fail(message);
  }
}
