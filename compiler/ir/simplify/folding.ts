// Operations whose operands are partly known: constants are computed, and conversions cancel.

import { Builder } from "../builder.js";
import { equalLiterals } from "../equality.js";
import type { Call, Literal, Operation } from "../expressions.js";
import { type Primitive, type PrimitiveName, primitives } from "../primitives.js";
import type { Type } from "../types.js";
import type { Value } from "./values.js";

/** Another way to look at a value. It stays virtual however often it is used, in the hope that it cancels. */
export function isView(model: Operation | Call): boolean {
  return model.kind === "operation" && VIEWS.has(model.primitive);
}

const VIEWS = new Set([primitives["Char.from_u32"], primitives["U32.to_nat"], primitives.slice]);

/** What patterns on one string ask again and again. Other common operations are left to the JavaScript engine. */
export const REPEATED: ReadonlySet<Primitive> = new Set([primitives.codeAt, primitives.codeWidth]);

const LARGEST_NAT = 2 ** 48 - 1;
/** Longer literals are not joined, so that a long chain of `++` is not quadratic. */
const LONGEST_JOINED = 200;

type Arithmetic = (a: number, b: number) => number | boolean;

const ordering = (owner: string): Record<string, Arithmetic> => ({
  [`${owner}.is_eq`]: (a, b) => a === b,
  [`${owner}.is_ne`]: (a, b) => a !== b,
  [`${owner}.is_lt`]: (a, b) => a < b,
  [`${owner}.is_le`]: (a, b) => a <= b,
  [`${owner}.is_gt`]: (a, b) => a > b,
  [`${owner}.is_ge`]: (a, b) => a >= b,
});

/** Before the result is cut to its type. Functions such as `sin` are left to the engine that will run the program. */
const ARITHMETIC = new Map(
  Object.entries<Arithmetic>({
    ...ordering("Nat"),
    ...ordering("U32"),
    ...ordering("F32"),
    ...Object.fromEntries(
      ["Nat.add", "U32.add", "F32.add", "plus"].map((name) => [name, (a: number, b: number) => a + b]),
    ),
    ...Object.fromEntries(
      ["U32.to_nat", "U32.from_nat", "U32.to_f32", "F32.from_nat"].map((name) => [name, (a: number) => a]),
    ),
    "Char.to_u32": (a) => a,
    "Char.from_u32": (a) => a,
    "Nat.sub": (a, b) => Math.max(a - b, 0),
    "Nat.mul": (a, b) => a * b,
    "Nat.div": (a, b) => (b === 0 ? 0 : Math.floor(a / b)),
    "Nat.mod": (a, b) => (b === 0 ? a : a % b),
    "Nat.min": Math.min,
    "Nat.max": Math.max,
    minus: (a, b) => a - b,
    natQuotient: (a, b) => Math.floor(a / b),
    natRemainder: (a, b) => a % b,
    "U32.sub": (a, b) => a - b,
    "U32.mul": Math.imul,
    "U32.div": (a, b) => a / b,
    "U32.and": (a, b) => a & b,
    "U32.or": (a, b) => a | b,
    "U32.xor": (a, b) => a ^ b,
    "U32.not": (a) => ~a,
    shiftLeft: (a, b) => a << b,
    shiftRight: (a, b) => a >>> b,
    remainder: (a, b) => a % b,
    "F32.sub": (a, b) => a - b,
    "F32.mul": (a, b) => a * b,
    "F32.div": (a, b) => a / b,
    "F32.neg": (a) => -a,
  }),
);

/** How a rule makes its result. */
export type Folder = Readonly<{
  literal(literal: Literal): Value;
  operate(name: PrimitiveName, ...args: Value[]): Value;
}>;

function literalOf(value: Value | undefined): Literal | undefined {
  return value?.kind === "atom" && value.expression.kind === "literal" ? value.expression : undefined;
}

const isNumber = ({ kind }: Type): boolean => kind === "nat" || kind === "u32" || kind === "f32";

