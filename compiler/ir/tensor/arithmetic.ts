// Operations that need no code, because enough of their operands is known.

import { f32FromBits } from "../../../runtime/core/floats.js";
import { Builder } from "../builder.js";
import type { Operation } from "../expressions.js";
import { type PrimitiveName, primitives } from "../primitives.js";
import { compute } from "../simplify/folding.js";
import { F32 } from "../types.js";
import { type Atom, literalAtom, literalOf } from "./values.js";

/** Whether it is in the IR's own table, and not a native that merely has the name of one. */
export const isBuiltIn = ({ primitive }: Operation): boolean =>
  primitives[primitive.name as PrimitiveName] === primitive;

export function foldOperation(model: Operation, args: readonly Atom[]): Atom | undefined {
  if (!isBuiltIn(model) || args.length === 0) return undefined;
  const literals = args.map(literalOf);
  const constant = literals.every((literal) => literal !== undefined) ? compute(model, literals) : undefined;
  if (constant !== undefined) return literalAtom(constant);
  const [a, b] = args;
  const [first, second] = literals.map((literal) => literal?.value);
  const float = (value: number): Atom | undefined =>
    Number.isNaN(value) ? undefined : literalAtom(new Builder(model.span).literal(F32, value));
  switch (model.primitive.name as PrimitiveName) {
    case "Nat.add":
      return second === 0 ? a : first === 0 ? b : undefined;
    case "Nat.sub":
      return second === 0 ? a : undefined;
    case "Nat.mul":
      return second === 1 ? a : first === 1 ? b : undefined;
    case "Nat.div":
      return second === 1 ? a : undefined;
    case "bitsOfWord":
      return a.bits;
    // The library spells its infinities so.
    case "floatOfBits":
      return typeof first === "number" ? float(f32FromBits(first)) : undefined;
    case "F32.neg":
      return typeof first === "number" ? float(-first) : undefined;
    case "F32.sqrt":
      return typeof first === "number" ? float(Math.fround(Math.sqrt(first))) : undefined;
    default:
      return undefined;
  }
}
