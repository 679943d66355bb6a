// What becomes of an exception during a check: a finding, so that checking goes on, unless the caller must see it.

import type { Span } from "../source/source.js";
import type { LoadProblem } from "./problems.js";

/** "throw" is for a caller that can try again on a larger stack. */
export type Overflow = "report" | "throw";

/** Thrown by `poll` to end the check of one declaration. */
export class OutOfMemory extends Error {}

/** Thrown by `poll` to abandon the whole check. It reaches the caller, and the workspace stays usable. */
export class Cancelled extends Error {}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack size|too much recursion|stack overflow/i.test(error.message);
}

export function asProblem(error: unknown, span: Span, overflow: Overflow): LoadProblem {
  if (error instanceof Cancelled || (overflow === "throw" && isStackOverflow(error))) throw error;
  if (isStackOverflow(error)) return { code: "limit", limit: "depth", span };
  return error instanceof OutOfMemory ? { code: "limit", limit: "memory", span } : { code: "internal", error, span };
}
