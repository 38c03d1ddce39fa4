import { instantiateKernel } from './kernel.js';
import type { WorkerOrders } from './platform.js';
import { TaskBoard } from './task-board.js';

/** The life of a worker thread. */
export async function work({ module, memory, workspace }: WorkerOrders): Promise<never> {
  const kernel = await instantiateKernel(module, memory);
  kernel.attach(workspace);
  return new TaskBoard(memory, kernel).serve();
}
