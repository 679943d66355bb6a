// The operations that the IR takes as given: for each, its type, its effect and how JavaScript writes it.
// Base's other natives, its effects and foreign defs are primitives too, made by erasure from their declared types.

import type { Def, Law } from "../core/declarations.js";
import type { Layout } from "./tensor/kernel.js";
import {
  BOOL,
  CHAR,
  F32,
  NAT,
  NOTHING,
  type Signature,
  STRING,
  type Type,
  type TypeParameter,
  U32,
  UNKNOWN,
  type Variant,
} from "./types.js";

/**
 * - `pure`: may be dropped, shared and moved.
 * - `reads`: depends on an array's cells, or makes an array. It may be dropped, but not shared or moved past a write.
 * - `fails`: may be a fatal error, so it is kept.
 * - `writes`: kept, and in order.
 */
export type Effect = "pure" | "reads" | "fails" | "writes";

/** What follows the operation: `>>> 0`, `| 0`, `Math.fround`, `Math.floor`, or the check of a `Nat`'s range. */
export type Coercion = "u32" | "i32" | "f32" | "floor" | "nat" | undefined;

export type Form =
  | Readonly<{ kind: "infix" | "prefix"; operator: string; coercion: Coercion }>
  /** A call of a JavaScript global, such as `Math.imul` or `String`. */
  | Readonly<{ kind: "global"; path: string; coercion: Coercion }>
  /** The argument itself, at another type. */
  | Readonly<{ kind: "convert"; coercion: Coercion }>
  | Readonly<{ kind: "method" | "property"; name: string }>
  /** A field of a cell that is known to be of `variant`. */
  | Readonly<{ kind: "field"; variant: Variant; field: number }>
  /** A call of an export of `bendts/runtime/<module>`. */
  | Readonly<{ kind: "runtime"; module: string; name: string }>
  /** The action of a foreign def outside Base. */
  | Readonly<{ kind: "foreign"; declaration: Def | Law }>
  /** A call of the tensor runtime, with arrays and views among its arguments. */
  | Readonly<{ kind: "kernel"; layout: Layout }>
  | Readonly<{ kind: "special"; name: Special }>;

/**
 * - `newArray(depth, value)` and `leaf(value)`: a typed array if the type argument is `u32` or `f32`.
 * - `read(array, index)` and `write(array, index, value)`: `array[index & (array.length - 1)]`.
 * - `items(...values)`: a JavaScript array literal, of any length.
 * - `hole()`: a field that is filled later, or never read: `null!`.
 * - `yield(step)`: in a generator, runs the step and gives its answer.
 * - `self()`: the innermost lambda that it stands in.
 */
export type Special = "newArray" | "leaf" | "read" | "write" | "items" | "hole" | "yield" | "self";

export type Primitive = Signature & Readonly<{ name: string; effect: Effect; form: Form }>;

const A: TypeParameter = { kind: "parameter", name: "A" };
const B: TypeParameter = { kind: "parameter", name: "B" };
const ARRAY: Type = { kind: "array", element: A };
const ANYTHING: Type = { kind: "array", element: UNKNOWN };
const arrow = (parameter: Type, result: Type): Type => ({ kind: "function", parameter, result });
const step = (answer: Type): Type => ({ kind: "step", answer });

const infix = (operator: string, coercion?: Coercion): Form => ({ kind: "infix", operator, coercion });
const prefix = (operator: string, coercion?: Coercion): Form => ({ kind: "prefix", operator, coercion });
const math = (name: string, coercion?: Coercion): Form => ({ kind: "global", path: `Math.${name}`, coercion });
const convert = (coercion?: Coercion): Form => ({ kind: "convert", coercion });
const core = (name: string): Form => ({ kind: "runtime", module: "core", name });
const special = (name: Special): Form => ({ kind: "special", name });

type Row = readonly [parameters: Type[], result: Type, form: Form, effect?: Effect, typeParameters?: TypeParameter[]];

