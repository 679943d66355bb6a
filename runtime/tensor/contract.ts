// `contract`: sums of products over one loop. Where that is a matrix product, however batched or transposed, it goes
// to the packed kernel; a dot product, a matrix times a vector or a diagonal is a fold of products.

import type { TensorBuffer } from "./buffer.js";
import { f32 } from "./expression.js";
import { Job } from "./job.js";
import { checkLength } from "./memory.js";
import {
  extentOf,
  forEachIndex,
  type Nest,
  rowMajor,
  type Sizes,
  simplified,
  sizeOf,
  stridesAlong,
  type Walk,
} from "./nest.js";
import { Reducer } from "./reductions.js";
import { settings } from "./settings.js";
import { multiply, type Product, planProduct } from "./wasm/product.js";

let sumOfProducts: Reducer | undefined;

/** From +0.0 and for increasing `k`, adds the rounded products. The axes call that loop 0, and the result's 1, 2 ... */
export function contract(
  shape: Sizes,
  count: number,
  axesA: Sizes,
  a: TensorBuffer,
  axesB: Sizes,
  b: TensorBuffer,
): TensorBuffer {
  const size = sizeOf(shape);
  const job = new Job(size * Math.max(count, 1), [a, b]);
  if (size === 0) return job.finish(job.output(0));
  checkLength(count);

  const loops = [...shape, count];
  const walks = [factorWalk(job, axesA, a, loops), factorWalk(job, axesB, b, loops)];
  const output = job.output(size);
  walks.push({ source: output, offset: 0, strides: [...rowMajor(shape), 0] });
  const nest = simplified({ loops, walks }, 1, 1);
  const product = job.inWasm ? planProduct(nest, 1) : undefined;
  if (product) {
    runProduct(job, product);
  } else if (job.inWasm) {
    sumOfProducts ??= new Reducer(f32.add, f32.mul, 2);
    sumOfProducts.fold(job, 0, nest);
  } else {
    contractInLoops(nest);
  }
  return job.finish(output);
}

/** Axes that call the summed loop 0, as they are in a nest that has it last. */
export function summedLast(axes: Sizes, loops: Sizes): Sizes {
  return axes.map((axis) => (axis === 0 ? loops.length - 1 : axis < loops.length ? axis - 1 : axis));
}

export function factorWalk(job: Job, axes: Sizes, buffer: TensorBuffer, loops: Sizes): Walk {
  const strides = stridesAlong(summedLast(axes, loops), loops);
  return { source: job.input(buffer, extentOf(strides, loops)), offset: 0, strides };
}

export function runProduct(job: Job, product: Product): void {
  multiply(product, job.untilFinished(job.output(product.tableWords)).address, settings().threads);
}

/** Adds each term to a whole row of sums, so that no addition waits for the one before. The output starts at zero. */
function contractInLoops(nest: Nest): void {
  const lanes = nest.loops.length - 2;
  const [width, count] = nest.loops.slice(lanes);
  const [a, b, sums] = nest.walks.map(({ source }) => (source as TensorBuffer).values);
  const [[acrossA, stepA], [acrossB, stepB]] = nest.walks.map(({ strides }) => strides.slice(lanes));
  forEachIndex(nest, lanes, ([firstA, firstB, row]) => {
    for (let k = 0; k < count; k++) {
      const fromA = firstA + k * stepA;
      const fromB = firstB + k * stepB;
      for (let i = 0; i < width; i++) sums[row + i] += Math.fround(a[fromA + i * acrossA] * b[fromB + i * acrossB]);
    }
  });
}
