// Moves of vectors that several kernels share.

import type { Local, WasmFunction } from "./encoder.js";
import { atLeast, type Code, plus, shuffle, store, storeLane, times, type Value } from "./instructions.js";

export const LANES = [0, 1, 2, 3] as const;

export const each = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Turns four rows of four lanes into their four columns. */
export function transpose(f: WasmFunction, rows: readonly Code[]): Local[] {
  const [a, b, c, d] = rows.map((row) => f.vector(row));
  const interleave = (lanes: readonly number[]): Local[] => {
    const upper = f.vector(shuffle(a, b, lanes));
    const lower = f.vector(shuffle(c, d, lanes));
    return [f.vector(shuffle(upper, lower, [0, 1, 4, 5])), f.vector(shuffle(upper, lower, [2, 3, 6, 7]))];
  };
  return [...interleave([0, 4, 1, 5]), ...interleave([2, 6, 3, 7])];
}

/** Stores the first `count` lanes, at least one and at most four, `stride` bytes apart. */
export function storeLanes(f: WasmFunction, address: Value, stride: Value, vector: Local, count: Value): void {
  for (const lane of LANES) {
    const write = (): void => f.emit(storeLane(plus(address, times(stride, lane)), vector, lane));
    if (lane === 0 || count === 4) write();
    else f.when(atLeast(count, lane + 1), write);
  }
}

/** Stores a vector at the end of a row, of which `count` elements are left. */
export function storeUpTo(f: WasmFunction, address: Value, vector: Local, count: Value): void {
  f.when(
    atLeast(count, 4),
    () => f.emit(store(address, vector)),
    () => storeLanes(f, address, 4, vector, count),
  );
}
