// The library's MP4 and WebM films, which need ffmpeg.
import { execFileSync } from 'node:child_process';
import { parse, renderFilm } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/pictures.js';
import { isPosix } from '../support/systems.js';
import { slidingScene, workspace } from '../support/workspace.js';

/** A name that ffmpeg could take for an option or a protocol. Windows allows no colon. */
const NAME = isPosix ? '-a b:c' : '-a b';

/** Every frame of a film as ffmpeg shows it. */
function decode(file, width, height) {
  const bytes = execFileSync(
    'ffmpeg',
    ['-v', 'error', '-i', file, ...'-vsync 0 -f rawvideo -pix_fmt rgba -'.split(' ')],
    { maxBuffer: 1 << 26 },
  );
  const length = 4 * width * height;
  return Array.from({ length: bytes.length / length }, (_, i) => ({
    width,
    height,
    data: bytes.subarray(i * length, (i + 1) * length),
  }));
}

test.each(['mp4', 'webm'])('%s of odd width has every frame, in the right colours', async (format) => {
  const width = 66;
  const { path } = workspace();
  const options = { size: '65x64', duration: 1, fps: 10, set: 'paint.Color=#C86432' };
  await renderFilm(await parse(slidingScene), path(`${NAME}.${format}`), options);
  const shown = decode(path(`${NAME}.${format}`), width, 64);
  expect(shown).toHaveLength(10);
  const colors = [
    pixelAt(shown[0], 24, 32),
    pixelAt(shown[9], 24, 32),
    pixelAt(shown[9], width - 1, 2),
  ].flat();
  [200, 100, 50, ...Array(9).fill(255)].forEach((level, i) =>
    expect(Math.abs(colors[i] - level)).toBeLessThan(5),
  );
});

test('an aborted video leaves no file', async () => {
  const { path, list } = workspace();
  const controller = new AbortController();
  const options = {
    size: '32x32',
    duration: 10,
    signal: controller.signal,
    onProgress: (done) => done === 9 && controller.abort(),
  };
  await expect(renderFilm(await parse(slidingScene), path('a.mp4'), options)).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(list()).toEqual([]);
});
