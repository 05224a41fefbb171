import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // LangGraph's conformance suite calls `describe` and `it` without importing them.
    globals: true,
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
