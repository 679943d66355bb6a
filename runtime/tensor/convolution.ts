// A `contract` whose second operand is a `windows`, as in a convolution. The windows are several times the size of
// their source, so the product packs them straight from it.

import { consume, type TensorBuffer } from "./buffer.js";
import { contract, factorWalk, runProduct, summedLast } from "./contract.js";
import { Job } from "./job.js";
import { type Nest, rowMajor, type Sizes, simplified, sizeOf, type Walk } from "./nest.js";
import { planProduct } from "./wasm/product.js";
import { overlaps, paddedOnce, type Span, sourceSize, stridesInSource, unfoldedLoops, windows } from "./windows.js";

/** `contract(shape, count, axesA, a, axesB, windows(spans, padding, x))`. */
export function contractWindows(
  shape: Sizes,
  count: number,
  axesA: Sizes,
  a: TensorBuffer,
  axesB: Sizes,
  spans: readonly Span[],
  padding: number,
  x: TensorBuffer,
): TensorBuffer {
  const loops = [...shape, count];
  const job = new Job(sizeOf(loops), [a, x]);
  const parts = job.inWasm && overlaps(spans) && partsOf(loops, summedLast(axesB, loops), unfoldedLoops(spans));
  if (parts) {
    const { source, spans: inside } = paddedOnce(job, spans, padding, job.input(x, sourceSize(spans)));
    const [sizes, strides] = [unfoldedLoops(inside), stridesInSource(inside)];
    const split = parts.map((part, loop) => (part.length > 0 ? part.map((index) => sizes[index]) : [loops[loop]]));
    const refined = (walk: Walk): Walk => ({
      ...walk,
      strides: split.flatMap((turns, loop) => rowMajor(turns).map((stride) => stride * walk.strides[loop])),
    });
    const weights = refined(factorWalk(job, axesA, a, loops));
    const taps = parts.flatMap((part) => (part.length > 0 ? part.map((index) => strides[index]) : [0]));
    const output = job.output(sizeOf(shape));
    const sums = refined({ source: output, offset: 0, strides: [...rowMajor(shape), 0] });
    const nest: Nest = { loops: split.flat(), walks: [weights, { source, offset: 0, strides: taps }, sums] };
    const summed = split[shape.length].length;
    const product = planProduct(simplified(nest, summed, 1), summed);
    if (product) {
      runProduct(job, product);
      return job.finish(output);
    }
    job.untilFinished(output);
  }
  // The job frees consumed operands once, at the end, as `a` and `x` may be one buffer.
  a.isConsumed = false;
  x.isConsumed = false;
  return job.finish(contract(shape, count, axesA, a, axesB, consume(windows(spans, padding, x))));
}

/**
 * For each loop, the run of the windows' own loops, whose sizes are `unfolded`, that it stands for. Nothing if the view
 * takes a diagonal, or cuts across them.
 */
function partsOf(loops: Sizes, axes: Sizes, unfolded: Sizes): number[][] | undefined {
  const parts = loops.map((): number[] => []);
  let next = 0;
  for (const loop of axes.filter((axis) => loops[axis] > 1)) {
    if (parts[loop].length > 0) return undefined;
    let size = 1;
    for (; size < loops[loop] && next < unfolded.length; next++) {
      size *= unfolded[next];
      parts[loop].push(next);
    }
    if (size !== loops[loop]) return undefined;
  }
  return sizeOf(unfolded.slice(next)) === 1 ? parts : undefined;
}
