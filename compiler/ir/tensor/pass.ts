// The door to the tensor passes that run before the optimiser. docs/fusion.md describes them.

import { calleesOf } from "../call-graph.js";
import type { IrProgram } from "../expressions.js";
import { Library } from "./library.js";
import { specialise } from "./specialiser.js";

/** Rewrites each function that touches tensors and is still called, so that it calls the runtime's kernels. */
export function compileKernels({ roots, representations }: IrProgram): void {
  const library = new Library(roots.values(), representations);
  const pending = new Set(roots.values());
  for (const func of pending) {
    if (!library.of(func).touchesTensors) continue;
    func.body = specialise(func, library);
    for (const callee of calleesOf(func)) pending.add(callee);
  }
}
