import { defineConfig } from 'vitest/config';

// Test files take turns, because a port has one owner at a time.
export default defineConfig({ test: { fileParallelism: false } });
