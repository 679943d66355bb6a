// The pieces of JavaScript that the boundary is made of, as expressions of the IR, so that one printer writes them.

import { type Expression, newVariable, type Variable } from "../../ir/expressions.js";
import type { Primitive } from "../../ir/primitives.js";
import { countUses } from "../../ir/traverse.js";
import { STRING, type Type, UNKNOWN } from "../../ir/types.js";
import type { Span } from "../../source/source.js";
import { ownType } from "../body/expressions.js";
import type { Frame } from "../body/frame.js";
import type { HandWritten } from "../body/operations.js";
import { atLeast, binary, called, Precedence, type Printed, primary } from "../body/syntax.js";
import { propertyAccess, stringLiteral } from "../literals.js";

/** An expression, and the type that its place wants. Without one, it is left at its own. */
export type Operand = Expression | readonly [Expression, Type];

/** Such a check gives back the very value that it was given. */
export const isTagCheck = (check: Expression): boolean =>
  check.kind === "operation" && ["checkTag", "checkTails"].includes(check.primitive.name);

export class Glue {
  constructor(readonly span: Span) {}

  written(
    operands: readonly Operand[],
    result: Type,
    print: (operands: Printed[], frame: Frame) => Printed,
    /** The function of the runtime that it calls, if any. */
    name = "",
  ): Expression {
    const pairs = operands.map((operand) => ("kind" in operand ? ([operand, ownType(operand)] as const) : operand));
    const parameters = pairs.map(([, type]) => ({ type }));
    const form: Primitive["form"] = { kind: "convert", coercion: undefined };
    const effect = name === "" ? "pure" : "fails";
    const primitive: HandWritten = { name, typeParameters: [], parameters, result, effect, form, print };
    return { kind: "operation", span: this.span, primitive, typeArguments: [], args: pairs.map(([arg]) => arg) };
  }

  /** A call of a function of `bendts/runtime/<module>`. */
  call(module: string, name: string, operands: readonly Operand[], result: Type, typeArguments: readonly Type[] = []) {
    const last = operands.at(-1);
    const hugsLast = last !== undefined && ("kind" in last ? last : last[0]).kind === "lambda";
    const print = (args: Printed[], frame: Frame): Printed =>
      called([frame.linker.runtime(module, name), frame.typeArguments(typeArguments)], args, hugsLast);
    return this.written(operands, result, print, name);
  }

  /** A function of the runtime, as a value. */
  reference(module: string, name: string): Expression {
    return this.written([], UNKNOWN, (_, { linker }) => primary(linker.runtime(module, name)));
  }

  code(text: string, type: Type = UNKNOWN): Expression {
    return this.written([], type, () => primary(text));
  }

  text(text: string): Expression {
    return this.code(stringLiteral(text), STRING);
  }

  append(start: Expression, text: string): Expression {
    return this.written([start], STRING, ([left]) => binary(left, "+", primary(stringLiteral(text))));
  }

  field(record: Operand, key: string, type: Type, mayBeAbsent = false): Expression {
    const access = mayBeAbsent ? `?.${key}` : propertyAccess(key);
    return this.written([record], type, ([value]) => primary(atLeast(Precedence.primary, value), access));
  }

  let(variable: Variable, value: Expression, body: Expression): Expression {
    return { kind: "let", span: this.span, variable, value, body };
  }

  /** `body` of a value that is computed once: in place if it is the first operand and no other, else in a constant. */
  once(name: string, value: Expression, type: Type, body: (held: Variable) => Expression): Expression {
    const held = newVariable(name, type);
    const result = body(held);
    if (result === held) return value;
    const isInPlace = "args" in result && result.args[0] === held && countUses(result).get(held) === 1;
    return isInPlace ? { ...result, args: [value, ...result.args.slice(1)] } : this.let(held, value, result);
  }
}
