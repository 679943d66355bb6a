// What the kernel can find wrong, as facts. The wording is the report's.

import type { Constructor } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import type { Binder, Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import type { Column } from "./descent.js";
import type { Evaluator } from "./evaluator.js";
import type { Context, Data, Equation, Local, Value } from "./values.js";

export type Limit = "steps" | "contraction" | "instance-chain" | "template-size";

export type Fault =
  /** `term` infers `found`. */
  | { code: "type-mismatch"; expected: Value; found: Value }
  /** A lambda, matcher, constructor, literal or `{==}` stands where a type of another shape is expected. */
  | { code: "wrong-form"; expected: Value }
  | { code: "cannot-infer" }
  /** `term` is a call, whose callee has the type `type` after `applied` arguments. */
  | { code: "not-a-function"; type: Value; applied: number }
  | { code: "unknown-name"; name: Name }
  | { code: "unknown-constructor"; name: Name; expected: Value }
  /** A datatype that has parameters is named bare or called, as in `List(A)`. */
  | { code: "datatype-as-def"; name: Name }
  | { code: "def-as-datatype"; name: Name }
  | { code: "type-argument-count"; name: Name; expected: number; found: number }
  /** `term`, a constructor or a matcher, names a constructor that `type` lacks or excludes. */
  | { code: "wrong-constructor"; name: Name; type: Data }
  | { code: "field-count"; declared: Constructor; found: number }
  | { code: "not-matchable"; type: Value }
  | { code: "erased-scrutinee"; binder: Binder }
  /** `term` is the empty matcher that ends the match. The check goes on. */
  | { code: "missing-cases"; type: Data; missing: readonly Constructor[] }
  | { code: "used-twice"; local: Local; firstUse: Span }
  | { code: "erased-use"; local: Local }
  /** `binder` is `+`, but `type` is no `Data`. */
  | { code: "not-reusable"; binder: Binder; type: Value }
  | { code: "not-equal"; equation: Equation }
  /** The evidence of the rewrite `term` has the type `type`. */
  | { code: "not-an-equation"; type: Value }
  /** `found` is the motive at the right side of `equation`. */
  | { code: "rewrite-mismatch"; goal: Value; found: Value; equation: Equation }
  /** The check goes on. */
  | { code: "hole"; name: string; goal: Value }
  | { code: "stray-mark"; name: string }
  /** What follows `is` in a datatype. */
  | { code: "not-a-kind"; found: Value }
  /** `order.live`: a later def, or a law that is not filled yet. */
  | { code: "not-available"; name: Name }
  /** `term` is the self-call, `args` its arguments, and `at` the first that fails, if the lists last that long. */
  | { code: "no-descent"; name: Name; columns: readonly Column[]; args: readonly Value[]; at: number | undefined }
  | { code: "foreign-type" }
  | { code: "template-arguments"; name: Name; expected: number; found: number }
  | { code: "template-local"; local: Local }
  | { code: "template-split" }
  | { code: "template-names"; binder: Binder }
  | { code: "template-cycle"; name: Name }
  /** `term` is the call that needs the instance of `name`, and `cause` what is wrong inside it. */
  | { code: "template-instance"; name: Name; cause: KernelProblem }
  | { code: "limit"; limit: Limit };

export type KernelProblem = Readonly<
  Fault & {
    span: Span;
    term: Term;
    /** The scope of `term` and of every value in the problem. */
    context: Context;
    /** Sees the bodies that the check saw. Use `fork` to reduce the problem's values on a budget of their own. */
    evaluator: Evaluator;
  }
>;

/** Thrown to end the check of a declaration. */
export class Rejection {
  constructor(readonly problem: KernelProblem) {}
}

/** Thrown where a limit is reached, which may be deep inside an evaluation. */
export class LimitReached {
  constructor(readonly limit: Limit) {}
}
