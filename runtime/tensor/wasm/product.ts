// Plans a matrix product. Each operand is described by tables of byte offsets, with an entry for each batch, row,
// column or term, so that any strides, and any number of loops in each role, share the one kernel of product-kernel.ts.

import type { TensorBuffer } from "../buffer.js";
import type { Nest, Sizes, Walk } from "../nest.js";
import { heap } from "./heap.js";
import { compileKernel, type Kernel, launch, setArguments } from "./kernel.js";
import { COLUMN_BLOCK, ROW_TILE, writeProduct } from "./product-kernel.js";

/** Below this many multiplications, about 100 µs, a product stays on one thread. */
const SHARED_WORK = 2_000_000;
const TASKS_PER_THREAD = 4;
/** Each task packs its own columns, which must be shared among enough rows to be worth it. */
const LEAST_ROWS_PER_TASK = 32;

/** Loops that play one role, outermost first, and how many turns they have together. */
interface Role {
  readonly loops: number[];
  size: number;
}

export interface Product {
  readonly sizes: Sizes;
  /** `left` is the same along the columns, and `right` along the rows. */
  readonly left: Walk;
  readonly right: Walk;
  readonly output: Walk;
  readonly batches: Role;
  readonly rows: Role;
  readonly columns: Role;
  readonly terms: Role;
  /** How much room `multiply` needs for its tables. */
  readonly tableWords: number;
}

/** A table repeats its last entry up to a multiple of this, so that the kernel reads only whole tiles. */
const TABLE_STEP = 8;
const padded = (size: number): number => Math.ceil(size / TABLE_STEP) * TABLE_STEP;

/** Gives each loop its role; the last `summed` are the terms. Gives nothing if tiles would be mostly empty. */
export function planProduct({ loops: sizes, walks }: Nest, summed: number): Product | undefined {
  const kept = sizes.length - summed;
  const [a, b, output] = walks;
  // Rounded products commute, so either operand may be on the right.
  const [left, right] = a.strides[kept - 1] === 0 ? [a, b] : [b, a];
  let firstColumn = kept;
  while (firstColumn > 0 && left.strides[firstColumn - 1] === 0) firstColumn--;

  const batches: Role = { loops: [], size: 1 };
  const rows: Role = { loops: [], size: 1 };
  const columns: Role = { loops: [], size: 1 };
  const terms: Role = { loops: [], size: 1 };
  for (let loop = 0; loop < sizes.length; loop++) {
    const role = loop >= kept ? terms : loop >= firstColumn ? columns : right.strides[loop] === 0 ? rows : batches;
    role.loops.push(loop);
    role.size *= sizes[loop];
  }
  if (rows.size < 2 || columns.size < 2 || terms.size === 0) return undefined;
  const tableWords = 3 * padded(batches.size) + 2 * padded(rows.size) + padded(columns.size) + 2 * padded(terms.size);
  return { sizes, left, right, output, batches, rows, columns, terms, tableWords };
}

let kernel: Kernel | undefined;

export function multiply(product: Product, tables: number, availableThreads: number): void {
  const { sizes, left, right, output, batches, rows, columns, terms } = product;
  let next = tables;
  const table = (role: Role, walk: Walk): number => {
    const start = role === batches ? (walk.source as TensorBuffer).address + 4 * walk.offset : 0;
    writeTable(next / 4, start, role, sizes, walk.strides);
    next += 4 * padded(role.size);
    return next - 4 * padded(role.size);
  };

  const threads = batches.size * rows.size * columns.size * terms.size < SHARED_WORK ? 1 : availableThreads;
  const wanted = threads === 1 ? 1 : Math.ceil((threads * TASKS_PER_THREAD) / batches.size);
  const across = Math.max(Math.ceil(columns.size / COLUMN_BLOCK), Math.min(threads, wanted, columns.size >> 5));
  const columnsPerTask = 8 * Math.ceil(columns.size / across / 8);
  const down = Math.min(Math.ceil(wanted / across), Math.ceil(rows.size / LEAST_ROWS_PER_TASK));
  const rowsPerTask = ROW_TILE * Math.ceil(rows.size / down / ROW_TILE);

  const tasksDown = Math.ceil(rows.size / rowsPerTask);
  const tasksAcross = Math.ceil(columns.size / columnsPerTask);

  setArguments([
    rows.size,
    columns.size,
    terms.size,
    rowsPerTask,
    columnsPerTask,
    tasksDown,
    tasksAcross,
    Number(isDense(terms, sizes, left)),
    Number(isDense(terms, sizes, right)),
    table(batches, left),
    table(batches, right),
    table(batches, output),
    table(rows, left),
    table(rows, output),
    table(columns, right),
    table(terms, left),
    table(terms, right),
  ]);
  kernel ??= compileKernel(writeProduct());
  launch(kernel, batches.size * tasksDown * tasksAcross, threads);
}

function isDense({ loops }: Role, sizes: Sizes, { strides }: Walk): boolean {
  return loops.every((loop, depth) => {
    return strides[loop] === (depth === loops.length - 1 ? 1 : strides[loop + 1] * sizes[loop + 1]);
  });
}

/** Each loop, from the innermost out, repeats the entries so far at its stride. */
function writeTable(at: number, start: number, role: Role, sizes: Sizes, strides: Sizes): void {
  const { words } = heap;
  words[at] = start;
  let filled = 1;
  for (let depth = role.loops.length - 1; depth >= 0; depth--) {
    const loop = role.loops[depth];
    const step = (4 * strides[loop]) | 0;
    const end = at + filled * sizes[loop];
    for (let entry = at + filled; entry < end; entry++) words[entry] = words[entry - filled] + step;
    filled *= sizes[loop];
  }
  for (; filled % TABLE_STEP !== 0; filled++) words[at + filled] = words[at + filled - 1];
}
