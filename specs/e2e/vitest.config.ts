import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["specs/e2e/**/*.spec.ts"], testTimeout: 600_000, hookTimeout: 600_000, fileParallelism: false },
});
