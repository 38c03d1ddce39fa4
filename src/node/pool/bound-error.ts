import { counted, InputError } from '../../diagnostics/input-error.js';

/** A job was stopped because it took too long or needed too much memory. */
export class BoundError extends InputError {
  /** `amount` is in seconds or megabytes. It is absent if the job filled Node's heap, with no bound given. */
  constructor(
    subject: string,
    /** The option whose bound was passed. */
    readonly bound: 'timeout' | 'memory',
    amount?: number,
  ) {
    const [reason, wayOut] = explain(bound, amount);
    super(`${subject} ${reason}`, { wayOut });
  }
}

function explain(bound: BoundError['bound'], amount: number | undefined): [reason: string, wayOut: string] {
  if (amount === undefined)
    return ['ran out of memory', "Raise Node's limit with NODE_OPTIONS=--max-old-space-size=MEGABYTES."];
  if (bound === 'memory') {
    return [
      `needed more memory than the bound of ${counted(amount, 'megabyte')}`,
      'If that is intended, raise the option memory, which is in megabytes.',
    ];
  }
  return [
    `took longer than the timeout of ${counted(amount, 'second')}`,
    'If that is intended, raise --timeout, or the option timeout. Both are in seconds.',
  ];
}
