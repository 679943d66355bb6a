// The wasm instructions that kernels use, as functions from operands' code to a result's code.

/** Bytes of wasm, nested so that joining them copies nothing. */
export type Code = readonly (number | Code)[];
/** Code that leaves one value on the stack. A number stands for that `i32`. */
export type Value = Code | number;

/** LEB128. */
export function unsigned(value: number): Code {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? [value & 0x7f] : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

export const code = (value: Value): Code => (typeof value === "number" ? [0x41, signed(value | 0)] : value);

// Integers are addresses and counts, so all of these are unsigned.
export const plus = (a: Value, b: Value): Value => (b === 0 ? a : [code(a), code(b), 0x6a]);
export const minus = (a: Value, b: Value): Value => [code(a), code(b), 0x6b];
export const times = (a: Value, b: Value): Value => (b === 0 ? 0 : b === 1 ? a : [code(a), code(b), 0x6c]);
export const quotient = (a: Value, b: Value): Value => [code(a), code(b), 0x6e];
export const remainder = (a: Value, b: Value): Value => [code(a), code(b), 0x70];
export const mask = (a: Value, b: Value): Value => [code(a), code(b), 0x71];
export const equals = (a: Value, b: Value): Value => [code(a), code(b), 0x46];
export const below = (a: Value, b: Value): Value => [code(a), code(b), 0x49];
export const atLeast = (a: Value, b: Value): Value => [code(a), code(b), 0x4f];
export const choose = (condition: Value, a: Value, b: Value): Value => [code(a), code(b), code(condition), 0x1b];
export const least = (a: Value, b: Value): Value => choose(below(a, b), a, b);

const VECTOR_OPCODES = {
  "v128.load": 0,
  "v128.load32_splat": 9,
  "v128.store": 11,
  "v128.const": 12,
  "i8x16.shuffle": 13,
  "i32x4.splat": 17,
  "i32x4.extract_lane": 27,
  "i32x4.replace_lane": 28,
  "i32x4.eq": 55,
  "i32x4.lt_u": 58,
  "f32x4.eq": 65,
  "f32x4.lt": 67,
  "f32x4.le": 69,
  "v128.not": 77,
  "v128.and": 78,
  "v128.andnot": 79,
  "v128.or": 80,
  "v128.xor": 81,
  "v128.bitselect": 82,
  "v128.load32_lane": 86,
  "v128.store32_lane": 90,
  "f32x4.ceil": 103,
  "f32x4.floor": 104,
  "f32x4.trunc": 105,
  "i32x4.all_true": 163,
  "i32x4.shl": 171,
  "i32x4.shr_u": 173,
  "i32x4.add": 174,
  "i32x4.sub": 177,
  "i32x4.mul": 181,
  "f32x4.sqrt": 227,
  "f32x4.add": 228,
  "f32x4.sub": 229,
  "f32x4.mul": 230,
  "f32x4.div": 231,
  "f32x4.pmin": 234,
  "f32x4.pmax": 235,
  "i32x4.trunc_sat_f32x4_u": 249,
  "f32x4.convert_i32x4_u": 251,
} as const;

export type VectorInstruction = keyof typeof VECTOR_OPCODES;

export function simd(instruction: VectorInstruction, ...operands: readonly Value[]): Code {
  return [operands.map(code), 0xfd, unsigned(VECTOR_OPCODES[instruction])];
}

/** An access to memory: aligned to four bytes, at a constant offset. */
const at = (offset: number): Code => [2, unsigned(offset)];

export const loadWord = (address: Value, offset = 0): Code => [code(address), 0x28, at(offset)];
export const load = (address: Value, offset = 0): Code => [simd("v128.load", address), at(offset)];
export const loadSplat = (address: Value, offset = 0): Code => [simd("v128.load32_splat", address), at(offset)];
export const store = (address: Value, vector: Code, offset = 0): Code => [
  simd("v128.store", address, vector),
  at(offset),
];
export const storeLane = (address: Value, vector: Code, lane: number): Code => [
  simd("v128.store32_lane", address, vector),
  at(0),
  lane,
];

/** The vector of the words at four addresses. */
export function loadLanes([first, ...others]: readonly Value[]): Code {
  return others.reduce<Code>(
    (vector, address, lane) => [simd("v128.load32_lane", address, vector), at(0), lane + 1],
    loadSplat(first),
  );
}

export function vectorOf(words: readonly number[]): Code {
  return [simd("v128.const"), words.map((word) => [0, 8, 16, 24].map((shift) => (word >>> shift) & 0xff))];
}

/** Picks four of the eight lanes of `a` and `b`. */
export function shuffle(a: Code, b: Code, lanes: readonly number[]): Code {
  return [simd("i8x16.shuffle", a, b), lanes.map((lane) => [0, 1, 2, 3].map((byte) => lane * 4 + byte))];
}
