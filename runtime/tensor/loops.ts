// The scalar backend's traversals of a nest: the same plans as the SIMD kernels, run through the interpreter.

import type { TensorBuffer } from "./buffer.js";
import { CHUNK, type Interpreter } from "./interpreter.js";
import { forEachIndex, type Nest, type Sizes } from "./nest.js";

/** How many interleaved lanes `reduce` deals a row's terms to. */
export const INTERLEAVE = 16;

/** Computes `term` for `count` turns of the loop `lanes`, from turn `first`; `turn` is that of the last loop. */
function evaluate(
  term: Interpreter,
  nest: Nest,
  places: Sizes,
  lanes: number,
  first: number,
  count: number,
  turn = 0,
): void {
  for (let input = 0; input < nest.walks.length - 1; input++) {
    const { source, strides } = nest.walks[input];
    const place = places[input] + first * strides[lanes] + turn * strides[strides.length - 1];
    term.load(input, source, place, strides[lanes], count);
  }
  term.run(count);
}

/** `op`'s first input is the running total; this combines it with a register. */
function accumulate(op: Interpreter, from: Interpreter, register: number, count: number): void {
  op.copy(1, from, register, count);
  op.run(count);
  op.copy(0, op, op.result, count);
}

/** Calls `compute` for each chunk of the loop `lanes`, and stores the first register of the chunk's result. */
function forEachChunk(
  nest: Nest,
  lanes: number,
  from: Interpreter,
  register: number,
  compute: (places: Sizes, first: number, count: number) => void,
): void {
  const output = nest.walks.length - 1;
  const { source, strides } = nest.walks[output];
  forEachIndex(nest, lanes, (places) => {
    for (let first = 0; first < nest.loops[lanes]; first += CHUNK) {
      const count = Math.min(CHUNK, nest.loops[lanes] - first);
      compute(places, first, count);
      const place = places[output] + first * strides[lanes];
      from.store(register, (source as TensorBuffer).values, place, strides[lanes], count);
    }
  });
}

export function mapInLoops(term: Interpreter, nest: Nest): void {
  const lanes = nest.loops.length - 1;
  forEachChunk(nest, lanes, term, term.result, (places, first, count) => {
    evaluate(term, nest, places, lanes, first, count);
  });
}

/** Folds the last loop in order. `start` is a word. */
export function foldInLoops(op: Interpreter, term: Interpreter, start: number, nest: Nest): void {
  const lanes = nest.loops.length - 2;
  forEachChunk(nest, lanes, op, 0, (places, first, count) => {
    op.load(0, "constant", start, 0, count);
    for (let turn = 0; turn < nest.loops[lanes + 1]; turn++) {
      evaluate(term, nest, places, lanes, first, count, turn);
      accumulate(op, term, term.result, count);
    }
  });
}

/** Folds the last loop in interleaved lanes, joins the lanes by halves, and then folds the terms left over. */
export function reduceInLoops(op: Interpreter, term: Interpreter, start: number, nest: Nest): void {
  const lanes = nest.loops.length - 1;
  const count = nest.loops[lanes];
  const output = nest.walks.length - 1;
  forEachIndex(nest, lanes, (places) => {
    op.load(0, "constant", start, 0, INTERLEAVE);
    let first = 0;
    for (; first + INTERLEAVE <= count; first += INTERLEAVE) {
      evaluate(term, nest, places, lanes, first, INTERLEAVE);
      accumulate(op, term, term.result, INTERLEAVE);
    }
    for (let half = INTERLEAVE / 2; half >= 1; half /= 2) accumulate(op, op, half, half);
    evaluate(term, nest, places, lanes, first, count - first);
    for (let left = 0; left < count - first; left++) accumulate(op, term, term.result + left, 1);
    op.store(0, (nest.walks[output].source as TensorBuffer).values, places[output], 0, 1);
  });
}
