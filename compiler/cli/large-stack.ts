// Commands start on the main thread, which costs nothing. The rare one that overflows its stack runs again from the
// start in a worker with a large one. So a command has no effects until its deep work is done.

import { installation } from "../node/installation.js";

const STACK_MB = 256;

export function onLargeStack(): boolean {
  return !process.getBuiltinModule("node:worker_threads").isMainThread;
}

/** Runs the command line `args` in a worker, and gives its status. */
export function rerunOnLargeStack(args: readonly string[]): Promise<number> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(`${installation}/bin/bendts.js`, {
    argv: [...args],
    resourceLimits: { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: 192 },
  });
  return new Promise((resolve, reject) => worker.on("exit", resolve).on("error", reject));
}
