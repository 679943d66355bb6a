// Checking and compiling recurse as deep as a program nests, which can be far deeper than the main thread allows.

import type { Worker, WorkerOptions } from "node:worker_threads";
import { installation } from "./installation.js";

/** Runs a script of this package in a worker with a large stack. */
export function startLargeStack(script: string, options: WorkerOptions): Worker {
  const threads = process.getBuiltinModule("node:worker_threads");
  // Each minor collection scans the whole stack, so a deep one wants few of them.
  const resourceLimits = { stackSizeMb: 256, maxYoungGenerationSizeMb: 192 };
  return new threads.Worker(`${installation}/${script}`, { ...options, resourceLimits });
}
