import type { WorkerOrders } from '../../render/cpu/platform.js';
import { work } from '../../render/cpu/work.js';

addEventListener('message', ({ data }: MessageEvent<WorkerOrders>) => {
  postMessage('started');
  work(data).catch(reportError);
});
