// Writes a program's steps as SIMD instructions, on four elements at a time.

import type { Operation } from "../expression.js";
import type { Program } from "../program.js";
import type { Local, WasmFunction } from "./encoder.js";
import { type Code, quotient, simd, type VectorInstruction, vectorOf } from "./instructions.js";
import { LANES } from "./vectors.js";

const DIRECT = {
  add: "f32x4.add",
  sub: "f32x4.sub",
  mul: "f32x4.mul",
  div: "f32x4.div",
  sqrt: "f32x4.sqrt",
  floor: "f32x4.floor",
  ceil: "f32x4.ceil",
  trunc: "f32x4.trunc",
  less: "f32x4.lt",
  atMost: "f32x4.le",
  equal: "f32x4.eq",
  larger: "f32x4.pmax",
  smaller: "f32x4.pmin",
  fromWord: "f32x4.convert_i32x4_u",
  wordAdd: "i32x4.add",
  wordSub: "i32x4.sub",
  wordMul: "i32x4.mul",
  wordLess: "i32x4.lt_u",
  wordEqual: "i32x4.eq",
  and: "v128.and",
  andNot: "v128.andnot",
  or: "v128.or",
  xor: "v128.xor",
} as const satisfies Partial<Record<Operation, VectorInstruction>>;

const QUIET_NAN = 0x7fc00000;
const TWO_TO_THE_32 = 0x4f800000;

const splat = (word: number): Code => vectorOf([word, word, word, word]);

/** Computes a program from vectors of its inputs. */
export type Evaluate = (inputs: readonly Code[]) => Local;

/** Call it outside every loop: it sets up the program's constants there. */
export function prepare(f: WasmFunction, { steps, result }: Program): Evaluate {
  const constants = new Map<number, Local>();
  for (const step of steps) {
    if (step.kind === "constant") constants.set(step.word, f.vector(splat(step.word)));
  }
  const constant = (word: number): Code => constants.get(word) ?? splat(word);

  return (inputs) => {
    const values: Local[] = [];
    for (const step of steps) {
      if (step.kind === "input") values.push(f.vector(inputs[step.index]));
      else if (step.kind === "constant") values.push(f.vector(constant(step.word)));
      else {
        const second = steps[step.operands[1]];
        const operands = step.operands.map((operand) => values[operand]);
        values.push(f.vector(compute(step.operation, operands, second?.kind === "constant" ? second.word : 0)));
      }
    }
    return values[result];
  };
}

function compute(operation: Operation, operands: readonly Code[], shiftCount: number): Code {
  const [a, b, c] = operands;
  switch (operation) {
    case "select":
      return simd("v128.bitselect", b, c, a);
    case "shiftLeft":
      return simd("i32x4.shl", a, shiftCount);
    case "shiftRight":
      return simd("i32x4.shr_u", a, shiftCount);
    case "bits":
      return simd("v128.bitselect", a, splat(QUIET_NAN), simd("f32x4.eq", a, a));
    case "anyBits":
      return a;
    case "toWord":
      return toWord(a);
    case "wordDiv":
      return LANES.reduce<Code>(
        (vector, lane) => [simd("i32x4.replace_lane", vector, quotient(laneOf(a, lane), laneOf(b, lane))), lane],
        a,
      );
    default:
      return simd(DIRECT[operation], ...operands);
  }
}

export const laneOf = (vector: Code, lane: number): Code => [simd("i32x4.extract_lane", vector), lane];

/** `F32.to_u32`. Wasm's conversion gives 0 for NaN and negatives, but saturates where Bend gives 0. */
export function toWord(vector: Code): Code {
  return simd("v128.and", simd("i32x4.trunc_sat_f32x4_u", vector), simd("f32x4.lt", vector, splat(TWO_TO_THE_32)));
}
