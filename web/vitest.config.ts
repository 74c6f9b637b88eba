import { defineConfig } from 'vitest/config';
import vite from './vite.config.ts';

export default defineConfig({
  resolve: vite.resolve,
  test: {
    maxWorkers: 1,
    projects: [
      { extends: true, test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 60_000 } },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['e2e/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
