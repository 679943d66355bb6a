// Kernels that remove an axis by combining the terms along it, in the orders that the library defines.

import type { TensorBuffer } from "./buffer.js";
import { type F32Lane, type Input, wordOf } from "./expression.js";
import { Interpreter } from "./interpreter.js";
import { Job } from "./job.js";
import { foldInLoops, reduceInLoops } from "./loops.js";
import { checkLength } from "./memory.js";
import { inserted, type Nest, reordered, rowMajor, type Sizes, simplified, sizeOf } from "./nest.js";
import { type Operand, sourceOf, walkOf } from "./operands.js";
import { type Expression, fitsWasm, type Program, trace } from "./program.js";
import { settings } from "./settings.js";
import { SimdFold } from "./wasm/fold.js";
import { SimdReduce } from "./wasm/reduce.js";

export type Combine = (total: Input, term: Input) => F32Lane;

/** The operands are read over the loops `shape` with `count` inserted at `axis`. */
export type Reduction = (
  start: number,
  shape: Sizes,
  axis: number,
  count: number,
  ...operands: Operand[]
) => TensorBuffer;

/** The library's `fold`. With `term`, it folds that expression of the operands, which is never stored. */
export function folding(op: Combine, term?: Expression): Reduction {
  return reduction(op, term, false);
}

/** The library's `reduce`: as `folding`, but a last axis is folded in 16 interleaved lanes. */
export function reducing(op: Combine, term?: Expression): Reduction {
  return reduction(op, term, true);
}

function reduction(op: Combine, term: Expression | undefined, interleavesLastAxis: boolean): Reduction {
  let reducer: Reducer | undefined;
  return (start, shape, axis, count, ...operands) => {
    reducer ??= new Reducer(op, term ?? ((x) => x), operands.length);
    const size = sizeOf(shape);
    const job = new Job(size * Math.max(count, 1), operands.map(sourceOf), reducer.fitsWasm);
    if (size === 0) return job.finish(job.output(0));
    checkLength(count);

    const loops = inserted(shape, axis, count);
    const { inputs } = reducer.term;
    // With no terms, an operand has no extent to be padded to, so it must not be read at all.
    const walks = operands.map((operand, index) => walkOf(job, count === 0 ? 0 : operand, inputs[index], loops));
    const output = job.output(size);
    walks.push({ source: output, offset: 0, strides: inserted(rowMajor(shape), axis, 0) });
    const nest = reordered({ loops, walks }, Math.min(axis, shape.length), shape.length);
    if (interleavesLastAxis && axis >= shape.length) reducer.reduce(job, start, nest);
    else reducer.fold(job, start, nest);
    return job.finish(output);
  };
}

/** Combines the terms along a nest's last loop, which alone may be empty. */
export class Reducer {
  readonly term: Program;
  readonly fitsWasm: boolean;
  private readonly op: Program;
  private interpreters: [op: Interpreter, term: Interpreter] | undefined;
  private simdFold: SimdFold | undefined;
  private simdReduce: SimdReduce | undefined;

  constructor(op: Combine, term: Expression, arity: number) {
    this.op = trace(op, 2);
    this.term = trace(term, arity);
    this.fitsWasm = fitsWasm(this.op, this.term);
  }

  fold(job: Job, start: number, whole: Nest): void {
    const nest = simplified(whole, 1, 2);
    if (job.inWasm) {
      this.simdFold ??= new SimdFold(this.op, this.term);
      this.simdFold.run(nest, wordOf(start, "F32"), settings().threads);
    } else {
      foldInLoops(...this.interpret(), wordOf(start, "F32"), nest);
    }
  }

  reduce(job: Job, start: number, whole: Nest): void {
    const nest = simplified(whole, 1, 1);
    if (job.inWasm) {
      this.simdReduce ??= new SimdReduce(this.op, this.term);
      this.simdReduce.run(nest, wordOf(start, "F32"), settings().threads);
    } else {
      reduceInLoops(...this.interpret(), wordOf(start, "F32"), nest);
    }
  }

  private interpret(): [op: Interpreter, term: Interpreter] {
    this.interpreters ??= [new Interpreter(this.op), new Interpreter(this.term)];
    return this.interpreters;
  }
}
