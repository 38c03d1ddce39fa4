import { workerData } from 'node:worker_threads';
import type { WorkerOrders } from '../render/cpu/platform.js';
import { work } from '../render/cpu/work.js';

await work(workerData as WorkerOrders);
