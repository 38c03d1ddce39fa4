import { byId } from '../page.js';
import { requestJson } from './requests.js';

const POLL_MILLISECONDS = 300;

/**
 * Calls `onChange` when a file of the scene may have changed, and shows a banner while the server does not answer.
 * The page polls because a browser allows all its tabs only six connections to a server, and a stream would hold one.
 */
export async function followServer(onChange: () => void): Promise<never> {
  for (let seen; ;) {
    const count = await requestJson<number>('changes').catch(() => undefined);
    byId('offline').hidden = count !== undefined;
    if (count !== undefined && count !== seen) onChange();
    seen = count;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}
