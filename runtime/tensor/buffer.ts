// The buffer: what compiled code holds for a tensor. It has no shape, and its elements never change.

import { NO_ADDRESS } from "./wasm/heap.js";

/** Up to this many elements, an ordinary array costs less than a block of wasm memory. */
export const TINY = 16;

/** Floats in wasm memory, in an ordinary array, or in both. Its fields belong to the runtime. */
export class TensorBuffer {
  readonly length: number;
  /** Where the elements lie in wasm memory, if they do. */
  address = NO_ADDRESS;
  /** Whether `values` is an ordinary array, not a view of the block at `address`. */
  hasArray = true;
  wasEvicted = false;
  isFreed = false;
  /** Promised to be dead after the next kernel that reads it. */
  isConsumed = false;
  /** How many `Tensor`s stand for it and are not disposed. */
  holders = 0;
  /** The memory's clock when it was made, and when a kernel last read it. */
  born = -1;
  used = 0;
  /** The last job that needed it, and the last walk that reached it. */
  job = 0;
  walk = 0;
  /** Its neighbours among the buffers in wasm memory, which are ordered by last use. */
  older: TensorBuffer | undefined = undefined;
  newer: TensorBuffer | undefined = undefined;

  constructor(public values: Float32Array) {
    this.length = values.length;
  }
}

export function assertAlive(buffer: TensorBuffer): void {
  if (buffer.isFreed) throw new Error("a tensor was read after its memory was freed");
}

/** The element at `position`, or +0.0 past the end. */
export function get(buffer: TensorBuffer, position: number): number {
  const { values } = buffer;
  if (position < values.length) return values[position];
  assertAlive(buffer);
  return 0;
}

/**
 * Promises that nothing reads `buffer` after the kernel that it is being passed to, which may then write over it or
 * free it. Every kernel's result is fresh: it is never an operand that was not so marked.
 */
export function consume(buffer: TensorBuffer): TensorBuffer {
  buffer.isConsumed = true;
  return buffer;
}
