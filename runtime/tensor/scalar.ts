// Primitives that take an ordinary function or a list. They serve what does not vectorise, and `--no-kernels`.
// A function may make buffers of its own, which can move any other, so these fill ordinary arrays.

import { type List, toArray, toList } from "../core/values.js";
import { assertAlive, get, type TensorBuffer } from "./buffer.js";
import { INTERLEAVE } from "./loops.js";
import { adopt, newArray } from "./memory.js";
import { type Sizes, sizeOf } from "./nest.js";

type Combine = (total: number) => (term: number) => number;

/** `element(0)` ... `element(count - 1)`. */
export function tabulate(count: number, element: (position: number) => number): TensorBuffer {
  const values = newArray(count);
  for (let position = 0; position < count; position++) values[position] = element(position);
  return adopt(values);
}

/** The constructor `Buffer{values}`. */
export function pack(list: List<number>): TensorBuffer {
  return adopt(Float32Array.from(toArray(list)));
}

/** The pattern `Buffer{values}`. */
export function unpack(buffer: TensorBuffer): List<number> {
  assertAlive(buffer);
  return toList(buffer.values);
}

/** The library's `fold`. */
export function fold(
  op: Combine,
  start: number,
  shape: Sizes,
  axis: number,
  count: number,
  x: TensorBuffer,
): TensorBuffer {
  const inner = sizeOf(shape.slice(axis));
  return tabulate(sizeOf(shape), (position) => {
    const within = position % inner;
    return foldLine(op, start, x, (position - within) * count + within, inner, count);
  });
}

/** The library's `reduce`. */
export function reduce(
  op: Combine,
  start: number,
  shape: Sizes,
  axis: number,
  count: number,
  x: TensorBuffer,
): TensorBuffer {
  if (axis < shape.length) return fold(op, start, shape, axis, count, x);
  const rounds = Math.floor(count / INTERLEAVE);
  const dealt = rounds * INTERLEAVE;
  const joined = (first: number, gap: number): number =>
    gap === INTERLEAVE
      ? foldLine(op, start, x, first, INTERLEAVE, rounds)
      : op(joined(first, 2 * gap))(joined(first + gap, 2 * gap));
  return tabulate(sizeOf(shape), (row) =>
    foldLine(op, joined(row * count, 1), x, row * count + dealt, 1, count - dealt),
  );
}

function foldLine(op: Combine, start: number, x: TensorBuffer, first: number, stride: number, count: number): number {
  let total = start;
  for (let k = 0; k < count; k++) total = op(total)(get(x, first + k * stride));
  return total;
}
