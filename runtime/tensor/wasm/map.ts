// The SIMD kernel for an elementwise program.

import { type Nest, reordered } from "../nest.js";
import type { Program } from "../program.js";
import { prepare } from "./lanes.js";
import { type Traversal, Variants } from "./traversal.js";
import { LANES } from "./vectors.js";

/** An operand that is read down its columns is taken in strips this wide, so that each cache line is fetched once. */
const STRIP = 16;

export class SimdMap {
  private readonly variants = new Variants((traversal) => this.write(traversal));

  constructor(private readonly program: Program) {}

  run(given: Nest, threads: number): void {
    const lanes = given.loops.length - 1;
    const work = this.program.steps.length + 2;
    const nest = withLongRows(given, lanes);
    const columnwise = nest.walks.find(({ source, strides }) => source !== "counter" && strides[lanes] >= 4);
    const downward = columnwise?.strides.findIndex((stride, loop) => stride === 1 && nest.loops[loop] >= 4) ?? -1;
    if (downward < 0) {
      this.variants.run(nest, { lanes, work }, threads);
      return;
    }
    for (const part of inFours(reordered(nest, downward, lanes - 1), lanes - 1)) {
      this.variants.run(part, { lanes, work: 4 * work, columns: STRIP }, threads);
    }
  }

  private write(traversal: Traversal): void {
    const evaluate = prepare(traversal.f, this.program);
    const { length } = this.program.steps;
    const vectors = length <= 60 ? 4 : length <= 300 ? 2 : 1;
    traversal.forEachRow((cursors, width) => {
      const inputs = cursors.slice(0, -1);
      const output = cursors[inputs.length];
      if (traversal.hasInnerLoop) {
        traversal.alongRow(cursors, width, 1, (_, left) => {
          const fours = inputs.map((cursor) => cursor.readFour(0, left));
          const results = LANES.map((turn) => evaluate(fours.map((four) => four[turn])));
          for (const turn of LANES) output.later(turn).write(0, results[turn], left);
        });
        return;
      }
      const readers = inputs.map((cursor) => cursor.reader());
      traversal.alongRow(cursors, width, vectors, (indices, left) => {
        // With the stores last, engines interleave the vectors' steps, which hides their latency.
        const results = indices.map((index) => evaluate(readers.map((read) => read(index, left))));
        for (const index of indices) output.write(index, results[index], left);
      });
    });
  }
}

/** Splits a loop so that four of its turns are the innermost loop. The turns left over make a second nest. */
function inFours({ loops, walks }: Nest, loop: number): Nest[] {
  const left = loops[loop] % 4;
  const taken = loops[loop] - left;
  const fours = {
    loops: [...loops.with(loop, taken / 4), 4],
    walks: walks.map((walk) => ({
      ...walk,
      strides: [...walk.strides.with(loop, 4 * walk.strides[loop]), walk.strides[loop]],
    })),
  };
  if (left === 0) return [fours];
  const rest = walks.map((walk) => ({ ...walk, offset: walk.offset + taken * walk.strides[loop] }));
  return [fours, { loops: loops.with(loop, left), walks: rest }];
}

/** Rows shorter than a vector waste lanes, so the longest loop takes their place. */
export function withLongRows(nest: Nest, lanes: number): Nest {
  if (nest.loops[lanes] >= 4) return nest;
  const longest = nest.loops.indexOf(Math.max(...nest.loops.slice(0, lanes + 1)));
  return nest.loops[longest] >= 8 ? reordered(nest, longest, lanes) : nest;
}
