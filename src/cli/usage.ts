import type { Command } from 'commander';
import { InputError } from '../diagnostics/index.js';

/** Runs a check of the command line, whose refusal is wrong usage and not bad input. */
export function asUsage<Result>(command: Command, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (error instanceof InputError) command.error(`error: ${error.message}`);
    throw error;
  }
}
