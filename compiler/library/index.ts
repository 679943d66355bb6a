// `bendts` under Node.

import type { BuildOptions, BuildResult, CheckOptions, CheckResult } from "./api.js";
import { onEitherStack } from "./either-stack.js";

export type { BuildOptions, BuildResult, CheckOptions, CheckResult, Diagnostic, Verdict } from "./api.js";

/** Checks an entry file and all that it imports. A wrong or missing file is a diagnostic, never an exception. */
export function check(entry: string, options: CheckOptions = {}): Promise<CheckResult> {
  return onEitherStack({ name: "check", entry, options }) as Promise<CheckResult>;
}

/** Checks entry files, and compiles them to modules. It writes nothing. */
export function build(entry: string | readonly string[], options: BuildOptions = {}): Promise<BuildResult> {
  return onEitherStack({ name: "build", entry, options }) as Promise<BuildResult>;
}
