// What can be wrong with a declaration that parses, before any type is looked at. report/lowering.ts words these.

import type { Span } from "../source/source.js";

type Problem<Code extends string, Facts = unknown> = Readonly<{ code: Code; span: Span } & Facts>;

/** The work on one declaration's case trees. A row examined counts 1, and so does a character of a copied case. */
export const maxTreeSize = 16_000_000;
/** What a split counts towards that. */
export const splitSize = 16;
/** The splits on one path through a case tree. */
export const maxTreeDepth = 50_000;

/** `isLowering` tells these from the syntax problems that share their list. */
export type LowerProblem = Fault & Readonly<{ isLowering: true }>;

export type Fault =
  | Problem<"duplicate-name", { name: string; first: Span; inBase: boolean }>
  | Problem<"duplicate-fill", { name: string; first: Span }>
  | Problem<"duplicate-field", { name: string; first: Span }>
  | Problem<"name-under-alias", { name: string; alias: string }>
  | Problem<"ambiguous-name", { name: string; alias: string }>
  | Problem<"not-yet-declared", { name: string }>
  | Problem<"misplaced-template">
  /** A def with no `->` that fills no law. `bare` is whether its parameters are those of a fill. */
  | Problem<"missing-result-type", { name: string; bare: boolean }>
  | Problem<"typed-fill", { name: string; law: Span; parameters: readonly string[]; signature: Span }>
  | Problem<"short-fill", { name: string; templateCount: number }>
  | Problem<"foreign-template">
  | Problem<"not-a-binder", { place: "lambda" | "let" | "do" | "rewrite" }>
  | Problem<"not-a-pattern">
  | Problem<"constructor-as-variable", { name: string; fieldCount: number }>
  | Problem<"unknown-pattern", { name: string; implicit: boolean; found: number }>
  | Problem<"pattern-fields", { name: string; fields: readonly string[]; found: number }>
  | Problem<"pattern-count", { expected: number; found: number }>
  | Problem<"match-on-computed", { what: "term" | "global" | "let" | "lambda"; isLet: boolean }>
  | Problem<"match-out-of-order", { name: string; cause: Closure }>
  /** `guess` is the type that a literal among the operands suggests. */
  | Problem<"operator-without-type", { operator: string; operation: Span; guess: string | undefined }>
  | Problem<"bad-operator-type">
  | Problem<"bad-type-head">
  | Problem<"bad-plus", { datatype: string | undefined }>
  | Problem<"bad-tilde", { templateCount: number }>
  | Problem<"bad-offload">
  | Problem<"bad-array-size">
  | Problem<"limit", { limit: "case-tree" }>;

/** Why a parameter or a field can no longer be matched. */
export type Closure = Readonly<{
  /** A later variable was split, it was split itself, a let came between, or the match is inside a term. */
  kind: "later-split" | "split" | "let" | "term";
  span: Span;
}>;

/** Abandons the declaration that is being lowered. It has no fault if it only follows from an earlier one. */
export class LowerFailure {
  constructor(readonly fault: Fault | undefined) {}
}

export function fail(fault: Fault): never {
  throw new LowerFailure(fault);
}
