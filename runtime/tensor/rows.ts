// Kernels that move whole rows by number: `gather` and its adjoint, `scatter_add`.

import { get, type TensorBuffer } from "./buffer.js";
import { fill } from "./elementwise.js";
import { Job } from "./job.js";
import { type Sizes, sizeOf } from "./nest.js";
import { settings } from "./settings.js";
import { moveRows } from "./wasm/rows.js";

function rowNumber(ids: TensorBuffer, position: number): number {
  const id = get(ids, position);
  return id >= 0 && id < 2 ** 32 ? Math.floor(id) : 0;
}

/** `n` rows, of which row `i` is row `ids[i]` of the table. Like `get`, it minds the table's length, not its count. */
export function gather(n: number, row: Sizes, ids: TensorBuffer, _count: number, table: TensorBuffer): TensorBuffer {
  const width = sizeOf(row);
  const size = sizeOf([n, width]);
  const job = new Job(size, [ids, table]);
  if (size === 0) return job.finish(job.output(0));
  const rows = Math.ceil(table.length / width);
  const from = job.input(table, rows * width);
  const numbers = job.input(ids, n);
  const to = job.output(size);
  if (job.inWasm) {
    moveRows("gather", { numbers, count: n, rows, width, from, to }, settings().threads);
  } else {
    for (let i = 0; i < n; i++) {
      const first = Math.min(rowNumber(numbers, i), rows) * width;
      to.values.set(from.values.subarray(first, first + width), i * width);
    }
  }
  return job.finish(to);
}

/** `n` rows, of which row `r` is the sum, from +0.0 and for increasing `i`, of the rows of `x` with `ids[i] = r`. */
export function scatterAdd(n: number, row: Sizes, ids: TensorBuffer, count: number, x: TensorBuffer): TensorBuffer {
  const width = sizeOf(row);
  const size = sizeOf([n, width]);
  const job = new Job(size + count * width, [ids, x]);
  if (size === 0) return job.finish(job.output(0));
  // Rows past the end of `x` are zeros, which change no sum.
  const present = Math.min(count, Math.ceil(x.length / width));
  const from = job.input(x, present * width);
  const numbers = job.input(ids, present);
  const to = job.output(size);
  if (job.inWasm) {
    fill(job, to, 0);
    moveRows("scatter", { numbers, count: present, rows: n, width, from, to }, 1);
  } else {
    for (let i = 0; i < present; i++) {
      const target = rowNumber(numbers, i);
      if (target < n) for (let j = 0; j < width; j++) to.values[target * width + j] += from.values[i * width + j];
    }
  }
  return job.finish(to);
}
