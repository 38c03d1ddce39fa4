// The command's MP4 and WebM films, which need ffmpeg.
import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hasFullDevice, isPosix } from '../support/systems.js';
import { slidingScene, workspace } from '../support/workspace.js';
import { endOf, expectInterruptedFilmLeavesOldFile, inShell } from './support.js';

const sliding = (files) => workspace({ 'a.xaml': slidingScene, ...files });

test.each([
  ['mp4', 'h264'],
  ['webm', 'vp9'],
])("%s is %s, and replaces its own file but not a user's", async (format, codec) => {
  const { run, path } = sliding();
  const [line, file] = [`render a.xaml --size 16x16 --duration 10 --format ${format}`, path(`a.${format}`)];
  await run(line);
  expect((await run(line)).status).toBe(0);
  expect(String(execFileSync('ffprobe', ['-v', 'error', '-show_streams', file]))).toContain(
    `codec_name=${codec}`,
  );
  execFileSync('ffmpeg', ['-v', 'error', '-y', '-f', 'lavfi', '-i', 'color=s=16x16:d=0.1', file]);
  expect((await run(line)).stderr).toContain('not an earlier output');
});

test.runIf(isPosix)(
  'a video says so when there is no ffmpeg, and passes on its words when it fails',
  async () => {
    const { run, list, path } = sliding({ 'bin/ffmpeg': '#!/bin/sh\necho "Out of memory" >&2; exit 1' });
    chmodSync(path('bin/ffmpeg'), 0o755);
    const withPath = (PATH) => run('render a.xaml --duration 1 -o a.webm', { env: { PATH } });
    expect(await withPath(path())).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('without ffmpeg'),
    });
    expect(await withPath(path('bin'))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('ffmpeg failed: Out of memory'),
    });
    expect(list()).toEqual(['a.xaml', 'bin']);
  },
);

test.runIf(isPosix)('an ffmpeg without H.264 is an error', async () => {
  // Like the real one, this ffmpeg falls back on another codec unless the codec is named.
  const script = `#!/bin/sh\ncase "$*" in *"-c:v h264"*) echo "Unknown encoder 'h264'" >&2; exit 1;; esac; /bin/cat >/dev/null`;
  const { run, path } = sliding({ 'bin/ffmpeg': script });
  chmodSync(path('bin/ffmpeg'), 0o755);
  const { status, stderr } = await run('render a.xaml --size 16x16 --duration 1 -o a.mp4', {
    env: { PATH: path('bin') },
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('has no H.264 encoder')]);
});

test.runIf(hasFullDevice).each(['mp4', 'webm'])(
  'a full disk fails a short film in %s, which ffmpeg writes only as it ends',
  (format) => {
    const line = `viewport3d render a.xaml --size 16x16 --duration 0.2 --format ${format} -o /dev/full`;
    expect(inShell(sliding(), line)).toEqual([1, expect.stringContaining('No space left on device')]);
  },
);

const TO_OUTPUT = 'render a.xaml --size 64x64 --turntable --format mp4 -o -';

test.runIf(isPosix)('a full disk fails a video on standard output', () => {
  expect(inShell(sliding(), `ulimit -f 1; viewport3d ${TO_OUTPUT} > out`)).toEqual([
    1,
    expect.stringContaining('file too large'),
  ]);
});

test('a closed pipe fails a video', async () => {
  const child = sliding().start(TO_OUTPUT);
  child.stdout.destroy();
  expect(await endOf(child)).toEqual([1, expect.stringContaining('cannot write to standard output')]);
});

test.runIf(isPosix)('Ctrl-C leaves the old video and no other file', () =>
  expectInterruptedFilmLeavesOldFile('mp4'),
);