/**
 * The value's constant, if it is not of the `wanted` type. With dependent types, inlining brings constants to branches
 * that no run takes. There they must stay in variables: they cannot be folded, and `3.length` does not parse.
 */
export function misfitOf(value: Value, wanted: Type | undefined): Literal | undefined {
  const literal = literalOf(value);
  if (literal === undefined || wanted === undefined || wanted.kind === "parameter" || wanted.kind === "unknown")
    return undefined;
  return literal.type.kind === wanted.kind || (isNumber(literal.type) && isNumber(wanted)) ? undefined : literal;
}

/** The operands of a value that is a pending operation of this name. */
function operandsOf(value: Value, name: PrimitiveName): readonly Value[] | undefined {
  const isIt =
    value.kind === "delayed" && value.model.kind === "operation" && value.model.primitive === primitives[name];
  return isIt ? value.parts : undefined;
}

const isEmptyText = (value: Value): boolean => (literalOf(value)?.value as number[] | undefined)?.length === 0;

export function compute({ primitive, span }: Operation, literals: readonly Literal[]): Literal | undefined {
  const build = new Builder(span);
  const [a, b] = literals.map(({ value }) => value);
  if (primitive === primitives["String.eq"]) return build.bool(equalLiterals(literals[0], literals[1]));
  if (primitive === primitives["Char.show"]) return build.string([a as number]);
  if (primitive === primitives["String.append"] && Array.isArray(a) && Array.isArray(b)) {
    return a.length + b.length <= LONGEST_JOINED ? build.string([...a, ...b]) : undefined;
  }
  const exact = ARITHMETIC.get(primitive.name)?.(a as number, b as number);
  if (typeof exact !== "number") return exact === undefined ? undefined : build.bool(exact);
  const { result } = primitive;
  if (result.kind === "nat") return exact >= 0 && exact <= LARGEST_NAT ? build.nat(exact) : undefined;
  const value = result.kind === "f32" ? Math.fround(exact) : exact >>> 0;
  return Number.isFinite(value) ? build.literal(result, value) : undefined;
}

/** A simpler value for the operation on these resolved operands, if there is one. */
export function fold(folder: Folder, model: Operation, args: readonly Value[]): Value | undefined {
  const { name } = model.primitive;
  if (primitives[name as PrimitiveName] !== model.primitive || args.length === 0 || args.length > 2) return undefined;
  const literals = args.map(literalOf);
  const constant = literals.every((literal) => literal !== undefined) ? compute(model, literals) : undefined;
  if (constant !== undefined) return folder.literal(constant);
  const [a, b] = args;
  const second = literals[1]?.value;
  const [text, offset] = operandsOf(a, "slice") ?? [];
  switch (name as PrimitiveName) {
    case "U32.shln":
    case "U32.shrn":
      if (typeof second !== "number" || second >= 32) return undefined;
      return folder.operate(name === "U32.shln" ? "shiftLeft" : "shiftRight", a, b);
    case "U32.mod":
      return second ? folder.operate("remainder", a, b) : undefined;
    case "Nat.div":
    case "Nat.mod":
      return second ? folder.operate(name === "Nat.div" ? "natQuotient" : "natRemainder", a, b) : undefined;
    case "Nat.add":
    case "plus":
      return second === 0 ? a : literals[0]?.value === 0 ? b : undefined;
    case "U32.from_nat":
      return operandsOf(a, "U32.to_nat")?.[0];
    case "Char.to_u32":
      return operandsOf(a, "Char.from_u32")?.[0];
    case "String.append":
      return isEmptyText(a) ? b : isEmptyText(b) ? a : undefined;
    case "codeAt":
    case "slice":
      return text && folder.operate(name as PrimitiveName, text, folder.operate("plus", offset, b));
    case "units":
      return text && folder.operate("minus", folder.operate("units", text), offset);
    case "String.eq":
      return text && isEmptyText(b) ? folder.operate("Nat.is_ge", offset, folder.operate("units", text)) : undefined;
    default:
      return undefined;
  }
}
