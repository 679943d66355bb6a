// What the kernels over a loop nest share. A nest is seen as rows: its outer loops number them, and the loop inside
// those runs along the lanes of vectors. A task is a rectangle of rows and columns. A kernel is compiled for one depth
// of nest and one way of reading each walk; sizes and strides are arguments.

import type { Nest, Walk } from "../nest.js";
import { type Local, WasmFunction } from "./encoder.js";
import { ARGUMENTS } from "./heap.js";
import {
  atLeast,
  below,
  type Code,
  least,
  load,
  loadLanes,
  loadSplat,
  minus,
  plus,
  quotient,
  remainder,
  simd,
  store,
  times,
  type Value,
  vectorOf,
} from "./instructions.js";
import { argument, compileKernel, type Kernel, launch, setArgument } from "./kernel.js";
import { each, LANES, storeLanes, transpose } from "./vectors.js";

/** How a walk moves from lane to lane. A `transposed` one is strided, and contiguous in the loop inside that. */
export type Access = "contiguous" | "uniform" | "strided" | "transposed" | "counter";

/** Work is counted in operations on one element. A task is about 25 µs, and less than 100 µs stays on one thread. */
export const TASK_WORK = 400_000;
const SHARED_WORK = 4 * TASK_WORK;

// The arguments are these; then the loops; then, for each walk, its start, its word if it is constant, and its strides.
const ROWS = 0;
const ROWS_PER_TASK = 1;
const COLUMNS_PER_TASK = 2;
const EXTRA = 3;
const LOOPS = 5;

export interface Tiling {
  /** Which loop runs along the lanes. */
  readonly lanes: number;
  /** The work for each row and column. */
  readonly work: number;
  /** The most columns of a task, if they should not follow from the work. */
  readonly columns?: number;
  /** Two more arguments, which the kernel reads with `extra`. */
  readonly extras?: readonly [number, number];
}

/** The kernels of one computation, compiled as nests call for them. */
export class Variants {
  private readonly compiled: { accesses: Access[]; depth: number; lanes: number; kernel: Kernel }[] = [];

  constructor(private readonly write: (traversal: Traversal) => void) {}

  run(nest: Nest, { lanes, work, columns, extras }: Tiling, threads: number): void {
    const { loops, walks } = nest;
    const kernel = this.kernelFor(nest, lanes);
    let rows = 1;
    for (let loop = 0; loop < lanes; loop++) rows *= loops[loop];
    const width = Math.max(loops[lanes], 1);
    const columnsPerTask = Math.min(width, columns ?? 64 * Math.ceil(TASK_WORK / work / 64));
    const rowsPerTask = Math.ceil(TASK_WORK / work / columnsPerTask);

    setArgument(ROWS, rows);
    setArgument(ROWS_PER_TASK, rowsPerTask);
    setArgument(COLUMNS_PER_TASK, columnsPerTask);
    setArgument(EXTRA, extras?.[0] ?? 0);
    setArgument(EXTRA + 1, extras?.[1] ?? 0);
    let next = LOOPS;
    for (const turns of loops) setArgument(next++, turns);
    for (const { source, offset, strides } of walks) {
      if (source === "constant") setArgument(next, ARGUMENTS + 4 * (next + 1));
      else setArgument(next, source === "counter" ? offset : source.address + 4 * offset);
      setArgument(next + 1, offset);
      next += 2;
      for (const stride of strides) setArgument(next++, source === "counter" ? stride : 4 * stride);
    }
    const tasks = Math.ceil(rows / rowsPerTask) * Math.ceil(width / columnsPerTask);
    launch(kernel, tasks, rows * width * work < SHARED_WORK ? 1 : threads);
  }

  private kernelFor({ loops, walks }: Nest, lanes: number): Kernel {
    for (const variant of this.compiled) {
      if (variant.lanes !== lanes || variant.depth !== loops.length) continue;
      if (walks.every((walk, index) => accessOf(walk, lanes) === variant.accesses[index])) return variant.kernel;
    }
    const accesses = walks.map((walk) => accessOf(walk, lanes));
    const traversal = new Traversal(accesses, loops.length, lanes);
    this.write(traversal);
    const kernel = compileKernel([traversal.f]);
    this.compiled.push({ accesses, depth: loops.length, lanes, kernel });
    return kernel;
  }
}

function accessOf({ source, strides }: Walk, lanes: number): Access {
  if (source === "counter") return "counter";
  if (strides[lanes] <= 1) return strides[lanes] === 0 ? "uniform" : "contiguous";
  return strides[lanes + 1] === 1 ? "transposed" : "strided";
}

/** A walk in the code being written. */
export class Cursor {
  constructor(
    private readonly f: WasmFunction,
    readonly access: Access,
    /** An address, or a counter's value. */
    readonly place: Local,
    readonly laneStride: Value,
    /** Its stride in the loop inside the lanes, if there is one. */
    readonly termStride: Value,
  ) {}

  /** A cursor that starts so many turns of the innermost loop from here, and moves on its own. */
  later(turns: Value): Cursor {
    const place = this.f.word(plus(this.place, times(this.termStride, turns)));
    return new Cursor(this.f, this.access, place, this.laneStride, this.termStride);
  }

  /** Where a lane lies. With `left`, lanes past the row's end repeat its last, which keeps them inside the memory. */
  laneAt(lane: number, left?: Value): Value {
    const clamped = left === undefined || lane === 0 ? lane : least(lane, minus(left, 1));
    return plus(this.place, times(this.laneStride, clamped));
  }

