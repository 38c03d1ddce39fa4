import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // The built package runs as users run it, untransformed.
    server: { deps: { external: [/\/dist\//] } },
  },
});
