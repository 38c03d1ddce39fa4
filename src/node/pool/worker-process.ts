import { type ChildProcess, type IOType, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../diagnostics/index.js';
import { BoundError } from './bound-error.js';
import { removeLeftovers } from './leftovers.js';
import {
  type Bounds,
  type Job,
  type Leftover,
  type Reply,
  type Report,
  WORKER_FLAG,
  type WorkerSetup,
} from './protocol.js';

/** How to start a worker. */
export interface WorkerOptions extends Bounds {
  /** The module that calls `serveTasks`. */
  readonly module: URL;
  /** Arguments for the module. */
  readonly args?: readonly string[];
  /** Options for Node. */
  readonly execArgv?: readonly string[];
  /** For each descriptor from 0, whether the worker shares the parent's. By default it shares none. */
  readonly stdio?: readonly IOType[];
}

/** How much of the end of a worker's standard error is kept, to explain a crash. */
const KEPT_CHARACTERS = 4000;

/** The parent's side of one worker process. It never keeps the parent alive, except while it is being killed. */
export class WorkerProcess {
  /** Resolves when the process has ended, and its leftovers have been removed. */
  readonly ended: Promise<void>;
  /** True from the moment when the process is killed. */
  hasEnded = false;
  residentMegabytes = 0;
  private readonly child: ChildProcess;
  private readonly leftovers = new Map<string, Leftover>();
  private exceeded: keyof Bounds | undefined;
  private errorOutput = '';
  private onReply: ((reply?: Reply) => void) | undefined;

  constructor(private readonly options: WorkerOptions) {
    const {
      module,
      args = [],
      execArgv = [],
      stdio = ['ignore', 'ignore', 'pipe'],
      timeout,
      memory,
    } = options;
    const reportDescriptor = stdio.length + 1;
    const setup: WorkerSetup = { timeout, memory, parentPid: process.pid, reportDescriptor };
    this.child = spawn(
      process.execPath,
      [...execArgv, fileURLToPath(module), WORKER_FLAG, JSON.stringify(setup), ...args],
      {
        windowsHide: true,
        // Reading the extra certificates slows Node's start, and only a worker that runs a whole command may connect.
        env: {
          ...process.env,
          ELECTRON_RUN_AS_NODE: '1',
          ...(stdio[2] !== 'inherit' && { NODE_EXTRA_CA_CERTS: undefined }),
        },
        stdio: [...stdio, 'ipc', 'pipe'],
        serialization: 'advanced',
      },
    );
    this.child.on('error', ({ message }) => (this.errorOutput += message));
    this.child.on('message', (message: unknown) => {
      // Under `node --watch`, Node itself sends messages on the channel.
      if ((message as Partial<Reply> | null)?.residentMegabytes === undefined) return;
      const reply = message as Reply;
      this.residentMegabytes = reply.residentMegabytes;
      this.onReply?.(reply);
      if (reply.isBroken) void this.kill();
    });
    this.ended = new Promise((resolve) => this.child.once('close', resolve)).then(() => this.cleanUp());
    this.child.unref();
    // A process that could not be made, for lack of descriptors, has no pipes.
    if (this.child.pid !== undefined) this.readPipes(reportDescriptor);
  }

  /** Resolves when the worker can take a job. Call it as soon as the worker is made. */
  async untilReady(): Promise<void> {
    const reply = await this.nextReply();
    if (!reply || reply.error) throw reply?.error ?? this.crashError('a worker could not start, and');
  }

  /** Runs one job. `subject` names its input in errors. */
  async run(job: Job, subject: string): Promise<unknown> {
    if (this.hasEnded) throw this.explainEnd(subject);
    this.child.send(job);
    const reply = await this.nextReply();
    if (!reply) throw this.explainEnd(subject);
    const { result, error, problem } = reply;
    if (!error) return result;
    throw problem ? Object.assign(new InputError(problem.reason, problem), { stack: error.stack }) : error;
  }

  /** Kills the process, and resolves as `ended` does. */
  kill(): Promise<void> {
    this.hasEnded = true;
    for (const handle of [this.child, this.child.channel, ...this.pipes()]) handle?.ref();
    if (this.child.pid !== undefined) this.child.kill('SIGKILL');
    return this.ended;
  }

  /** Resolves to undefined if the process ends first. */
  private nextReply(): Promise<Reply | undefined> {
    return new Promise<Reply | undefined>((resolve) => (this.onReply = resolve)).finally(
      () => (this.onReply = undefined),
    );
  }

  private pipes(): Socket[] {
    return this.child.pid === undefined ? [] : (this.child.stdio.filter(Boolean) as Socket[]);
  }

  private readPipes(reportDescriptor: number): void {
    this.child.channel?.unref();
    for (const pipe of this.pipes())
      pipe
        .unref()
        .setEncoding('utf8')
        .on('error', () => undefined);
    this.child.stderr?.on('data', (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-KEPT_CHARACTERS);
    });
    let unfinished = '';
    this.child.stdio[reportDescriptor]?.on('data', (text: string) => {
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) this.takeReport(JSON.parse(line) as Report);
    });
  }

  private takeReport({ exceeded, added, removed }: Report): void {
    this.exceeded ??= exceeded;
    if (added) this.leftovers.set(JSON.stringify(added), added);
    if (removed) this.leftovers.delete(JSON.stringify(removed));
  }

  private cleanUp(): void {
    this.hasEnded = true;
    this.onReply?.();
    removeLeftovers([...this.leftovers.values()]);
  }

  private explainEnd(subject: string): Error {
    const bound = this.exceeded ?? (/out of memory/i.test(this.errorOutput) ? 'memory' : undefined);
    return bound
      ? new BoundError(subject, bound, this.options[bound])
      : this.crashError(`the worker for ${subject}`);
  }

  private crashError(lead: string): Error {
    const { signalCode, exitCode } = this.child;
    const hint = signalCode === 'SIGKILL' ? ', perhaps because the system ran out of memory' : '';
    return new Error(`${lead} ended with ${signalCode ?? `status ${exitCode ?? 0}`}${hint}`, {
      cause: this.errorOutput,
    });
  }
}
