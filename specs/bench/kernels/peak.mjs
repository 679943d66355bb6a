// This core's SIMD peak: multiplications and additions in equal numbers, in registers, in independent chains.

import { WasmFunction } from "../../../runtime/tensor/wasm/encoder.ts";
import { ARGUMENTS, heap, openHeap } from "../../../runtime/tensor/wasm/heap.ts";
import { load, simd, store } from "../../../runtime/tensor/wasm/instructions.ts";
import { compileKernel } from "../../../runtime/tensor/wasm/kernel.ts";

/** With the shared operand, they fill the fifteen vector registers that V8 allocates on x86-64. */
const CHAINS = 7;
const UNROLLED = 4;
const TURNS = 20_000;

export function peakLoop() {
  openHeap();
  heap.floats(ARGUMENTS, 4 * CHAINS).fill(1);
  const f = new WasmFunction(2);
  const one = f.vector(load(ARGUMENTS));
  const chains = Array.from({ length: CHAINS }, (_, index) =>
    ["f32x4.mul", "f32x4.add"].map((operation) => ({ operation, value: f.vector(load(ARGUMENTS, 16 * index)) })),
  ).flat();
  f.range(0, TURNS, 1, () => {
    for (let copy = 0; copy < UNROLLED; copy++) {
      for (const { operation, value } of chains) f.set(value, simd(operation, value, one));
    }
  });
  for (const [index, { value }] of chains.entries()) f.emit(store(2 * ARGUMENTS, value, 16 * index));
  const { run } = compileKernel([f]);
  return { run: () => run(0, 0), flops: 4 * chains.length * UNROLLED * TURNS };
}
