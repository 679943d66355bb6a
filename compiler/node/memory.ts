// Stops a check that is filling the heap, before Node dies of it.

import { OutOfMemory } from "../program/mishaps.js";

const HEAP_LIMIT = 1200 * 2 ** 20;

/** What must be free after a collection. With less, the next would follow at once. */
const HEADROOM = 0.25;

export function guardMemory(budget: number): void {
  const v8 = process.getBuiltinModule("node:v8");
  const heap = v8.getHeapStatistics();
  const limit = Math.min(HEAP_LIMIT * budget, heap.heap_size_limit * 0.7);
  if (heap.used_heap_size < limit) return;
  // Garbage, such as that of a declaration that was stopped, is not held against this one.
  v8.setFlagsFromString("--expose-gc");
  process.getBuiltinModule("node:vm").runInNewContext("gc()");
  if (v8.getHeapStatistics().used_heap_size > limit * (1 - HEADROOM)) throw new OutOfMemory();
}
