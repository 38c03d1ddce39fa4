// Ctrl-C. A listener for a signal runs only when the event loop is free, so the command has none while it does its own
// work, and the system ends it at once. Work that holds a temporary file for long is done in a worker instead.
import { constants } from 'node:os';
import { say } from './messages.js';

/** SIGBREAK is Ctrl-Break, on Windows. */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;
/** The status of a Windows process that Ctrl-C ended, STATUS_CONTROL_C_EXIT. */
const CONTROL_C_EXIT = 0xc000013a | 0;

/** Until the returned function is called, a signal runs `cleanUp` before it ends the process. */
export function onInterruption(cleanUp: () => Promise<void>): () => void {
  const listener = (signal: NodeJS.Signals): void => void cleanUp().finally(() => endBy(signal));
  const stopListening = (): void => SIGNALS.forEach((signal) => process.off(signal, listener));
  for (const signal of SIGNALS) process.on(signal, listener);

  /** The process must die of the signal, so that a shell's loop stops too. */
  function endBy(signal: NodeJS.Signals): never {
    say(`viewport3d: stopped by ${signal}; no unfinished file is left`);
    // Windows has no signals, and there `kill` would end the process before any exit handler ran.
    if (process.platform === 'win32') process.exit(CONTROL_C_EXIT);
    stopListening();
    // If this process is writing a file too, the listener that `removeOnExit` added removes the temporary file.
    process.emit(signal, signal);
    process.kill(process.pid, signal);
    // The first process of a container cannot kill itself.
    process.exit(128 + constants.signals[signal]);
  }
  return stopListening;
}
