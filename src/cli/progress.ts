/** Updates the progress bar. */
export type ShowProgress = (done: number, total: number) => void;

/** Runs a long job with a bar, if standard error is a terminal. */
export async function withProgress(unit: string, job: (show: ShowProgress) => Promise<void>): Promise<void> {
  const bar = process.stderr.isTTY ? await createBar(unit) : undefined;
  try {
    await job((done, total) => {
      if (!bar?.isActive) bar?.start(total, done);
      else bar.update(done);
    });
  } finally {
    bar?.stop();
  }
}

async function createBar(unit: string) {
  const { default: progress } = await import('cli-progress');
  const format = `{bar} {value}/{total} ${unit}, {eta_formatted} left`;
  const options = { format, barsize: 30, linewrap: true, clearOnComplete: true, gracefulExit: false };
  return new progress.SingleBar(options, progress.Presets.shades_classic);
}
