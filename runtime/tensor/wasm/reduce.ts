// The SIMD kernel that folds each row in 16 interleaved lanes: four vectors of running totals, joined at the end.

import type { Nest } from "../nest.js";
import type { Program } from "../program.js";
import { atLeast, least, minus, shuffle, simd, storeLane } from "./instructions.js";
import { prepare } from "./lanes.js";
import { type Traversal, Variants } from "./traversal.js";
import { LANES } from "./vectors.js";

export class SimdReduce {
  private readonly variants = new Variants((traversal) => this.write(traversal));

  constructor(
    private readonly op: Program,
    private readonly term: Program,
  ) {}

  run(nest: Nest, start: number, threads: number): void {
    const lanes = nest.loops.length - 1;
    const work = this.term.steps.length + this.op.steps.length - 2 || 1;
    this.variants.run(nest, { lanes, work, columns: Number.POSITIVE_INFINITY, extras: [start, 0] }, threads);
  }

  private write(traversal: Traversal): void {
    const { f } = traversal;
    const op = prepare(f, this.op);
    const term = prepare(f, this.term);
    const start = f.vector(simd("i32x4.splat", traversal.extra(0)));

    traversal.forEachRow((cursors, width) => {
      const inputs = cursors.slice(0, -1);
      const readers = inputs.map((cursor) => cursor.reader());
      const totals = LANES.map(() => f.vector(start));
      const left = f.word(width);
      f.while(atLeast(left, 16), () => {
        for (const index of LANES) f.set(totals[index], op([totals[index], term(readers.map((read) => read(index)))]));
        for (const cursor of inputs) cursor.skipLanes(16);
        f.advance(left, -16);
      });

      const four = op([op([totals[0], totals[2]]), op([totals[1], totals[3]])]);
      const two = op([four, shuffle(four, four, [2, 3, 2, 3])]);
      const total = f.vector(op([two, shuffle(two, two, [1, 1, 1, 1])]));

      // From here on only lane 0 counts.
      f.while(left, () => {
        const terms = term(readers.map((read) => read(0, left)));
        for (const lane of LANES) {
          const next = shuffle(terms, terms, [lane, lane, lane, lane]);
          f.when(atLeast(left, lane + 1), () => f.set(total, op([total, next])));
        }
        for (const cursor of inputs) cursor.skipLanes(4);
        f.set(left, minus(left, least(left, 4)));
      });
      f.emit(storeLane(cursors[inputs.length].place, total, 0));
    });
  }
}
