// The IR: a typed functional tree. Evaluation is strict, and goes from left to right.
// A variable or a label is an object, bound in exactly one place; its name is only a suggestion for the emitter.

import type { Def, Law } from "../core/declarations.js";
import type { Span } from "../source/source.js";
import type { Representations } from "./erase/representations.js";
import { type Primitive, primitives } from "./primitives.js";
import {
  type DataType,
  type FunctionType,
  instantiate,
  NOTHING,
  type Type,
  type TypeParameter,
  UNKNOWN,
  type Variant,
} from "./types.js";

/** A variable is its own expression. A temporary has the name "". A bound variable may be unused. */
export type Variable = { readonly kind: "variable"; name: string; readonly type: Type };
export type Label = Readonly<{ name: string; parameters: readonly Variable[] }>;

type Node<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; span: Span } & Parts>;

/** `value` is the JavaScript value, except for text: a `char` is its code, and a `string` the list of its codes. */
export type Literal = Node<"literal", { type: Type; value: number | boolean | null | readonly number[] }>;
export type Call = Node<"call", { callee: Func; typeArguments: readonly Type[]; args: readonly Expression[] }>;
export type Operation = Node<
  "operation",
  { primitive: Primitive; typeArguments: readonly Type[]; args: readonly Expression[] }
>;
export type Construct = Node<"construct", { variant: Variant; type: DataType; args: readonly Expression[] }>;
/** No jump leaves a lambda's body. */
export type Lambda = Node<"lambda", { parameter: Variable; result: Type; body: Expression }>;
/** The type of `callee` need not be a function type: then it is cast. */
export type Apply = Node<"apply", { callee: Expression; argument: Expression; type: Type }>;
/** Writes one field of a cell that was built with a hole there. Its value is nothing. */
export type Fill = Node<"fill", { cell: Variable; variant: Variant; field: number; value: Expression }>;

/** A let whose variable is unused is there for its effect. */
export type Let = Node<"let", { variable: Variable; value: Expression; body: Expression }>;
export type If = Node<"if", { condition: Expression; yes: Expression; no: Expression }>;
/** `fields` has a variable for each of the variant's fields. */
export type Arm = Readonly<{ variant: Variant; fields: readonly Variable[]; body: Expression }>;
/** There is at least one arm. Without `otherwise` one of the arms is known to fit, even if variants are missing. */
export type Match = Node<"match", { scrutinee: Variable; arms: readonly Arm[]; otherwise: Expression | undefined }>;
export type Case = Readonly<{ value: number; body: Expression }>;
/** On a number. */
export type Switch = Node<"switch", { scrutinee: Expression; cases: readonly Case[]; otherwise: Expression }>;
/** Runs `body`, from which a jump to `label` goes on with `handler`. The label's parameters are in scope there only. */
export type Join = Node<"join", { label: Label; body: Expression; handler: Expression }>;
/** Runs `body` with the label's parameters set to `args`, and again at each jump to `label`. */
export type Loop = Node<"loop", { label: Label; args: readonly Expression[]; body: Expression }>;
/** Stands in tail position of its label's join or loop. All arguments are evaluated before any parameter is set. */
export type Jump = Node<"jump", { label: Label; args: readonly Expression[] }>;
/** An empty match: the fatal error "runtime fail-stop". */
export type Unreachable = Node<"unreachable">;

/** What is an expression in JavaScript too. */
export type Simple = Variable | Literal | Call | Operation | Construct | Lambda | Apply | Fill;
/**
 * What is a statement in JavaScript. In the finished IR it stands only in tail position of a function, a lambda or
 * other control; except that an `if` whose parts are all expressions may stand anywhere, as `a ? b : c`.
 */
export type Control = Let | If | Match | Switch | Join | Loop | Jump | Unreachable;
export type Expression = Simple | Control;

export type Func = {
  /** The def's name, or that with a suffix such as `.loop`. Two functions may have the same one. */
  name: string;
  /** The def that it comes from, which gives its module and comment. */
  readonly declaration: Def | Law;
  /** Anything but the def itself: a template's instance, or what a pass made. */
  isDerived: boolean;
  readonly span: Span;
  typeParameters: readonly TypeParameter[];
  parameters: readonly Variable[];
  result: Type;
  body: Expression;
  /** A `function*`. Its `result` is a `step`, and so is the type of what it returns. */
  isGenerator: boolean;
};

export type IrProgram = {
  readonly representations: Representations;
  /** The function of each root def. It takes the def's live parameters, in order. */
  roots: ReadonlyMap<Def | Law, Func>;
  /** All that the roots reach, callees before their callers where recursion allows. */
  functions: readonly Func[];
};

export function newVariable(name: string, type: Type): Variable {
  return { kind: "variable", name, type };
}

/** A new function made from `source`, and like it but for `changes`. */
export function derive(source: Func, suffix: string, changes: Partial<Func>): Func {
  return { ...source, name: `${source.name}.${suffix}`, isDerived: true, isGenerator: false, ...changes };
}

export function isHole(expression: Expression): boolean {
  return expression.kind === "operation" && expression.primitive === primitives.hole;
}

/** What costs nothing to evaluate, and so may be copied. */
export function isAtom(expression: Expression): boolean {
  if (expression.kind === "construct") return expression.args.length === 0;
  return expression.kind === "variable" || expression.kind === "literal" || isHole(expression);
}

export function isControl(expression: Expression): expression is Control {
  return CONTROL.has(expression.kind);
}

const CONTROL = new Set<Expression["kind"]>(["let", "if", "match", "switch", "join", "loop", "jump", "unreachable"]);

export function nothing(span: Span): Literal {
  return { kind: "literal", span, type: NOTHING, value: null };
}

export function lambdaType(lambda: Lambda): FunctionType {
  return { kind: "function", parameter: lambda.parameter.type, result: lambda.result };
}

/** Control takes its type from where it stands, so it has none to give. */
export function typeOf(expression: Expression): Type {
  switch (expression.kind) {
    case "variable":
    case "literal":
    case "construct":
    case "apply":
      return expression.type;
    case "call":
      return instantiate(expression.callee.result, expression.callee.typeParameters, expression.typeArguments);
    case "operation":
      return instantiate(expression.primitive.result, expression.primitive.typeParameters, expression.typeArguments);
    case "lambda":
      return lambdaType(expression);
    case "fill":
      return NOTHING;
    default:
      return UNKNOWN;
  }
}