function comparisons<Owner extends string>(owner: Owner, type: Type) {
  const operators = { eq: "===", ne: "!==", lt: "<", le: "<=", gt: ">", ge: ">=" };
  const rows = Object.entries(operators).map(([name, operator]) => [
    `${owner}.is_${name}`,
    [[type, type], BOOL, infix(operator)],
  ]);
  return Object.fromEntries(rows) as Record<`${Owner}.is_${keyof typeof operators}`, Row>;
}

function floatFunctions<Name extends string>(names: readonly Name[], coercion: Coercion) {
  const rows = names.map((name) => [`F32.${name}`, [[F32], F32, math(name, coercion)]]);
  return Object.fromEntries(rows) as Record<`F32.${Name}`, Row>;
}

/** A name with a capital is the def of Base that the primitive replaces. The others are made by the compiler. */
const rows = {
  "Bool.xor": [[BOOL, BOOL], BOOL, infix("!==")],
  // Only the last pass makes these three, from conditionals: JavaScript may skip a second operand.
  not: [[BOOL], BOOL, prefix("!")],
  and: [[BOOL, BOOL], BOOL, infix("&&")],
  or: [[BOOL, BOOL], BOOL, infix("||")],

  ...comparisons("Nat", NAT),
  "Nat.add": [[NAT, NAT], NAT, infix("+", "nat"), "fails"],
  "Nat.mul": [[NAT, NAT], NAT, infix("*", "nat"), "fails"],
  "Nat.sub": [[NAT, NAT], NAT, core("natSub")],
  "Nat.div": [[NAT, NAT], NAT, core("natDiv")],
  "Nat.mod": [[NAT, NAT], NAT, core("natMod")],
  "Nat.min": [[NAT, NAT], NAT, math("min")],
  "Nat.max": [[NAT, NAT], NAT, math("max")],
  // For results that are known to be in range.
  plus: [[NAT, NAT], NAT, infix("+")],
  minus: [[NAT, NAT], NAT, infix("-")],
  // For a divisor that is not zero.
  natQuotient: [[NAT, NAT], NAT, infix("/", "floor")],
  natRemainder: [[NAT, NAT], NAT, infix("%")],

  ...comparisons("U32", U32),
  "U32.add": [[U32, U32], U32, infix("+", "u32")],
  "U32.sub": [[U32, U32], U32, infix("-", "u32")],
  "U32.mul": [[U32, U32], U32, math("imul", "u32")],
  // A quotient by zero is infinite or NaN, and either coerces to 0.
  "U32.div": [[U32, U32], U32, infix("/", "u32")],
  "U32.mod": [[U32, U32], U32, core("u32Mod")],
  "U32.and": [[U32, U32], U32, infix("&", "u32")],
  "U32.or": [[U32, U32], U32, infix("|", "u32")],
  "U32.xor": [[U32, U32], U32, infix("^", "u32")],
  "U32.not": [[U32], U32, prefix("~", "u32")],
  "U32.shln": [[U32, NAT], U32, core("u32Shln")],
  "U32.shrn": [[U32, NAT], U32, core("u32Shrn")],
  "U32.min": [[U32, U32], U32, math("min")],
  "U32.max": [[U32, U32], U32, math("max")],
  "U32.to_nat": [[U32], NAT, convert()],
  "U32.from_nat": [[NAT], U32, convert("u32")],
  "U32.to_f32": [[U32], F32, convert("f32")],
  // For a count below 32, and a divisor that is not zero.
  shiftLeft: [[U32, NAT], U32, infix("<<", "u32")],
  shiftRight: [[U32, NAT], U32, infix(">>>")],
  remainder: [[U32, U32], U32, infix("%", "u32")],
  // Between a `U32` and the signed number with its bits.
  signed: [[U32], U32, convert("i32")],
  unsigned: [[U32], U32, convert("u32")],
  // Between a number and the `Word` of its bits from an index on.
  wordOfBits: [[U32, NAT], UNKNOWN, core("wordOfBits")],
  bitsOfWord: [[UNKNOWN], U32, core("bitsOfWord")],

  ...comparisons("F32", F32),
  ...floatFunctions(["abs", "floor", "ceil", "trunc"], undefined),
  ...floatFunctions(["sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tan"], "f32"),
  ...floatFunctions(["asin", "acos", "atan", "sinh", "cosh", "tanh"], "f32"),
  "F32.add": [[F32, F32], F32, infix("+", "f32")],
  "F32.sub": [[F32, F32], F32, infix("-", "f32")],
  "F32.mul": [[F32, F32], F32, infix("*", "f32")],
  "F32.div": [[F32, F32], F32, infix("/", "f32")],
  "F32.mod": [[F32, F32], F32, infix("%")],
  "F32.neg": [[F32], F32, prefix("-")],
  "F32.atan2": [[F32, F32], F32, math("atan2", "f32")],
  "F32.from_nat": [[NAT], F32, convert("f32")],
  "F32.bits": [[F32], U32, core("f32Bits")],
  floatOfBits: [[U32], F32, core("f32FromBits")],

  "Char.to_u32": [[CHAR], U32, core("charToU32")],
  "Char.from_u32": [[U32], CHAR, core("charFromU32")],
  "Char.show": [[CHAR], STRING, convert()],
  "String.append": [[STRING, STRING], STRING, infix("+")],
  "String.eq": [[STRING, STRING], BOOL, infix("===")],
  // These count UTF-16 units. `codeAt` takes the offset at which a character starts.
  units: [[STRING], NAT, { kind: "property", name: "length" }],
  slice: [[STRING, NAT], STRING, { kind: "method", name: "slice" }],
  codeAt: [[STRING, NAT], U32, core("codeAt")],
  codeWidth: [[U32], NAT, core("codeWidth")],
  // `String.append`, `slice` and `codeAt`, for a string that is used as a stack.
  pushText: [[STRING, STRING], STRING, core("pushText")],
  popText: [[STRING, NAT], STRING, core("popText")],
  codeOnTop: [[STRING, NAT], U32, core("codeOnTop")],

  "Array.new": [[NAT, A], ARRAY, special("newArray"), "fails", [A]],
  leaf: [[A], ARRAY, special("leaf"), "reads", [A]],
  length: [[ARRAY], U32, { kind: "property", name: "length" }, "pure", [A]],
  read: [[ARRAY, U32], A, special("read"), "reads", [A]],
  write: [[ARRAY, U32, A], NOTHING, special("write"), "writes", [A]],
  joinHalves: [[ARRAY, ARRAY], ARRAY, core("joinHalves"), "fails", [A]],
  lowHalf: [[ARRAY], ARRAY, core("lowHalf"), "reads", [A]],
  highHalf: [[ARRAY], ARRAY, core("highHalf"), "reads", [A]],
  copyArray: [[ARRAY], ARRAY, core("copyArray"), "reads", [A]],
  items: [[], ARRAY, special("items"), "reads", [A]],
  hole: [[], A, special("hole"), "pure", [A]],

  save: [[ANYTHING, ANYTHING], ANYTHING, core("save")],
  restore: [[ANYTHING, NAT, NAT], A, core("restore"), "pure", [A]],

  finish: [[step(A)], A, core("finish"), "writes", [A]],
  yield: [[step(A)], A, special("yield"), "writes", [A]],
  reserve: [[NAT], BOOL, core("reserve"), "writes"],
  release: [[NAT, A], A, core("release"), "writes", [A]],
  handOver: [[UNKNOWN, step(A)], A, core("handOver"), "writes", [A]],
  answered: [[A], step(A), core("answered"), "pure", [A]],
  self: [[], UNKNOWN, special("self")],
  bounce: [[arrow(A, B), A], step(B), core("bounce"), "writes", [A, B]],
} satisfies Record<string, Row>;

export type PrimitiveName = keyof typeof rows;

export const primitives = Object.fromEntries(
  Object.entries<Row>(rows).map(([name, [types, result, form, effect = "pure", typeParameters = []]]) => {
    const primitive: Primitive = {
      name,
      typeParameters,
      parameters: types.map((type) => ({ type })),
      result,
      effect,
      form,
    };
    return [name, primitive];
  }),
) as Readonly<Record<PrimitiveName, Primitive>>;
