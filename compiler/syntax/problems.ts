// What can be wrong with a file's text, before any name is looked up. report/syntax.ts words these.

import type { Span } from "../source/source.js";

type Problem<Code extends string, Facts = unknown> = Readonly<{ code: Code; span: Span } & Facts>;

/** Terms nest at most this deep. Each operator of a chain and each rewrite counts as a level. */
export const maxNesting = 10_000;
/** The tokens of one declaration, which are all in memory at once. */
export const maxTokens = 5_000_000;

export type SyntaxProblem =
  | Problem<"bad-import">
  | Problem<"duplicate-alias", { alias: string; first: Span }>
  | Problem<"late-import">
  | Problem<"bad-character">
  | Problem<"bad-name">
  | Problem<"bad-number">
  | Problem<"number-too-large", { type: "U32" | "Nat" | "F32" }>
  | Problem<"bad-escape">
  | Problem<"bad-character-literal">
  | Problem<"unclosed-string">
  | Problem<"carriage-return">
  /** `found` is absent at the end of a declaration, and `opener` is the bracket that is still open there. */
  | Problem<"unexpected-token", { expected: string; found: string | undefined; opener?: Span }>
  | Problem<"compound-type-argument">
  | Problem<"statement-in-tuple">
  | Problem<"misplaced-tilde">
  | Problem<"untyped-do-let">
  | Problem<"bad-foreign-path">
  | Mistake
  | Problem<"limit", { limit: "nesting" | "tokens" }>;

/** An unexpected token whose cause is known. Most are habits from other languages. */
export type Mistake =
  | Problem<"no-if" | "no-loop" | "no-return" | "let-keyword" | "keyword-as-name">
  | Problem<"declaration-keyword", { meant: "def" | "type" }>
  | Problem<"lambda-syntax" | "comment-syntax" | "no-equality-operator" | "negative-literal" | "operator-spacing">
  /** The span is the gap between the name and the brace. */
  | Problem<"spaced-brace">
  | Problem<"type-parameters", { of: "def" | "type" }>
  | Problem<
      "missing-kind" | "misplaced-match" | "misplaced-case" | "after-result" | "successor-without-n" | "bind-outside-do"
    >;

/** A warning does not change the verdict. */
export function isWarning(problem: Readonly<{ code: string }>): boolean {
  return problem.code === "carriage-return";
}

/** Abandons the declaration that is being parsed. */
export class SyntaxFailure {
  constructor(readonly problem: SyntaxProblem) {}
}
