import { getSystemErrorMap } from 'node:util';
import { InputError } from '../../diagnostics/index.js';

const WAYS_OUT: Readonly<Record<string, string | undefined>> = {
  ENOENT: 'Check the path, and that its folder exists.',
  ENOSPC: 'Free some space, or write elsewhere.',
  EPIPE: 'The program that was reading the output stopped before its end.',
};

/** Runs a file operation, and turns the system's refusal into "cannot write a.png: no space left on device". */
export async function attempting<Result>(attempt: string, run: () => Promise<Result>): Promise<Result> {
  try {
    return await run();
  } catch (error) {
    const [code, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw code ? new InputError(`cannot ${attempt}: ${cause}`, { wayOut: WAYS_OUT[code] }) : error;
  }
}
