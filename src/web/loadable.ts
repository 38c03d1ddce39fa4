/** The state of a value that may have to be fetched. */
export type LoadState =
  | { readonly status: 'loading'; readonly request: AbortController; readonly done: Promise<void> }
  | { readonly status: 'ready' }
  | { readonly status: 'failed'; readonly error: Error };

/**
 * A value that is set directly or loaded asynchronously. The latest request always wins, because each request
 * aborts the one before. While a request is loading, and after it has failed, the previous value stays.
 */
export class Loadable<Value> {
  state: LoadState = { status: 'ready' };

  constructor(
    public value: Value,
    private readonly onValue: (value: Value) => void,
    private readonly onError: (error: Error) => void,
  ) {}

  get isLoading(): boolean {
    return this.state.status === 'loading';
  }

  get error(): Error | undefined {
    return this.state.status === 'failed' ? this.state.error : undefined;
  }

  set(value: Value): void {
    this.enter({ status: 'ready' });
    this.value = value;
    this.onValue(value);
  }

  /** Calls `read` in a microtask, so that several requests in a row cause only one load. */
  load(read: (signal: AbortSignal) => Value | Promise<Value>): void {
    const request = new AbortController();
    const { signal } = request;
    const run = async () => {
      signal.throwIfAborted();
      const value = await read(signal);
      signal.throwIfAborted();
      // This request is complete, and the value may still use its signal to fetch images.
      this.state = { status: 'ready' };
      this.set(value);
    };
    const done = Promise.resolve()
      .then(run)
      .catch((error: unknown) => {
        if (!signal.aborted) this.fail(error as Error);
      });
    this.enter({ status: 'loading', request, done });
  }

  fail(error: Error): void {
    this.enter({ status: 'failed', error });
    this.onError(error);
  }

  /** Abandons the request that is loading, if there is one. */
  cancel(): void {
    if (this.isLoading) this.enter({ status: 'ready' });
  }

  /** Resolves when no request is loading. */
  async settled(): Promise<void> {
    while (this.state.status === 'loading') await this.state.done;
  }

  private enter(state: LoadState): void {
    if (this.state.status === 'loading') this.state.request.abort();
    this.state = state;
  }
}
