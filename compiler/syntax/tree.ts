// The surface tree: a declaration as it was written, sugar and parentheses included. It knows no scope.
// Nodes hold offsets rather than spans, and live only until their declaration is lowered.

import type { Operator } from "./operators.js";

export type Range = Readonly<{ start: number; end: number }>;
type Node<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; start: number; end: number } & Parts>;

export type Sign = "" | "-" | "+" | "~";

export type Name = Node<"name", { text: string }>;
export type Constructor = Node<"constructor", { name: Name; args: readonly Term[] }>;
/** The `value` of an `f32` is its bit pattern, and that of a `char` its code point. */
export type Numeral = Node<"u32" | "nat" | "f32" | "char", { value: number }>;
export type Text = Node<"string", { codes: readonly number[] }>;
/** `3n+term`. `signEnd` is the offset after the `+`. */
export type Successor = Node<"successor", { count: number; signEnd: number; term: Term }>;
export type Sort = Node<"Type" | "Data" | "Quant">;
export type Kind = Node<"Kind", { grade: Term }>;
export type Grade = Node<"grade", { grade: 0 | 1 | 2 }>;
/** `@x: domain -> body` and `&x: domain -> body`. */
export type Quantifier = Node<"forall" | "exists", { sign: Sign; name: Name; domain: Term; body: Term }>;
export type Plus = Node<"plus", { term: Term }>;
/** Parentheses: a tuple if there are `leading` components. `type` is the `T` of `(last : T)`. */
export type Group = Node<"group", { leading: readonly Term[]; last: Body; type: Term | undefined }>;
export type List = Node<"list", { items: readonly Term[] }>;
/** `[value : type*size]` and `[value : type^size]`. */
export type ArrayOf = Node<"array", { value: Term; type: Term; measure: "*" | "^"; size: Term }>;
export type Refl = Node<"refl">;
export type Equation = Node<"equation", { left: Term; negated: boolean; right: Term; type: Term }>;
export type Annotation = Node<"annotation", { term: Term; type: Term }>;
/** `label` is a name, perhaps in disguise (`gram.group`). */
export type Arm = Node<"arm", { label: Term; value: Term }>;
export type Matcher = Node<"matcher", { arms: readonly Arm[]; otherwise: Term | undefined }>;
export type Rewrite = Node<"rewrite", { binder: Term | undefined; evidence: Term; motive: Term; body: Body }>;
export type Hole = Node<"hole", { name: string }>;
/** The first `tildes` arguments carry a `~`. */
export type Call = Node<"call", { callee: Term; args: readonly Term[]; tildes: number; offloaded: boolean }>;
/** `array[index]`, or with a `value` the write `array[index] <- value`. */
export type Index = Node<"index", { array: Term; index: Term; value: Term | undefined }>;
export type TypeApplication = Node<"typeApplication", { head: Term; args: readonly Term[] }>;
/** `at` is the operator's offset. */
export type Operation = Node<"operation", { left: Term; operator: Operator; at: number; right: Term }>;
export type Lambda = Node<"lambda", { binder: Term; body: Body }>;

/** `binder : type <- value` and `binder : type = value`. */
export type DoBinding = Node<"bind" | "define", { binder: Term; type: Term; value: Term }>;
/** `type <- value`, or a step if there is no `type`. */
export type DoAction = Node<"action", { type: Term | undefined; value: Term }>;
/** The statement that ends a block. */
export type DoResult = Node<"return" | "last", { value: Term }>;
export type DoStatement = DoBinding | DoAction;
export type Do = Node<
  "do",
  { monad: Name; args: readonly Term[]; statements: readonly DoStatement[]; result: DoResult }
>;

export type Term =
  | Name
  | Constructor
  | Numeral
  | Text
  | Successor
  | Sort
  | Kind
  | Grade
  | Quantifier
  | Plus
  | Group
  | List
  | ArrayOf
  | Refl
  | Equation
  | Annotation
  | Matcher
  | Rewrite
  | Hole
  | Do
  | Call
  | Index
  | TypeApplication
  | Operation
  | Lambda;

/** As many `values` as `lefts`. `erased` is a leading `-`. */
export type Let = Node<
  "let",
  { erased: boolean; lefts: readonly Term[]; type: Term | undefined; values: readonly Term[] }
>;
/** `array[i] <- v` as a statement, which binds `array` again (`layout.write`). */
export type Write = Node<"write", { array: Name; value: Index }>;
export type Statement = Let | Write;
export type Case = Node<"case", { patterns: readonly Term[]; body: Body }>;
export type Match = Node<"match", { scrutinees: readonly Term[]; cases: readonly Case[] }>;
/** Has at least one statement. */
export type Block = Node<"block", { statements: readonly Statement[]; result: Term | Match }>;
export type Body = Term | Match | Block;

/** A parameter or a field. A bare name has no `type`. */
export type Parameter = Node<"parameter", { sign: Sign; name: Name; type: Term | undefined }>;
export type Variant = Node<"variant", { name: Name; fields: readonly Parameter[] }>;
export type Datatype = Node<
  "datatype",
  { name: Name; parameters: readonly Parameter[]; sort: Term; variants: readonly Variant[] }
>;
export type Clause = Node<"for" | "exs", { sign: Sign; name: Name; type: Term; where: Term | undefined }>;
export type Law = Node<"law", { name: Name; clauses: readonly Clause[]; claim: Body }>;
export type ForeignImport = Node<"foreign", { path: string }>;
/** `body` is absent if the def is foreign, or if its body has a syntax error. */
export type Def = Node<
  "def",
  {
    unsafe: "" | "@unsafe" | "?";
    name: Name;
    parameters: readonly Parameter[];
    result: Term | undefined;
    body: Body | undefined;
    foreign: readonly ForeignImport[];
  }
>;
/** Text that does not parse, with the names that it seems to declare. */
export type Unreadable = Node<"unreadable", { name: Name | undefined; constructors: readonly Name[] }>;
export type Declaration = Datatype | Law | Def | Unreadable;

export function isTerm(body: Body): body is Term {
  return body.kind !== "block" && body.kind !== "match";
}

/** What `term` is a mere wrapper of, if it is one: `(x)`, `(x : T)`, `0n+x`, `\{x}` or `x()` (`gram.group`). */
export function wrapped(term: Term): Term | undefined {
  switch (term.kind) {
    case "group":
      return term.leading.length === 0 && isTerm(term.last) ? term.last : undefined;
    case "successor":
      return term.count === 0 ? term.term : undefined;
    case "matcher":
      return term.arms.length === 0 ? term.otherwise : undefined;
    case "call":
      return term.args.length === 0 && !term.offloaded ? term.callee : undefined;
    default:
      return undefined;
  }
}

/** `term` without any of its wrappers. */
export function unwrap(term: Term): Term {
  let inner = term;
  for (let next = wrapped(inner); next !== undefined; next = wrapped(inner)) inner = next;
  return inner;
}
