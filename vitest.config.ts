import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These measure the load of the cores or the space on the disk, so nothing may run beside them. */
const ALONE = ['tests/native/{linux,lab}.test.ts', 'tests/cli/lab.test.ts'];

export default defineConfig({
  define: { __FAKE_MAC_ALLOWED__: 'true' },
  test: {
    globalSetup: ['tests/support/quick-node.ts'],
    setupFiles: ['tests/support/setup.ts'],
    testTimeout: 60_000,
    // Removing a file's fake Macs can take longer than the default 10 s on a busy disk.
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        // Most tests wait for a child process, so the default of one worker on two cores would leave them idle.
        test: {
          name: 'together',
          include: ['tests/**/*.test.ts'],
          exclude: ALONE,
          maxWorkers: availableParallelism() + 1,
        },
      },
      { extends: true, test: { name: 'alone', include: ALONE, maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
  },
});
