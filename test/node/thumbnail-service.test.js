import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { binaryStl } from '../formats/support.js';
import { slices } from '../support/heavy-scenes.js';
import { isPosix } from '../support/systems.js';
import { startService, thumbnailOf } from '../support/thumbnails.js';
import { flatImage, NAMESPACES, texturedScene, workspace } from '../support/workspace.js';

async function serviceIn(folder, environment) {
  const service = await startService(folder.path(), { WORKERS: '1', ...environment });
  onTestFinished(() => service.stop());
  return service;
}
const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

test('the service is under 100 lines', () => {
  expect(readFileSync('examples/thumbnails/service.js', 'utf8').split('\n').length).toBeLessThan(100);
});

test('each upload gets its picture or its reason, and nothing is left or revealed', async () => {
  const secret = await flatImage('red').png().toBuffer();
  const folder = workspace({
    'a.stl': binaryStl(),
    'secret.png': secret,
    'b/a.xaml': texturedScene('absent.png'),
  });
  const before = folder.list();
  const { url, upload, stop } = await serviceIn(folder, { MAX_BYTES: '100000' });
  expect(url.hostname).toBe('127.0.0.1');
  expect(await bytesOf(await upload('..%2F..%2FPart.STL?v=1', binaryStl()))).toEqual(
    await thumbnailOf(folder.path('a.stl')),
  );
  expect(await bytesOf(await upload('a.xaml', texturedScene('../secret.png')))).toEqual(
    await thumbnailOf(folder.path('b/a.xaml')),
  );

  const tooLarge = Buffer.alloc(3e6);
  for (const [request, status, message] of [
    [() => fetch(url), 405, 'Send a file'],
    [() => upload('a.js', 'x'), 415, '.xaml, .glb'],
    [() => upload('a.stl', tooLarge), 413, 'at most 100000 bytes'],
    [() => upload('a.stl', new Blob([tooLarge]).stream(), { duplex: 'half' }), 413, 'at most 100000 bytes'],
    [() => upload('a.stl', binaryStl().subarray(0, 100)), 422, 'upload.stl'],
    [() => upload('a.glb', ''), 422, 'upload.glb'],
    [() => upload('a.xaml', `<Grid ${NAMESPACES}>\n<Grid Width="wide" /></Grid>`), 422, 'Line 2: '],
  ]) {
    const response = await request();
    const text = await response.text();
    expect([response.status, text]).toEqual([status, expect.stringContaining(message)]);
    expect(text).not.toMatch(/thumbnail-|viewport3d-/);
  }
  expect(folder.list()).toEqual(before);
  if (isPosix) expect(await stop('SIGTERM')).toEqual([0, null]);
});

test('a full service says so, and a client that leaves frees its place', async () => {
  const folder = workspace();
  const { upload } = await serviceIn(folder, { MAX_REQUESTS: '1', TIMEOUT_SECONDS: '600' });
  const neverEnding = new ReadableStream({ start: (body) => body.enqueue(new Uint8Array(9)) });
  for (const body of [slices(50_000), neverEnding]) {
    const leave = new AbortController();
    const slow = upload('a.xaml', body, { signal: leave.signal, duplex: 'half' }).catch(() => 'left');
    await expect.poll(folder.list, { timeout: 20_000 }).toHaveLength(1);
    const busy = await upload('a.stl', binaryStl());
    expect([busy.status, busy.headers.get('retry-after')]).toEqual([503, '1']);
    leave.abort();
    expect(await slow).toBe('left');
    await expect.poll(folder.list, { timeout: 20_000 }).toEqual([]);
    expect((await upload('a.stl', binaryStl())).status).toBe(200);
  }
});
