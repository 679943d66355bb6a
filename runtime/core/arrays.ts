// Arrays as blocks of 2^d cells. Numbers live in typed arrays, but generic code makes plain ones, so both are accepted.

import { failStop, fatal } from "./fatal.js";
import type { F32, Nat, U32 } from "./values.js";

/** A Bend array in either form. */
export type Cells<A> = { [index: number]: A; readonly length: number; slice(start?: number, end?: number): Cells<A> };

/** Past this, V8 ends the process instead of throwing. */
const MOST_PLAIN_CELLS = 0x400_0000;

/** The number of cells of `Array.new` at a depth. */
export function arraySize(depth: Nat): number {
  if (depth > 31) fatal("an array past the deepest block class 31 (depth + log2 words per cell)");
  return (1 << depth) >>> 0;
}

function plainArray<A>(size: number): A[] {
  return size > MOST_PLAIN_CELLS
    ? fatal("out of memory: an array of more than 2^26 cells must hold numbers")
    : Array(size);
}

/** `Array.new`, for cells that are not known to be numbers. */
export function arrayNew<A>(depth: Nat, value: A): A[] {
  return plainArray<A>(arraySize(depth)).fill(value);
}

export function mapCells<A, B>(array: Cells<A>, change: (cell: A) => B): B[] {
  return Array.from(array, (cell) => change(cell));
}

export function copyArray<Block extends Cells<unknown>>(array: Block): Block {
  return array.slice() as Block;
}

export function lowHalf<Block extends Cells<unknown>>(array: Block): Block {
  return array.slice(0, array.length / 2) as Block;
}

export function highHalf<Block extends Cells<unknown>>(array: Block): Block {
  return array.slice(array.length / 2) as Block;
}

/** `ANode{low, high}`. It is typed if either half is. */
export function joinHalves<Block extends Cells<unknown>>(low: Block, high: Block): Block {
  const half = low.length;
  if (half !== high.length) failStop();
  const model = Array.isArray(low) ? high : low;
  const joined = Array.isArray(model)
    ? plainArray(2 * half)
    : new (model.constructor as new (size: number) => Block)(2 * half);
  for (let index = 0; index < half; index++) {
    joined[index] = low[index];
    joined[half + index] = high[index];
  }
  return joined as Block;
}

export function toFloat32Array(array: Cells<F32>): Float32Array {
  return array instanceof Float32Array ? array : Float32Array.from(array);
}

export function toUint32Array(array: Cells<U32>): Uint32Array {
  return array instanceof Uint32Array ? array : Uint32Array.from(array);
}
