// Commands start on the main thread, which costs nothing. The rare one that overflows its stack runs again from the
// start in a worker with a large one. So a command has no effects until its deep work is done.

import type { Worker } from "node:worker_threads";
import { startLargeStack } from "../node/large-stack.js";

/** Tells a worker from the main thread without loading Node's worker module. No shell can pass a NUL. */
const MARK = "\0large stack";

export function onLargeStack(): boolean {
  return process.argv.at(-1) === MARK;
}

/** The arguments of the command, on either thread. */
export function commandArguments(): string[] {
  return process.argv.slice(2, onLargeStack() ? -1 : undefined);
}

/** Starts the whole command line again, in a worker. */
export function workerOnLargeStack(): Worker {
  return startLargeStack("bin/bendts.js", { argv: [...commandArguments(), MARK] });
}

/** Runs the whole command line in a worker, and gives its status. */
export function rerunOnLargeStack(): Promise<number> {
  const worker = workerOnLargeStack();
  return new Promise((resolve, reject) => worker.on("exit", resolve).on("error", reject));
}
