// What the simplifier knows of a value. Only an `atom` exists in the output so far. The others are virtual: their
// code is written when something needs the value itself, and never if it is only taken apart, called or dropped.

import type { Span } from "../../source/source.js";
import { equalLiterals } from "../equality.js";
import {
  type Call,
  type Expression,
  type Label,
  type Lambda,
  type Operation,
  typeOf,
  type Variable,
} from "../expressions.js";
import { type DataType, mapParameters, type Type, type TypeParameter, type Variant } from "../types.js";
import type { Anchor, Block, Target } from "./flow.js";
import type { Usage } from "./usage.js";

/** `born` orders values and anchors by when they were made. */
export type Atom = {
  readonly kind: "atom";
  readonly expression: Expression;
  readonly born: number;
  /** The value that a match took it from. */
  owner?: Readonly<{ whole: Atom; variant: Variant; fields: readonly Atom[] }>;
  /** The function whose result it is. */
  givenBy?: Call["callee"];
};

export type Virtual = {
  readonly born: number;

  /** How much code it stands for. */
  readonly weight: number;
  /** Its code may be written once only, so it cannot be bound as it is to a variable with several uses. */
  readonly isSingle: boolean;
  readonly holdsClosure: boolean;
  name: string;
};

export type Cell = Virtual &
  Readonly<{ kind: "cell"; span: Span; variant: Variant; type: DataType; parts: readonly Value[] }>;
/** A pure operation or call. `model` is it, but for its arguments. */
export type Delayed = Virtual & Readonly<{ kind: "delayed"; model: Operation | Call; parts: readonly Value[] }>;
export type Closure = Virtual & Readonly<{ kind: "closure"; lambda: Lambda; scope: Scope }> & { isSpent: boolean };
/** A closure that several branches may call, with the arguments that it has been given so far. */
export type Shared = Virtual & Readonly<{ kind: "shared"; sharing: Sharing; parts: readonly Value[] }>;
/** A value that depends on the path taken since `anchor`. */
export type Phi = Virtual & Readonly<{ kind: "phi"; anchor: Anchor; type: Type }>;
export type Value = Atom | Cell | Delayed | Closure | Shared | Phi;

/** Calls in tail position of `exit` jump to `target`. For any other use, the closure is made in `home`. */
export type Sharing = {
  readonly closure: Closure;
  readonly arity: number;
  readonly home: Block;
  readonly exit: Exit;
  target: Target | undefined;
};

/** Where the result of an expression goes: to a join point, or out of the function or lambda. */
export type Exit = Readonly<{
  target: Target | undefined;
  /** The result is then matched or called. */
  isOpened: boolean;
  sharings: Sharing[];
}>;

/** The values of one copy of a function's variables. No code is simplified twice in one scope. */
export class Scope {
  readonly values = new Map<Variable, Value>();
  /** A join's label has a target, and a loop's has its label in the output. */
  readonly labels = new Map<Label, Target | Label>();

  constructor(
    readonly usage: Usage,
    readonly typeArguments: ReadonlyMap<TypeParameter, Type>,
    /** Names from inside Base would mean little in the caller. */
    readonly lendsNames: boolean,
  ) {}

  type(type: Type): Type {
    if (this.typeArguments.size === 0) return type;
    return mapParameters(type, (parameter) => this.typeArguments.get(parameter) ?? parameter);
  }
}

export const isSingle = (value: Value): boolean => value.kind !== "atom" && value.isSingle;
export const holdsClosure = (value: Value): boolean => value.kind !== "atom" && value.holdsClosure;
export const weightOf = (value: Value): number => (value.kind === "atom" ? 0 : value.weight);

export function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind !== "atom" || b.kind !== "atom") return false;
  const [x, y] = [a.expression, b.expression];
  if (x.kind === "literal") return y.kind === "literal" && equalLiterals(x, y);
  return x.kind === "construct" && y.kind === "construct" && x.variant === y.variant;
}

export function typeOfValue(value: Value): Type {
  switch (value.kind) {
    case "atom":
      return typeOf(value.expression);
    case "delayed":
      return typeOf(value.model);
    case "closure":
      return value.scope.type(typeOf(value.lambda));
    case "shared":
      return value.parts.reduce(
        (type) => (type.kind === "function" ? type.result : type),
        typeOfValue(value.sharing.closure),
      );
    default:
      return value.type;
  }
}

export function suggestName(value: Value, name: string): void {
  if (value.kind !== "atom") value.name ||= name;
  else if (value.expression.kind === "variable") value.expression.name ||= name;
}
