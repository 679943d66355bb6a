// Values: terms with their variables replaced, reduced only as far as something has asked.
// A value keeps the form in which it was written, and a redex remembers its weak head normal form beside it.
// So `Nat.add(a, b)` stays a call: it can be compared folded, has its declared kind, and prints in the user's words.

import type { Name } from "../core/names.js";
import type { Binder, EmptyMatcherTerm, LambdaTerm, MatcherTerm, Quantity, RewriteTerm, Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import type { Definition } from "./definitions.js";

/** The values of a term's free variables, nearest first. */
export type Environment = Readonly<{ value: Value; parent: Environment }> | undefined;

/** A variable of the context. `level` 0 is the outermost. */
export type Local = Readonly<{
  value: Value;
  parent: Context;
  binder: Binder;
  /** What it may be used for, which the function type decides together with the binder's mark. */
  quantity: Quantity;
  level: number;
  type: Value;
  /** The opaque constant that stands for a `~` parameter (`template.generic`). */
  isTemplate: boolean;
}> & {
  /** Where an affine variable was used on the path being checked. */
  usedAt: Span | undefined;
};

/** The variables in scope, nearest first. A context is also the environment of the terms checked in it. */
export type Context = Local | undefined;

/** Two variables are the same when they are one object. One made only to look under a binder has no type. */
export type Variable = Readonly<{ kind: "variable"; binder: Binder; level: number; type: Value | undefined }>;
export type Kind = Readonly<{ kind: "kind"; grade: Value }>;
export type Grade = Readonly<{ kind: "grade"; grade: 0 | 1 | 2 }>;
export type FunctionType = Readonly<{
  kind: "functionType";
  binder: Binder;
  domain: Value;
  codomain: (argument: Value) => Value;
}>;
export type Lambda = Readonly<{ kind: "lambda"; term: LambdaTerm; environment: Environment }>;
export type Matcher = Readonly<{ kind: "matcher"; term: MatcherTerm | EmptyMatcherTerm; environment: Environment }>;
export type Data = Readonly<{ kind: "datatype"; name: Name; args: readonly Value[]; excluded: readonly Name[] }>;
export type Construction = Readonly<{ kind: "constructor"; name: Name; fields: readonly Value[] }>;
/** `count` successors over `base`, or over zero if there is none. With a base, `count` is positive. */
export type Natural = Readonly<{ kind: "nat"; count: number; base: Value | undefined }>;
export type Word = Readonly<{ kind: "u32" | "f32"; bits: number }>;
/** The codes from `offset` on. */
export type Text = Readonly<{ kind: "string"; codes: readonly number[]; offset: number }>;
export type Equation = Readonly<{ kind: "equation"; left: Value; right: Value; type: Value }>;
export type Atom = Readonly<{ kind: "quant" }> | Readonly<{ kind: "refl" }> | Readonly<{ kind: "hole"; name: string }>;

type Reducible<Kind extends string, Parts> = Readonly<{ kind: Kind } & Parts> & { whnf: Whnf | undefined };

/** A global with its arguments, of which there may be none. */
export type Call = Reducible<"call", { definition: Definition; args: readonly Value[] }>;
/** Any other application. `head` is no call and no application, and there is at least one argument. */
export type Application = Reducible<"application", { head: Value; args: readonly Value[] }>;
export type Meet = Reducible<"meet", { left: Value; right: Value }>;
export type Rewrite = Reducible<"rewrite", { evidence: Value; term: RewriteTerm; environment: Environment }>;
/** An annotation, or, with a `variable`, what a let of the context binds. It reduces to `value`. */
export type Annotated = Reducible<"annotated", { value: Value; type: Value; variable: Variable | undefined }>;
/** A term whose value is not built yet. */
export type Thunk = Reducible<"thunk", { term: Term; environment: Environment }> & { value: Value | undefined };

/** What is a weak head normal form as it stands. */
export type Head =
  | Variable
  | Kind
  | Grade
  | FunctionType
  | Lambda
  | Matcher
  | Data
  | Construction
  | Natural
  | Word
  | Text
  | Equation
  | Atom;
export type Redex = Call | Application | Meet | Rewrite | Annotated | Thunk;
/** A call, application, meet or rewrite here is stuck or partial. */
export type Whnf = Head | Call | Application | Meet | Rewrite;
export type Value = Head | Redex;

export const NOTHING: readonly never[] = [];
export const QUANT: Atom = { kind: "quant" };
export const REFL: Atom = { kind: "refl" };
export const GRADES: readonly Grade[] = [
  { kind: "grade", grade: 0 },
  { kind: "grade", grade: 1 },
  { kind: "grade", grade: 2 },
];
export const KINDS: readonly Kind[] = GRADES.map((grade) => ({ kind: "kind", grade }));
export const [, TYPE, DATA] = KINDS;

export function variable(binder: Binder, level: number, type?: Value): Variable {
  return { kind: "variable", binder, level, type };
}

export function construction(name: Name, fields: readonly Value[]): Construction {
  return { kind: "constructor", name, fields };
}

export function callOf(definition: Definition, args: readonly Value[]): Call {
  return { kind: "call", whnf: undefined, definition, args };
}

/** `head(args)`, with nothing reduced. */
export function apply(head: Value, args: readonly Value[]): Value {
  if (args.length === 0) return head;
  if (head.kind === "call") return callOf(head.definition, head.args.concat(args));
  if (head.kind === "application") return apply(head.head, head.args.concat(args));
  return { kind: "application", whnf: undefined, head, args };
}

export function extend(parent: Environment, value: Value): Environment {
  return { value, parent };
}

/** The environment of a declaration's later parts, given the values of its parameters or fields in order. */
export function extendAll(parent: Environment, values: readonly Value[]): Environment {
  let environment = parent;
  for (let index = 0; index < values.length; index++) environment = extend(environment, values[index]);
  return environment;
}

/** The number of variables in a context, which is also the level of the next one. */
export function depthOf(context: Context): number {
  return context === undefined ? 0 : context.level + 1;
}

export function isRedex(value: Value): value is Redex {
  const { kind } = value;
  if (kind === "constructor") return false;
  return (
    kind === "call" ||
    kind === "thunk" ||
    kind === "application" ||
    kind === "annotated" ||
    kind === "rewrite" ||
    kind === "meet"
  );
}

/** The weak head normal form of `value`, if that takes no work. */
export function knownWhnf(value: Value): Whnf | undefined {
  return isRedex(value) ? value.whnf : value;
}
