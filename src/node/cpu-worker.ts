import { workerData } from 'node:worker_threads';
import { runWorker, type WorkerSetup } from '../render/cpu/worker.js';

await runWorker(workerData as WorkerSetup);
