// The one wasm memory, and a first-fit allocator over its free ranges. It knows nothing of tensors.
// The memory is shared, so threads can read it and views of it stay valid when it grows.

import { encodeModule, MAXIMUM_PAGES, WasmFunction } from "./encoder.js";
import { loadSplat } from "./instructions.js";

const PAGE = 65536;
/** Blocks start on a cache line. As much is kept free at the end, because a row's last vector may read past it. */
const ALIGNMENT = 64;
const LEAST_GROWTH = 1 << 20;

// The first page holds the threads' control words, then the arguments of the kernel that is running.
export const ARGUMENTS = 1024;
/** Each thread has this many bytes to pack operands in. The calling thread's follow the first page. */
export const SCRATCH_BYTES = 9 * PAGE;
export const MAIN_SCRATCH = PAGE;

export const NO_ADDRESS = -1;

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

export class Heap {
  /** The whole memory. It is replaced when the memory grows. */
  words: Int32Array;
  /** Free ranges in increasing order, none touching another. */
  private readonly ranges: { start: number; end: number }[] = [];
  private end = MAIN_SCRATCH + SCRATCH_BYTES;

  constructor(readonly memory: WebAssembly.Memory) {
    this.words = new Int32Array(memory.buffer);
  }

  /** The address of a block from the free ranges, or `NO_ADDRESS`. */
  take(bytes: number): number {
    const size = aligned(bytes);
    const index = this.ranges.findIndex(({ start, end }) => end - start >= size);
    if (index < 0) return NO_ADDRESS;
    const range = this.ranges[index];
    range.start += size;
    if (range.start === range.end) this.ranges.splice(index, 1);
    return range.start - size;
  }

  /** Like `take`, but grows the memory if it must and the host allows. */
  takeOrGrow(bytes: number): number {
    const address = this.take(bytes);
    if (address !== NO_ADDRESS) return address;
    const last = this.ranges.at(-1);
    const missing = aligned(bytes) - (last?.end === this.end ? last.end - last.start : 0);
    return this.grow(Math.max(missing, LEAST_GROWTH)) || this.grow(missing) ? this.take(bytes) : NO_ADDRESS;
  }

  release(start: number, bytes: number): void {
    const end = start + aligned(bytes);
    const index = this.firstRangeAfter(start);
    const before = index > 0 && this.ranges[index - 1].end === start ? this.ranges[index - 1] : undefined;
    const after = this.ranges.at(index)?.start === end ? this.ranges[index] : undefined;
    if (before && after) {
      before.end = after.end;
      this.ranges.splice(index, 1);
    } else if (before) before.end = end;
    else if (after) after.start = start;
    else this.ranges.splice(index, 0, { start, end });
  }

  floats(address: number, length: number): Float32Array {
    return new Float32Array(this.words.buffer, address, length);
  }

  private firstRangeAfter(address: number): number {
    let low = 0;
    let high = this.ranges.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ranges[middle].start < address) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private grow(bytes: number): boolean {
    const pages = Math.ceil((this.end + bytes + ALIGNMENT) / PAGE);
    try {
      this.memory.grow(pages - this.words.byteLength / PAGE);
    } catch {
      return false;
    }
    this.words = new Int32Array(this.memory.buffer);
    const start = this.end;
    this.end = pages * PAGE - ALIGNMENT;
    this.release(start, this.end - start);
    return true;
  }
}

/** Set by `openHeap`. Only code on the wasm backend reads it. */
export let heap: Heap;
let refused = false;

/** Makes the memory on first use. False where the host lacks wasm, SIMD or shared memory, or a policy forbids them. */
export function openHeap(): boolean {
  if (heap === undefined && !refused) {
    try {
      const probe = new WasmFunction(0);
      probe.vector(loadSplat(0));
      new WebAssembly.Module(encodeModule([probe]));
      const initial = (MAIN_SCRATCH + SCRATCH_BYTES) / PAGE;
      heap = new Heap(new WebAssembly.Memory({ initial, maximum: MAXIMUM_PAGES, shared: true }));
    } catch {
      refused = true;
    }
  }
  return !refused;
}
