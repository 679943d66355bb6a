// Core terms: what the kernel checks, once names are resolved and sugar is gone.
// A term is immutable and holds no value; evaluating one is the kernel's job.

import type { Span } from "../source/source.js";
import type { Name } from "./names.js";

/** How often a variable may be used: never (`-x`), at most once (`x`) or freely (`+x`). */
export type Quantity = "erased" | "affine" | "reusable";

/** On a lambda, `quantity` is only the mark: "reusable" for `+x`, else "affine". A nameless binder is called `_`. */
export type Binder = Readonly<{ name: string; quantity: Quantity; span: Span }>;

type Node<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; span: Span } & Parts>;

/** `index` 0 is the nearest binder. */
export type VariableTerm = Node<"variable", { index: number }>;
/** A def, a law or a datatype's bare name. `offloaded` is the `!` of `f!(x)`. */
export type GlobalTerm = Node<"global", { name: Name; offloaded: boolean }>;
export type QuantTerm = Node<"quant">;
/** `&0`, `&1` or `&2`. */
export type GradeTerm = Node<"grade", { grade: 0 | 1 | 2 }>;
export type MeetTerm = Node<"meet", { left: Term; right: Term }>;
export type KindTerm = Node<"kind", { grade: Term }>;
export type FunctionTypeTerm = Node<"functionType", { binder: Binder; domain: Term; codomain: Term }>;
export type LambdaTerm = Node<"lambda", { binder: Binder; body: Term }>;
/** Has at least one argument, and `callee` is never a call. Build one with `call`. */
export type CallTerm = Node<"call", { callee: Term; args: readonly Term[] }>;
/** `excluded` is empty in source. It holds constructors only in a type read back from under a matcher. */
export type DatatypeTerm = Node<"datatype", { name: Name; args: readonly Term[]; excluded: readonly Name[] }>;
/** `rebuilds` names the matched variable that the user wrote, where `tree.rebuild` put this in its place. */
export type ConstructorTerm = Node<"constructor", { name: Name; fields: readonly Term[]; rebuilds?: string }>;
export type NatTerm = Node<"nat", { value: number }>;
/** An `f32` is held as its bit pattern. */
export type WordTerm = Node<"u32" | "f32", { bits: number }>;
export type StringTerm = Node<"string", { codes: readonly number[] }>;
/**
 * `\{name: arm; otherwise}`. The span is that of the whole `match`, `scrutinee` is the variable as written, and
 * `patternSpan` is the first pattern that names the constructor.
 */
export type MatcherTerm = Node<
  "matcher",
  { name: Name; arm: Term; otherwise: Term; scrutinee?: Binder; patternSpan?: Span }
>;
export type EmptyMatcherTerm = Node<"emptyMatcher", { scrutinee?: Binder }>;
export type EquationTerm = Node<"equation", { left: Term; right: Term; type: Term }>;
export type ReflTerm = Node<"refl">;
/** `motive` is two lambdas, the first over `_`. */
export type RewriteTerm = Node<"rewrite", { evidence: Term; motive: Term; body: Term }>;
/** Every value is in the outer scope. In `body`, the last binder has index 0. */
export type LetTerm = Node<"let", { binders: readonly Binder[]; values: readonly Term[]; body: Term }>;
export type AnnotationTerm = Node<"annotation", { term: Term; type: Term }>;
export type HoleTerm = Node<"hole", { name: string }>;
/** Text that is an error only if it is checked, such as `+x` where no binder stands (`sugar.plus`). */
export type StrayMarkTerm = Node<"strayMark", { name: string }>;

export type Term =
  | VariableTerm
  | GlobalTerm
  | QuantTerm
  | GradeTerm
  | MeetTerm
  | KindTerm
  | FunctionTypeTerm
  | LambdaTerm
  | CallTerm
  | DatatypeTerm
  | ConstructorTerm
  | NatTerm
  | WordTerm
  | StringTerm
  | MatcherTerm
  | EmptyMatcherTerm
  | EquationTerm
  | ReflTerm
  | RewriteTerm
  | LetTerm
  | AnnotationTerm
  | HoleTerm
  | StrayMarkTerm;

/** `callee(args)`, with `f(a)(b)` flattened to `f(a, b)` and `f()` to `f`. */
export function call(callee: Term, args: readonly Term[], span: Span): Term {
  if (args.length === 0) return callee;
  if (callee.kind === "call") return { kind: "call", span, callee: callee.callee, args: callee.args.concat(args) };
  return { kind: "call", span, callee, args };
}
