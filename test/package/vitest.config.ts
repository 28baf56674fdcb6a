import { defineConfig } from 'vitest/config';
import suite from '../../vitest.config.ts';

export default defineConfig({
  test: {
    include: ['test/package/*.check.ts'],
    testTimeout: 600_000,
    hookTimeout: 1_200_000,
    env: { ...suite.test.env, CDK_DISABLE_CLI_TELEMETRY: 'true' },
  },
});
