// Which buffers are in wasm memory. No type marks a tensor's last use, and finalizers never run inside a synchronous
// loop, so a block that goes unused is evicted: moved to an ordinary array, which the garbage collector can free.
// Age is read on a clock that counts the bytes of new buffers. regions.ts frees most blocks before they get old.

import { assertAlive, TensorBuffer, TINY } from "./buffer.js";
import { settings } from "./settings.js";
import { heap, NO_ADDRESS } from "./wasm/heap.js";
import { endLaunch } from "./wasm/threads.js";

/** Small buffers count for this many bytes, which bounds how many blocks are young at once. */
const LEAST_TICK = 16 << 10;
const FIRST_AGE_LIMIT = 16 << 20;
const LAST_AGE_LIMIT = 256 << 20;
/** A wasm memory holds 4 GiB. The loops keep to the same limit, so that a program means the same on both. */
const MOST_ELEMENTS = 2 ** 30 - 1;

export let clock = 0;
export let newest: TensorBuffer | undefined;
let oldest: TensorBuffer | undefined;
let ageLimit = FIRST_AGE_LIMIT;
/** Buffers that carry this number are operands of the running kernel, and stay where they are. */
let currentJob = 1;
let hasEvicted = false;
let noValues: Float32Array | undefined;

/** Refuses a tensor that is too long. One that fusion never stores counts too, since kernels count in 32 bits. */
export function checkLength(length: number): void {
  if (length > MOST_ELEMENTS) throw tooLarge(length);
}

/** A new ordinary array of zeros, for a buffer. */
export function newArray(length: number): Float32Array<ArrayBuffer> {
  checkLength(length);
  try {
    return new Float32Array(length);
  } catch {
    throw tooLarge(length);
  }
}

/** A buffer that takes over an ordinary array. */
export function adopt(values: Float32Array): TensorBuffer {
  const buffer = new TensorBuffer(values);
  if (values.length > TINY) stampBirth(buffer);
  return buffer;
}

/** A buffer for the caller to fill entirely through `values`, before anything else allocates. */
export function blank(length: number): TensorBuffer {
  if (length <= TINY || settings().backend === "scalar") return adopt(newArray(length));
  beginJob();
  return allocate(length);
}

/** Lets go of the last kernel's operands. */
export function beginJob(): void {
  endLaunch();
  currentJob++;
}

/** Marks an operand as used now. Do so for all before placing any, so that none makes room for another. */
export function hold(buffer: TensorBuffer): void {
  assertAlive(buffer);
  buffer.job = currentJob;
  buffer.used = clock;
  if (buffer.address !== NO_ADDRESS && buffer !== newest) {
    unlink(buffer);
    link(buffer);
  }
}

/** Brings a held buffer into wasm memory. It keeps its array, so evicting it again costs nothing. */
export function place(buffer: TensorBuffer): void {
  if (buffer.address !== NO_ADDRESS) return;
  buffer.address = findRoom(buffer.length);
  heap.floats(buffer.address, buffer.length).set(buffer.values);
  link(buffer);
}

/** A held buffer in wasm memory, whose elements are not yet written. */
export function allocate(length: number): TensorBuffer {
  const address = findRoom(length);
  const buffer = new TensorBuffer(heap.floats(address, length));
  buffer.address = address;
  buffer.hasArray = false;
  buffer.job = currentJob;
  stampBirth(buffer);
  link(buffer);
  return buffer;
}

/** Makes a consumed buffer in wasm memory the result of the kernel that is about to write over it. */
export function recycle(buffer: TensorBuffer): TensorBuffer {
  if (buffer.hasArray) buffer.values = heap.floats(buffer.address, buffer.length);
  buffer.hasArray = false;
  buffer.isConsumed = false;
  return buffer;
}

/** Moves a buffer out of wasm memory, into an ordinary array. */
export function moveOut(buffer: TensorBuffer): void {
  // Constructing skips the zeros that `slice` would write first.
  if (!buffer.hasArray) buffer.values = new Float32Array(buffer.values);
  buffer.hasArray = true;
  vacate(buffer);
}

/** Frees a buffer that nothing will read again. If something does, it gets an error and not another's elements. */
export function free(buffer: TensorBuffer): void {
  if (buffer.address !== NO_ADDRESS) vacate(buffer);
  noValues ??= new Float32Array(0);
  buffer.values = noValues;
  buffer.isFreed = true;
}

/** Frees a temporary. If it was evicted during its short life, the program works on more than the age limit allows. */
export function freeTemporary(buffer: TensorBuffer): void {
  if (buffer.wasEvicted && !buffer.isFreed) ageLimit = Math.min(ageLimit + 4 * buffer.length, LAST_AGE_LIMIT);
  free(buffer);
}

function findRoom(length: number): number {
  checkLength(length);
  const bytes = blockBytes(length);
  const { memoryBudget } = settings();
  let address = memoryBudget === "auto" ? heap.take(bytes) : NO_ADDRESS;
  if (address === NO_ADDRESS) {
    evictUnusedFor(memoryBudget === "auto" ? ageLimit : memoryBudget);
    address = heap.takeOrGrow(bytes);
  }
  if (address === NO_ADDRESS) {
    evictUnusedFor(0);
    address = heap.takeOrGrow(bytes);
  }
  if (address === NO_ADDRESS) throw tooLarge(length);
  return address;
}

function evictUnusedFor(age: number): void {
  while (oldest !== undefined && oldest.job !== currentJob && clock - oldest.used >= age) {
    if (!hasEvicted) prepareAllocator();
    oldest.wasEvicted = true;
    moveOut(oldest);
  }
}

/**
 * glibc hands freed memory back to the system, and faulting it in again costs more than the copy that fills it. Once it
 * has freed one block just under 32 MB, it keeps twice that much for reuse. This block is never touched.
 */
function prepareAllocator(): void {
  hasEvicted = true;
  new ArrayBuffer(31 << 20);
}

const blockBytes = (length: number): number => 4 * Math.max(length, 1);

function stampBirth(buffer: TensorBuffer): void {
  buffer.born = clock;
  clock += Math.max(4 * buffer.length, LEAST_TICK);
}

function vacate(buffer: TensorBuffer): void {
  unlink(buffer);
  heap.release(buffer.address, blockBytes(buffer.length));
  buffer.address = NO_ADDRESS;
}

function link(buffer: TensorBuffer): void {
  buffer.used = clock;
  buffer.older = newest;
  if (newest) newest.newer = buffer;
  else oldest = buffer;
  newest = buffer;
}

function unlink(buffer: TensorBuffer): void {
  if (buffer.older) buffer.older.newer = buffer.newer;
  else oldest = buffer.newer;
  if (buffer.newer) buffer.newer.older = buffer.older;
  else newest = buffer.older;
  buffer.older = undefined;
  buffer.newer = undefined;
}

function tooLarge(length: number): RangeError {
  const size = `${length} elements (${((4 * length) / 2 ** 30).toFixed(2)} GiB)`;
  return new RangeError(`no room for a tensor of ${size}: a kernel's operands and result must fit in 4 GiB together`);
}
