// Elementwise kernels: one expression, computed for every element of a shape in a single pass.

import { TensorBuffer, TINY } from "./buffer.js";
import { f32, wordOf } from "./expression.js";
import { Interpreter } from "./interpreter.js";
import { Job } from "./job.js";
import { mapInLoops } from "./loops.js";
import { adopt } from "./memory.js";
import { type Nest, rowMajor, type Sizes, simplified, sizeOf, type Walk } from "./nest.js";
import { along, type Operand, sourceOf, walkOf } from "./operands.js";
import { type Expression, fitsWasm, type Program, trace } from "./program.js";
import { settings } from "./settings.js";
import { SimdMap } from "./wasm/map.js";

/** Takes the result's shape, or just its size if no operand has axes, and an operand for each input. */
export type Elementwise = (shape: Sizes | number, ...operands: Operand[]) => TensorBuffer;

/** The kernel for an expression. Nothing is traced or compiled until it is called. */
export function elementwise(expression: Expression): Elementwise {
  let mapper: Mapper | undefined;
  return (shape, ...operands) => {
    mapper ??= new Mapper(expression, operands.length);
    return mapper.map(shape, operands);
  };
}

export class Mapper {
  private readonly program: Program;
  private readonly fitsWasm: boolean;
  private interpreter: Interpreter | undefined;
  private simd: SimdMap | undefined;

  constructor(expression: Expression, arity: number) {
    this.program = trace(expression, arity);
    this.fitsWasm = fitsWasm(this.program);
  }

  map(shape: Sizes | number, operands: readonly Operand[]): TensorBuffer {
    const size = typeof shape === "number" ? shape : sizeOf(shape);
    const tiny = size <= TINY ? this.mapTiny(size, operands) : undefined;
    if (tiny) return tiny;

    const job = new Job(size, operands.map(sourceOf), this.fitsWasm);
    if (size === 0) return job.finish(job.output(0));
    const loops = typeof shape === "number" ? [shape] : shape;
    const walks = operands.map((operand, index) => walkOf(job, operand, this.program.inputs[index], loops));
    const strides = rowMajor(loops);
    const spare = spareOperand(job, walks, strides, size);
    const output = spare ? job.overwrite(spare) : job.output(size);
    walks.push({ source: output, offset: 0, strides });
    this.run(job, { loops, walks });
    return job.finish(output);
  }

  /** Computes over a nest with no empty loop. */
  run(job: Job, whole: Nest): void {
    const nest = simplified(whole, 0, 2);
    if (job.inWasm) {
      this.simd ??= new SimdMap(this.program);
      this.simd.run(nest, settings().threads);
    } else {
      this.interpreter ??= new Interpreter(this.program);
      mapInLoops(this.interpreter, nest);
    }
  }

  /** The short path, which plans nothing. It declines views and short buffers. */
  private mapTiny(size: number, operands: readonly Operand[]): TensorBuffer | undefined {
    this.interpreter ??= new Interpreter(this.program);
    const { interpreter } = this;
    for (let input = 0; input < operands.length; input++) {
      const operand = operands[input];
      if (typeof operand !== "object") {
        interpreter.load(input, "constant", wordOf(operand, this.program.inputs[input]), 0, size);
      } else if (operand instanceof TensorBuffer && operand.values.length >= size) {
        interpreter.load(input, operand, 0, 1, size);
      } else {
        return undefined;
      }
    }
    interpreter.run(size);
    const values = new Float32Array(size);
    interpreter.store(interpreter.result, values, 0, 1, size);
    return adopt(values);
  }
}

/** A consumed operand that is read only where the result is written. */
function spareOperand(job: Job, walks: readonly Walk[], strides: Sizes, size: number): TensorBuffer | undefined {
  for (const { source } of walks) {
    if (typeof source === "string" || !job.mayOverwrite(source, size)) continue;
    const inStep = (walk: Walk): boolean => walk.strides.every((stride, loop) => stride === strides[loop]);
    if (walks.every((walk) => walk.source !== source || inStep(walk))) return source;
  }
  return undefined;
}

let copying: Mapper | undefined;
let adding: Mapper | undefined;

export function copier(): Mapper {
  copying ??= new Mapper((x) => x, 1);
  return copying;
}

export function adder(): Mapper {
  adding ??= new Mapper(f32.add, 2);
  return adding;
}

/** Sets every element of a job's output. */
export function fill(job: Job, output: TensorBuffer, value: number): void {
  if (output.length === 0) return;
  const constant = walkOf(job, value, "F32", [output.length]);
  copier().run(job, { loops: [output.length], walks: [constant, { source: output, offset: 0, strides: [1] }] });
}

/** Permutes, repeats or takes a diagonal: axis `j` of `x` follows axis `axes[j]` of the result. */
export function view(shape: Sizes, axes: Sizes, x: TensorBuffer): TensorBuffer {
  return copier().map(shape, [along(axes, x)]);
}
