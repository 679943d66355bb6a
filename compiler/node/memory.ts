// Stops a check that is filling the heap, before Node dies of it.

import { OutOfMemory } from "../program/mishaps.js";
import { collectGarbage } from "./engine.js";

/** What reduction may use, on top of what holding the sources takes. */
const WORKING_BYTES = 1100 * 2 ** 20;
const BYTES_PER_CHARACTER = 160;

/** What must be free after a collection. With less, the next would follow at once. */
const HEADROOM = 0.15;

export function guardMemory(budget: number, sourceCharacters: number): void {
  const v8 = process.getBuiltinModule("node:v8");
  const heap = v8.getHeapStatistics();
  const limit = Math.min(WORKING_BYTES * budget + BYTES_PER_CHARACTER * sourceCharacters, heap.heap_size_limit * 0.8);
  if (heap.used_heap_size < limit) return;
  // Garbage, such as that of a declaration that was stopped, is not held against this one.
  collectGarbage();
  if (v8.getHeapStatistics().used_heap_size > limit * (1 - HEADROOM)) throw new OutOfMemory();
}
