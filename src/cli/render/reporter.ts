import { Outputs } from '../../node/files/outputs.js';
import { describeError, fail, say } from '../messages.js';
import type { Outcome } from './picture.js';
import type { Job } from './plan.js';

/** Writes each job's file as soon as the job ends, prints its messages, and counts the failures. */
export class Reporter {
  failures = 0;
  private readonly outputs: Outputs;

  /** `filesRead` has the `fileIdentity` of each file that no output may replace. It grows as the jobs end. */
  constructor(readonly filesRead: Set<string | undefined>) {
    this.outputs = new Outputs(filesRead);
  }

  async deliver(job: Job, { bytes, error, warnings = [], filesRead = new Set() }: Outcome): Promise<void> {
    this.outputs.protect(filesRead);
    for (const identity of filesRead) this.filesRead.add(identity);
    warnings.forEach(say);
    if (error) this.fail(error);
    if (bytes)
      await this.outputs
        .write(job.output, bytes)
        .catch((cause: unknown) => this.fail(describeError(cause, job.input)));
  }

  private fail(message: string): void {
    this.failures++;
    fail(message);
  }
}
