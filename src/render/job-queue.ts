/** Runs asynchronous jobs one after another, whether or not earlier jobs failed. */
export class JobQueue {
  private last: Promise<unknown> = Promise.resolve();

  /**
   * Queues a job. If `signal` is aborted while the job waits, the promise rejects at once and the job never runs.
   * A job that has begun must watch the signal itself, so the promise settles only after the job has stopped.
   */
  run<Result>(job: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = () => reject(signal?.reason as Error);
      signal?.addEventListener('abort', leave, { once: true });
      const start = () => {
        signal?.removeEventListener('abort', leave);
        signal?.throwIfAborted();
        return job();
      };
      this.last = this.last.then(start).then(resolve, reject);
    });
  }
}
