// `bendts` under Node. A job that overflows the caller's stack is done again in a worker with a large one.

import { once } from "node:events";
import { startLargeStack } from "../node/large-stack.js";
import { isStackOverflow } from "../program/mishaps.js";
import type { BuildOptions, BuildResult, CheckOptions, CheckResult } from "./api.js";
import { type Job, perform } from "./perform.js";

export type { BuildOptions, BuildResult, CheckOptions, CheckResult, Diagnostic, Verdict } from "./api.js";

/** Checks an entry file and all that it imports. A wrong or missing file is a diagnostic, never an exception. */
export function check(entry: string, options: CheckOptions = {}): Promise<CheckResult> {
  return onEitherStack({ name: "check", entry, options }) as Promise<CheckResult>;
}

/** Checks entry files, and compiles them to modules. It writes nothing. */
export function build(entry: string | readonly string[], options: BuildOptions = {}): Promise<BuildResult> {
  return onEitherStack({ name: "build", entry, options }) as Promise<BuildResult>;
}

async function onEitherStack(job: Job): Promise<unknown> {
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
