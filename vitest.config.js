import { defineConfig } from 'vitest/config';

/** These need a browser, a database server, ffmpeg or a software GPU. The other tests need only npm. */
const SYSTEM_TESTS = 'test/**/*.system.test.js';

export default defineConfig({
  test: {
    // The default leaves a core idle, which on a machine with two doubles the time.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // The built package runs as users run it, untransformed.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      { extends: true, test: { name: 'portable', include: ['test/**/*.test.js'], exclude: [SYSTEM_TESTS] } },
      { extends: true, test: { name: 'system', include: [SYSTEM_TESTS] } },
    ],
  },
});
