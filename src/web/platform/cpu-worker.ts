import { runWorker, type WorkerSetup } from '../../render/cpu/worker.js';

addEventListener('message', ({ data }: MessageEvent<WorkerSetup>) => {
  postMessage('started');
  runWorker(data).catch(reportError);
});
