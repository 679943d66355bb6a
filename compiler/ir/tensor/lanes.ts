// Which of the IR's primitives the runtime has for lanes, and how arithmetic on a `Nat` is done in a `U32`.

import { MAX_U32 } from "../../../runtime/core/integers.js";
import type { Primitive, PrimitiveName } from "../primitives.js";

const COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"];

const family = (owner: string, names: string): [string, string][] => [
  ...names.split(" ").map((name): [string, string] => [`${owner}.${name}`, `${owner.toLowerCase()}.${name}`]),
  ...COMPARISONS.map((name): [string, string] => [`${owner}.is_${name}`, `${owner.toLowerCase()}.${name}`]),
];

const OPERATIONS = new Map([
  ...family("F32", "add sub mul div neg abs sqrt floor ceil trunc"),
  ...family("U32", "add sub mul div mod and or xor not"),
  ["F32.to_u32", "f32.toU32"],
  ["F32.bits", "f32.bits"],
  ["floatOfBits", "f32.fromBits"],
  ["U32.to_f32", "u32.toF32"],
  ["U32.shln", "u32.shl"],
  ["shiftLeft", "u32.shl"],
  ["U32.shrn", "u32.shr"],
  ["shiftRight", "u32.shr"],
  ["Bool.xor", "bool.xor"],
]);

/** The operation of the runtime's lanes that has the primitive's bits. A foreign def may have any name. */
export function laneOperation({ name, form }: Primitive): string | undefined {
  return form.kind === "foreign" ? undefined : OPERATIONS.get(name);
}

/** No buffer has more elements. */
export const LAST_POSITION = 2 ** 30;

/** `bound` gives the largest result from the largest operands. The operation is exact if that fits a word. */
type NatRule = Readonly<{ as: PrimitiveName; bound: (a: number, b: number) => number }>;

/** With `clamps`, an operand that exceeds the other gives the same result whatever it is, so it may be cut down. */
export const NAT_RULES: ReadonlyMap<string, NatRule & Readonly<{ clamps?: boolean }>> = new Map([
  ...COMPARISONS.map((name) => [`Nat.is_${name}`, { as: `U32.is_${name}`, bound: () => 1, clamps: true }]),
  ["Nat.add", { as: "U32.add", bound: (a: number, b: number) => a + b }],
  ["Nat.mul", { as: "U32.mul", bound: (a: number, b: number) => a * b }],
  ["Nat.div", { as: "U32.div", bound: (a: number) => a, clamps: true }],
  ["Nat.mod", { as: "U32.mod", bound: (a: number) => a, clamps: true }],
  // A predecessor is taken only where it exists. Elsewhere the lane wraps, and is not selected.
  ["minus", { as: "U32.sub", bound: (a: number) => a }],
] as [string, NatRule][]);

export const fitsWord = (bound: number): boolean => bound <= MAX_U32;