  /** The `index`th vector from here. */
  read(index: number, left?: Value): Code {
    switch (this.access) {
      case "contiguous":
        return load(this.place, 16 * index);
      case "uniform":
        return loadSplat(this.place);
      case "counter": {
        const steps = simd("i32x4.mul", simd("i32x4.splat", this.laneStride), vectorOf(LANES));
        return simd("i32x4.add", simd("i32x4.splat", this.laneAt(4 * index)), steps);
      }
      default:
        return loadLanes(LANES.map((lane) => this.laneAt(4 * index + lane, left)));
    }
  }

  /** The `index`th vector at each of the next four turns of the innermost loop. */
  readFour(index: number, left?: Value): Code[] {
    if (this.access !== "transposed") return LANES.map((turn) => this.later(turn).read(index, left));
    const lines = LANES.map((lane) => load(this.laneAt(4 * index + lane, left)));
    return transpose(this.f, lines);
  }

  /** Reads as `read` does, but loads a value that is the same all along the row only once, now. */
  reader(): (index: number, left?: Value) => Code {
    const uniform = this.access === "uniform" ? this.f.vector(this.read(0)) : undefined;
    return (index, left) => uniform ?? this.read(index, left);
  }

  write(index: number, vector: Local, left?: Value): void {
    if (this.access === "contiguous" && left === undefined) this.f.emit(store(this.place, vector, 16 * index));
    else storeLanes(this.f, this.laneAt(4 * index), this.laneStride, vector, left ?? 4);
  }

  skipLanes(count: number): void {
    if (this.access !== "uniform") this.f.advance(this.place, times(this.laneStride, count));
  }
}

/** Writes the loops around a kernel's body. */
export class Traversal {
  readonly f = new WasmFunction(2);

  constructor(
    readonly accesses: readonly Access[],
    private readonly depth: number,
    private readonly lanes: number,
  ) {}

  extra(index: 0 | 1): Code {
    return argument(EXTRA + index);
  }

  get hasInnerLoop(): boolean {
    return this.lanes + 1 < this.depth;
  }

  /** How many turns the loop inside the lanes has. */
  terms(): Code {
    return argument(LOOPS + this.lanes + 1);
  }

  /** Runs `body` for each of the task's rows, with a cursor for each walk at the task's first column. */
  forEachRow(body: (cursors: Cursor[], width: Local) => void): void {
    const { f, lanes } = this;
    const [task] = f.parameters;
    const walkAt = (walk: number): number => LOOPS + this.depth + walk * (this.depth + 2);
    const stride = (walk: number, loop: number): Code => argument(walkAt(walk) + 2 + loop);

    // Tasks run down the rows first, so that a thread's next task continues its last.
    const tasksDown = f.word(plus(quotient(minus(argument(ROWS), 1), argument(ROWS_PER_TASK)), 1));
    const column = f.word(times(quotient(task, tasksDown), argument(COLUMNS_PER_TASK)));
    const width = f.word(least(argument(COLUMNS_PER_TASK), minus(argument(LOOPS + lanes), column)));
    const row = f.word(times(remainder(task, tasksDown), argument(ROWS_PER_TASK)));
    const end = f.word(least(plus(row, argument(ROWS_PER_TASK)), argument(ROWS)));

    f.doWhile(
      () => {
        const cursors = this.accesses.map((access, walk) => {
          const laneStride = access === "contiguous" ? 4 : f.word(stride(walk, lanes));
          const termStride = this.hasInnerLoop ? f.word(stride(walk, lanes + 1)) : 0;
          const place = f.word(plus(argument(walkAt(walk)), times(column, laneStride)));
          return new Cursor(f, access, place, laneStride, termStride);
        });
        // Division finds the first row of a run along the innermost outer loop; the others follow by addition.
        const run = f.word(minus(argument(LOOPS + lanes - 1), remainder(row, argument(LOOPS + lanes - 1))));
        const rest = f.word(row);
        for (let loop = lanes - 1; loop >= 0; loop--) {
          const index = f.word(loop === 0 ? rest : remainder(rest, argument(LOOPS + loop)));
          if (loop > 0) f.set(rest, quotient(rest, argument(LOOPS + loop)));
          for (const [walk, { place }] of cursors.entries()) f.advance(place, times(index, stride(walk, loop)));
        }
        const runEnd = f.word(least(plus(row, run), end));
        f.doWhile(
          () => {
            body(forked(cursors), width);
            for (const [walk, { place }] of cursors.entries()) f.advance(place, stride(walk, lanes - 1));
            f.advance(row, 1);
          },
          below(row, runEnd),
        );
      },
      below(row, end),
    );
  }

  /**
   * Moves the cursors along a row: by `vectors` at a time while so many fit, then by one. For a last vector of fewer
   * than four elements, `body` is told how many are left.
   */
  alongRow(cursors: Cursor[], width: Value, vectors: number, body: (indices: number[], left?: Value) => void): void {
    const { f } = this;
    const left = f.word(width);
    for (const step of new Set([vectors, 1])) {
      f.while(atLeast(left, 4 * step), () => {
        body(each(step, (index) => index));
        for (const cursor of cursors) cursor.skipLanes(4 * step);
        f.advance(left, -4 * step);
      });
    }
    f.when(left, () => body([0], left));
  }
}

export const forked = (cursors: readonly Cursor[]): Cursor[] => cursors.map((cursor) => cursor.later(0));
