/** Runs jobs one after another, whether or not those before them failed. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    const done = this.#last.then(job);
    this.#last = done.catch(() => undefined);
    return done;
  }
}
