// The SIMD kernel for an elementwise program.

import { moveLoop, type Nest } from "../tensor/nest.js";
import type { Program } from "../tensor/program.js";
import { prepare } from "./lanes.js";
import { type Traversal, Variants } from "./traversal.js";

/** An operand that is read down its columns is taken in strips this wide, so that each cache line is fetched once. */
const STRIP = 32;

export class SimdMap {
  private readonly variants = new Variants((traversal) => this.write(traversal));

  constructor(private readonly program: Program) {}

  run(nest: Nest, threads: number): void {
    const lanes = nest.loops.length - 1;
    preferLongRows(nest, lanes);
    const columnwise = nest.walks.find(({ source, strides }) => source !== "counter" && strides[lanes] >= 16);
    const downward = columnwise?.strides.indexOf(1) ?? -1;
    if (downward >= 0) moveLoop(nest, downward, lanes - 1);
    const work = this.program.steps.length + (columnwise ? 8 : 2);
    this.variants.run(nest, { lanes, work, columns: downward >= 0 ? STRIP : undefined }, threads);
  }

  private write(traversal: Traversal): void {
    const evaluate = prepare(traversal.f, this.program);
    const vectors = this.program.steps.length <= 8 ? 4 : this.program.steps.length <= 200 ? 2 : 1;
    traversal.forEachRow((cursors, width) => {
      const readers = cursors.slice(0, -1).map((cursor) => cursor.reader());
      traversal.alongRow(cursors, width, vectors, (indices, left) => {
        for (const index of indices) {
          cursors[cursors.length - 1].write(index, evaluate(readers.map((read) => read(index, left))), left);
        }
      });
    });
  }
}

/** Rows shorter than a vector waste lanes, so the longest loop takes their place. */
export function preferLongRows(nest: Nest, lanes: number): void {
  if (nest.loops[lanes] >= 4) return;
  const longest = nest.loops.indexOf(Math.max(...nest.loops.slice(0, lanes + 1)));
  if (nest.loops[longest] >= 8) moveLoop(nest, longest, lanes);
}
