import { InputError, type Problem } from '../../src/diagnostics/index.js';

/** Fetches from the playground's server. Throws an InputError for any error status other than `expected`. */
export async function request(path: string, init?: RequestInit, expected?: number): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new InputError('the playground cannot reach its server', { wayOut: 'Is it still running?' });
  });
  if (response.ok || response.status === expected) return response;
  const {
    reason = `cannot fetch ${path}: ${response.status}`,
    wayOut,
    location,
  } = (await response.json().catch(() => ({}))) as Partial<Problem>;
  throw new InputError(reason, { wayOut, location });
}

export async function requestJson<Answer>(path: string): Promise<Answer> {
  return (await (await request(path)).json()) as Answer;
}
