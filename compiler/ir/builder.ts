// Short ways to write expressions that all have one span.

import type { Span } from "../source/source.js";
import {
  type Apply,
  type Expression,
  type Func,
  type Label,
  type Literal,
  newVariable,
  type Operation,
  typeOf,
  type Variable,
} from "./expressions.js";
import { type Primitive, type PrimitiveName, primitives } from "./primitives.js";
import { BOOL, fieldTypes, NAT, STRING, type Type, U32, UNKNOWN, type Variant } from "./types.js";

export class Builder {
  constructor(readonly span: Span) {}

  literal(type: Type, value: Literal["value"]): Literal {
    return { kind: "literal", span: this.span, type, value };
  }

  nat(value: number): Literal {
    return this.literal(NAT, value);
  }

  u32(value: number): Literal {
    return this.literal(U32, value);
  }

  bool(value: boolean): Literal {
    return this.literal(BOOL, value);
  }

  string(codes: readonly number[]): Literal {
    return this.literal(STRING, codes);
  }

  /** The type argument of an operation on an array is read off that array. */
  op(name: PrimitiveName, ...args: Expression[]): Operation {
    const primitive = primitives[name];
    if (primitive.typeParameters.length === 0) return this.generic(primitive, [], args);
    const type = typeOf(args[0]);
    return this.generic(primitive, [type.kind === "array" ? type.element : UNKNOWN], args);
  }

  generic(primitive: Primitive, typeArguments: readonly Type[], args: readonly Expression[]): Operation {
    return { kind: "operation", span: this.span, primitive, typeArguments, args };
  }

  /** `type` is used if it is the variant's own. */
  construct(variant: Variant, type: Type, args: readonly Expression[]): Expression {
    const { union } = variant;
    const isOwn = type.kind === "data" && type.union === union;
    const own = isOwn ? type : ({ kind: "data", union, args: union.typeParameters.map(() => UNKNOWN) } as const);
    return { kind: "construct", span: this.span, variant, type: own, args };
  }

  /** A call at the callee's own type parameters, which the caller shares. */
  call(callee: Func, args: readonly Expression[]): Expression {
    return { kind: "call", span: this.span, callee, typeArguments: callee.typeParameters, args };
  }

  hole(type: Type): Expression {
    return this.generic(primitives.hole, [type], []);
  }

  jump(label: Label, args: readonly Expression[]): Expression {
    return { kind: "jump", span: this.span, label, args };
  }

  /** Takes apart a value that is known to be of `variant`. */
  open(scrutinee: Variable, variant: Variant, body: (fields: Variable[]) => Expression): Expression {
    const fields = fieldTypes(variant, scrutinee.type).map((type, index) =>
      newVariable(variant.fields[index].name, type),
    );
    const arms = [{ variant, fields, body: body(fields) }];
    return { kind: "match", span: this.span, scrutinee, arms, otherwise: undefined };
  }

  if(condition: Expression, yes: Expression, no: Expression): Expression {
    return { kind: "if", span: this.span, condition, yes, no };
  }

  let(variable: Variable, value: Expression, body: Expression): Expression {
    return { kind: "let", span: this.span, variable, value, body };
  }

  lets(variables: readonly Variable[], values: readonly Expression[], body: Expression): Expression {
    return variables.reduceRight((rest, variable, index) => this.let(variable, values[index], rest), body);
  }

  /** Evaluates `value`, and goes on with a temporary that holds it. */
  bind(value: Expression, body: (variable: Variable) => Expression): Expression {
    const variable = newVariable("", typeOf(value));
    return this.let(variable, value, body(variable));
  }

  apply(callee: Expression, argument: Expression, type?: Type): Apply {
    const calleeType = typeOf(callee);
    const result = type ?? (calleeType.kind === "function" ? calleeType.result : UNKNOWN);
    return { kind: "apply", span: this.span, callee, argument, type: result };
  }
}
