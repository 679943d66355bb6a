// The SIMD kernel that folds in order. It vectorises across outputs: each lane is one output's running total.

import type { Nest } from "../nest.js";
import type { Program } from "../program.js";
import { atLeast, below, type Code, least, minus, simd, times, type Value } from "./instructions.js";
import { prepare } from "./lanes.js";
import { withLongRows } from "./map.js";
import { type Cursor, forked, type Traversal, Variants } from "./traversal.js";
import { LANES } from "./vectors.js";

/**
 * Long rows are swept a few terms at a time, so that memory is read in order. Totals wait in the output between
 * sweeps, which rounds nothing.
 */
const TERMS_PER_SWEEP = 8;
const LONG_ROW = 128;
const SWEPT_COLUMNS = 512;

export class SimdFold {
  private readonly variants = new Variants((traversal) => this.write(traversal));

  constructor(
    private readonly op: Program,
    private readonly term: Program,
  ) {}

  run(given: Nest, start: number, threads: number): void {
    const lanes = given.loops.length - 2;
    const nest = withLongRows(given, lanes);
    const terms = Math.max(nest.loops[lanes + 1], 1);
    const swept = nest.loops[lanes] >= LONG_ROW && nest.walks.every(({ strides }) => strides[lanes] <= 1);
    const work = terms * (this.term.steps.length + this.op.steps.length - 2) + 1;
    const extras = [start, swept ? TERMS_PER_SWEEP : terms] as const;
    this.variants.run(nest, { lanes, work, columns: swept ? SWEPT_COLUMNS : undefined, extras }, threads);
  }

  private write(traversal: Traversal): void {
    const { f } = traversal;
    const op = prepare(f, this.op);
    const term = prepare(f, this.term);
    const start = f.vector(simd("i32x4.splat", traversal.extra(0)));
    const transposes = traversal.accesses.includes("transposed");

    const foldVectors = (row: Cursor[], done: Value, count: Value, indices: number[], left?: Value): void => {
      const output = row[row.length - 1];
      const inputs = forked(row.slice(0, -1));
      const totals = indices.map(() => f.vector(start));
      f.when(done, () => {
        for (const index of indices) f.set(totals[index], output.read(index, left));
      });
      const add = (index: number, values: Code[]): void => f.set(totals[index], op([totals[index], term(values)]));
      const remaining = f.word(count);
      const inSteps = (terms: number, body: (index: number) => void): void =>
        f.while(atLeast(remaining, terms), () => {
          indices.forEach(body);
          for (const { place, termStride } of inputs) f.advance(place, times(termStride, terms));
          f.advance(remaining, -terms);
        });
      if (transposes) {
        inSteps(4, (index) => {
          const fours = inputs.map((cursor) => cursor.readFour(index, left));
          for (const turn of LANES) {
            const values = fours.map((four) => four[turn]);
            add(index, values);
          }
        });
      }
      inSteps(1, (index) => {
        const values = inputs.map((cursor) => cursor.read(index, left));
        add(index, values);
      });
      for (const index of indices) output.write(index, totals[index], left);
    };

    traversal.forEachRow((cursors, width) => {
      const done = f.word(0);
      const sweep = (): void => {
        const count = f.word(least(traversal.extra(1), minus(traversal.terms(), done)));
        const row = cursors.map((cursor) => cursor.later(done));
        traversal.alongRow(row, width, transposes ? 2 : 4, (indices, left) => {
          foldVectors(row, done, count, indices, left);
        });
        f.advance(done, count);
      };
      f.doWhile(sweep, below(done, traversal.terms()));
    });
  }
}
