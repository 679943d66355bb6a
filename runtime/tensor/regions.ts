// Frees buffers at once where the compiler knows who can reach them. A region is a call whose parameters and result
// are all `Data`: no closure, callback or effect can keep what it makes, so whatever its result does not reach is dead.
// A region is only a reading of the clock, so regions nest, and an exception needs no cleanup.

import { TensorBuffer } from "./buffer.js";
import { clock, free, freeTemporary, newest } from "./memory.js";

/** A walk may visit one value for each so many bytes made since the last, which keeps it cheaper than the kernels. */
const BYTES_PER_VISIT = 256;
const LEAST_VISITS = 64;

/** Buffers made before this time may be held where no walk looks. They are only ever evicted. */
let floor = 0;
let lastWalk = 0;
let walks = 0;

export const enterRegion = (): number => clock;

/** Frees what was made since `enterRegion` and is not part of `result`. */
export function leaveRegion<T>(region: number, result: T): T {
  if (clock !== region) sweep(region, [result]);
  return result;
}

/** Between two turns of a loop: frees what was made since `enterRegion` and is not part of a live variable. */
export function sweepRegion(region: number, ...live: unknown[]): void {
  if (clock !== region && clock !== lastWalk) sweep(region, live);
}

/**
 * Says that any buffer made so far may be held out of sight: by a closure or an effect.
 * Call it when a buffer crosses to or from JavaScript other than by a region.
 */
export function keepBuffers<T>(value: T): T {
  floor = clock;
  return value;
}

/** Frees a buffer whose last `Tensor` was disposed, unless compiled code may hold it too. */
export function disown(buffer: TensorBuffer): void {
  if (--buffer.holders === 0 && buffer.born >= floor) free(buffer);
}

function sweep(region: number, roots: unknown[]): void {
  const since = Math.max(region, floor);
  if (!markReachable(roots)) {
    floor = clock;
    return;
  }
  for (let buffer = newest; buffer !== undefined && buffer.used > since; ) {
    const { older } = buffer;
    if (buffer.born >= since && buffer.walk !== walks && buffer.holders === 0) freeTemporary(buffer);
    buffer = older;
  }
}

/** False if it gave up: the values were too many, or one was a function, which hides what it holds. */
function markReachable(pending: unknown[]): boolean {
  let visits = Math.max((clock - lastWalk) / BYTES_PER_VISIT, LEAST_VISITS);
  lastWalk = clock;
  walks++;
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === "function") return false;
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) continue;
    if (value instanceof TensorBuffer) {
      value.walk = walks;
      continue;
    }
    visits -= Array.isArray(value) ? value.length : 1;
    if (visits < 0) return false;
    for (const field of Object.values(value)) pending.push(field);
  }
  return true;
}
