// The SIMD kernels that copy rows out of a table, and add rows into one.

import type { TensorBuffer } from "../buffer.js";
import { WasmFunction } from "./encoder.js";
import {
  atLeast,
  below,
  type Code,
  least,
  load,
  loadSplat,
  mask,
  minus,
  plus,
  simd,
  store,
  times,
  type Value,
  vectorOf,
} from "./instructions.js";
import { argument, compileKernel, type Kernel, launch, setArguments } from "./kernel.js";
import { laneOf, toWord } from "./lanes.js";
import { TASK_WORK } from "./traversal.js";
import { storeLanes } from "./vectors.js";

type Direction = "gather" | "scatter";

export interface RowMove {
  /** `count` row numbers, as floats. */
  readonly numbers: TensorBuffer;
  readonly count: number;
  /** How many rows the table has: `from` for a gather, and `to` for a scatter. */
  readonly rows: number;
  readonly width: number;
  readonly from: TensorBuffer;
  readonly to: TensorBuffer;
}

const kernels: Partial<Record<Direction, Kernel>> = {};

/** A scatter's tasks add to the same rows, so they need one thread, which takes them in order. */
export function moveRows(direction: Direction, move: RowMove, threads: number): void {
  const { numbers, count, rows, width, from, to } = move;
  kernels[direction] ??= compileKernel([writeMove(direction)]);
  const perTask = Math.ceil(TASK_WORK / 3 / (width + 16));
  const tasks = Math.ceil(count / perTask);
  setArguments([numbers.address, count, rows, width, from.address, to.address, perTask]);
  launch(kernels[direction], tasks, tasks < 4 ? 1 : threads);
}

function writeMove(direction: Direction): WasmFunction {
  const f = new WasmFunction(2);
  const [numbers, count, rows, width, from, to, perTask] = [0, 1, 2, 3, 4, 5, 6].map((at) => f.word(argument(at)));
  const first = f.word(times(f.parameters[0], perTask));
  const end = f.word(plus(first, least(perTask, minus(count, first))));
  const rowAt = (buffer: Value, row: Value): Value => f.word(plus(buffer, times(times(row, width), 4)));

  const writeRow = (target: Value, vectorAt: (offset: Value) => Code): void => {
    const whole = f.word(times(mask(width, -4), 4));
    f.range(0, whole, 16, (offset) => f.emit(store(plus(target, offset), vectorAt(offset))));
    const left = mask(width, 3);
    f.when(atLeast(left, 1), () => storeLanes(f, plus(target, whole), 4, f.vector(vectorAt(whole)), left));
  };

  f.range(first, end, 1, (i) => {
    const row = f.word(laneOf(toWord(f.vector(loadSplat(plus(numbers, times(i, 4))))), 0));
    const source = rowAt(from, direction === "gather" ? row : i);
    const target = rowAt(to, direction === "gather" ? i : row);
    if (direction === "gather") {
      f.when(
        below(row, rows),
        () => writeRow(target, (offset) => load(plus(source, offset))),
        () => writeRow(target, () => vectorOf([0, 0, 0, 0])),
      );
    } else {
      f.when(below(row, rows), () =>
        writeRow(target, (offset) => simd("f32x4.add", load(plus(target, offset)), load(plus(source, offset)))),
      );
    }
  });
  return f;
}
