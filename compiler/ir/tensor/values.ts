// What is known of a value while tensor code is evaluated. Only an atom exists in the output. A cell or a closure is
// written if something needs the value itself. Lanes and choices arise only inside the function of a kernel.

import type { Span } from "../../source/source.js";
import type { Expression, Label, Lambda, Literal, Variable } from "../expressions.js";
import type { Primitive } from "../primitives.js";
import { type DataType, mapParameters, type Type, type TypeParameter, type Variant } from "../types.js";
import type { Block } from "./output.js";
import type { Size } from "./sizes.js";

export type Atom = {
  readonly kind: "atom";
  readonly expression: Variable | Literal;
  /** Two atoms with one key have one value. */
  readonly key: string;
  /** The block that binds it. */
  readonly home?: Block;
  /** The user named it, and no def of the library may name it again. */
  isNamed?: boolean;
  /** A match of this pass binds it, so its type may still be sharpened. */
  readonly isField?: boolean;
  /** For a `Nat`, the product that it is. For a buffer, its length. */
  size?: Size;
  /** For a `Word`, the `U32` whose bits it has. */
  bits?: Atom;
};

export type Cell = Readonly<{
  kind: "cell";
  span: Span;
  variant: Variant;
  type: DataType;
  parts: readonly Value[];
  home: Block;
}>;
export type Closure = Readonly<{ kind: "closure"; lambda: Lambda; scope: Scope; home: Block }>;

/** A shape or a list of axes: its entries if its spine is known, and otherwise the array that holds them. */
export type Nats = Readonly<{ key: string; items: readonly Atom[] | undefined; array?: Atom }>;

/** The element of a buffer at a kernel's own position, or where a view along `axes` reads. */
export type Read = Readonly<{ kind: "read"; buffer: Atom; axes: Nats | undefined }>;
/** That position itself. */
export type Position = Readonly<{ kind: "position"; axes: Nats | undefined }>;
/** A parameter of a fold's operator. */
export type Argument = Readonly<{ kind: "argument"; name: string }>;
/** Without a primitive it is a selection. A `Nat` in a lane is held as a `U32`. */
export type Computed = {
  readonly kind: "computed";
  readonly primitive: Primitive | undefined;
  readonly type: Type;
  readonly args: readonly Term[];
  name: string;
};
/** A number or a `Bool` that differs from element to element. */
export type Lane = Read | Position | Argument | Computed;
export type Term = Atom | Lane;

/** One of two values that are not numbers, by a test that is decided at run time. */
export type Choice = Readonly<{ kind: "choice"; span: Span; condition: Term; yes: Value; no: Value }>;

export type Value = Term | Cell | Closure | Choice;

/** Control that has been written, but not yet bound to a variable: it may stand in tail position. */
export type Pending = Readonly<{ kind: "pending"; expression: Expression }>;
export type Outcome = Value | Pending;

export function literalAtom(expression: Literal): Atom {
  const { type, value } = expression;
  return { kind: "atom", expression, key: `${type.kind}:${Object.is(value, -0) ? "-0" : value}` };
}

export function literalOf(value: Value | undefined): Literal | undefined {
  return value?.kind === "atom" && value.expression.kind === "literal" ? value.expression : undefined;
}

export function isTerm(value: Value): value is Term {
  return value.kind !== "cell" && value.kind !== "closure" && value.kind !== "choice";
}

/** Whether the value or one of its fields, at any depth, passes `test`. Cells may share their parts. */
export function holds(value: Value, test: (part: Value) => boolean): boolean {
  const parts = new Set([value]);
  for (const part of parts) {
    if (test(part)) return true;
    if (part.kind === "cell") for (const field of part.parts) parts.add(field);
  }
  return false;
}

/** What one call of a function shares with the closures that it makes. */
export type Frame = Readonly<{
  typeArguments: ReadonlyMap<TypeParameter, Type>;
  /** The nearest def that is not a template, after which its kernels are named. */
  label: string;
  origin: "user" | "package" | "base";
}>;

/** Where a jump leads. It has a label in the output only if a path that is decided at run time takes it. */
export type JoinPoint = { readonly handler: Expression; readonly scope: Scope; readonly block: Block; written?: Label };

export class Scope {
  private readonly bound = new Map<Variable | Label, Value | JoinPoint>();

  constructor(
    readonly frame: Frame,
    /** The most branches that a test here may have if it is left to run time. With more, the call is not unfolded. */
    readonly mostBranches: number,
    private readonly outer?: Scope,
  ) {}

  child(mostBranches = this.mostBranches): Scope {
    return new Scope(this.frame, mostBranches, this);
  }

  set(binder: Variable | Label, meaning: Value | JoinPoint): void {
    this.bound.set(binder, meaning);
  }

  get(variable: Variable): Value;
  get(label: Label): JoinPoint;
  get(binder: Variable | Label): Value | JoinPoint {
    let scope: Scope = this;
    while (!scope.bound.has(binder)) scope = scope.outer as Scope;
    return scope.bound.get(binder) as Value | JoinPoint;
  }

  type(type: Type): Type {
    const { typeArguments } = this.frame;
    return typeArguments.size === 0 ? type : mapParameters(type, (each) => typeArguments.get(each) ?? each);
  }
}
