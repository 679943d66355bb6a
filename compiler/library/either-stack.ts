// Runs a job under Node. One that overflows the caller's stack is done again in a worker with a large one.

import { once } from "node:events";
import { startLargeStack } from "../node/large-stack.js";
import { isStackOverflow } from "../program/mishaps.js";
import { type Job, perform } from "./perform.js";

export async function onEitherStack(job: Job): Promise<unknown> {
  try {
    return await perform(job, "throw");
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    const [result] = await once(
      startLargeStack("dist/library/worker.js", { workerData: job, execArgv: [] }),
      "message",
    );
    return result;
  }
}
