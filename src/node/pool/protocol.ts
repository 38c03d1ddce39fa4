// What a pool and its worker processes tell each other. Jobs and replies travel on Node's IPC channel. Reports travel
// on a pipe of their own, which any thread can write to while the worker's event loop is blocked.
import { writeSync } from 'node:fs';
import type { Problem } from '../../diagnostics/index.js';

/** The first argument of a worker process. The second is its `WorkerSetup`, as JSON. */
export const WORKER_FLAG = '--viewport3d-worker';

/** What one job may use. A bound that is absent does not apply. */
export interface Bounds {
  /** Seconds from the moment when a worker takes the job. */
  readonly timeout?: number;
  /** Megabytes of resident memory in the worker's process. */
  readonly memory?: number;
}

/** What a worker is told when it starts. */
export interface WorkerSetup extends Bounds {
  readonly parentPid: number;
  readonly reportDescriptor: number;
}

/** The functions that a worker offers, by name. Their arguments and results must be plain data. */
export type Tasks = Readonly<Record<string, (...args: never[]) => Promise<unknown>>>;

/** One call of a task. */
export interface Job {
  readonly task: string;
  readonly args: readonly unknown[];
  /** The parent's working directory when the job was given. */
  readonly directory: string;
}

/** A worker's answer to a job. A worker also sends an empty reply once it is ready. */
export interface Reply {
  readonly result?: unknown;
  readonly error?: Error;
  /** An InputError crosses the channel as a plain Error, so its fields are sent beside it. */
  readonly problem?: Problem;
  /** The error was an uncaught exception, so the worker must not be given another job. */
  readonly isBroken?: boolean;
  readonly residentMegabytes: number;
}

/** A temporary file or folder, or a child process, that must not remain after its owner ends. */
export type Leftover = { readonly path: string } | { readonly pid: number };

/** Why a worker is about to kill itself, or a change in what its parent must then clean up. */
export interface Report {
  readonly exceeded?: keyof Bounds;
  readonly added?: Leftover;
  readonly removed?: Leftover;
}

/** This process's setup, or undefined if the process is not a worker. */
export function workerSetup(): WorkerSetup | undefined {
  return process.argv[2] === WORKER_FLAG ? (JSON.parse(process.argv[3]) as WorkerSetup) : undefined;
}

/** Sends a report at once, as one line of JSON. */
export function sendReport({ reportDescriptor }: WorkerSetup, report: Report): void {
  writeSync(reportDescriptor, `${JSON.stringify(report)}\n`);
}

/** The memory that this process holds, of every kind. */
export function residentMegabytes(): number {
  return process.memoryUsage.rss() / 1e6;
}

/** A worker shares its job's start time with its watchdog. These values stand in for the time when no job is running. */
export const [IDLE, KILLED] = [0n, -1n];
