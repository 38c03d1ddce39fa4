import { instantiateKernel } from './kernel.js';
import { TaskQueue } from './task-queue.js';

/** What a worker thread needs to share the drawing. It can be sent in a message. */
export interface WorkerSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly workspace: number;
}

/** The main function of a worker thread. */
export async function runWorker({ module, memory, workspace }: WorkerSetup): Promise<never> {
  const kernel = await instantiateKernel(module, memory);
  kernel.attach(workspace);
  return new TaskQueue(memory, kernel).serve();
}
