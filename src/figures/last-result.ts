/** Keeps the result of some work for as long as the work's inputs stay the same objects and values. */
export class LastResult<Result> {
  private known: { readonly inputs: readonly unknown[]; readonly result: Result } | undefined;

  get(inputs: readonly unknown[], work: () => Result): Result {
    if (
      this.known?.inputs.length !== inputs.length ||
      this.known.inputs.some((input, i) => input !== inputs[i])
    )
      this.known = { inputs, result: work() };
    return this.known.result;
  }
}
