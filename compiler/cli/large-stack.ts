// Commands start on the main thread, which costs nothing. The rare one that overflows its stack runs again from the
// start in a worker with a large one. So a command has no effects until its deep work is done.

import { installation } from "../node/installation.js";

const STACK_MB = 256;

/** Tells a worker from the main thread without loading Node's worker module. No shell can pass a NUL. */
const MARK = "\0large stack";

export function onLargeStack(): boolean {
  return process.argv.at(-1) === MARK;
}

/** The arguments of the command, on either thread. */
export function commandArguments(): string[] {
  return process.argv.slice(2, onLargeStack() ? -1 : undefined);
}

/** Runs the whole command line in a worker, and gives its status. */
export function rerunOnLargeStack(): Promise<number> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(`${installation}/bin/bendts.js`, {
    argv: [...commandArguments(), MARK],
    // Each minor collection scans the whole stack, so a deep one wants few of them.
    resourceLimits: { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: 192 },
  });
  return new Promise((resolve, reject) => worker.on("exit", resolve).on("error", reject));
}
