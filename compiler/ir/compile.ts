// The back end's door: from a checked program and its root defs to the IR that the emitter prints.
// docs/back-end.md describes the passes.

import type { Def, Law } from "../core/declarations.js";
import type { Program } from "../program/program.js";
import { reachable } from "./call-graph.js";
import { Eraser } from "./erase/eraser.js";
import { scalarTensorNatives, tensorNatives } from "./erase/tensors.js";
import type { Func, IrProgram } from "./expressions.js";
import { Optimiser, type Watcher } from "./optimiser.js";
import { addHeapStack } from "./passes/heap-stack.js";
import { nestExpressions } from "./passes/nest.js";
import { outlineDeepLambdas } from "./passes/outline.js";
import { padCells } from "./passes/pad-cells.js";
import { signResults } from "./passes/signed-results.js";
import { findTextStacks } from "./passes/text-stacks.js";
import { compileKernels } from "./tensor/pass.js";
import { addRegions } from "./tensor/regions.js";

export { CompileError } from "./erase/eraser.js";

export type CompileOptions = Readonly<{
  /** With `false`, the tensor package keeps only its scalar primitives. */
  kernels?: boolean;
  /** With `false`, nothing is inlined or made a loop. The results are the same, and the stack is as safe. */
  optimise?: boolean;
  watch?: Watcher;
}>;

/** The defs of the entry file that have a run-time meaning: not templates, open laws, types or proofs of equations. */
export function exportsOf(program: Program): (Def | Law)[] {
  const eraser = new Eraser(program, scalarTensorNatives);
  return program.entry.declarations.flatMap(({ kind, name }) => {
    const declaration = program.book.global(name);
    if (kind === "datatype" || kind === "law" || declaration === undefined || declaration.kind === "datatype")
      return [];
    if (declaration.templateCount > 0) return [];
    const { givesType, result } = eraser.headerOf(declaration);
    return givesType || result.kind === "nothing" ? [] : [declaration];
  });
}

export function compile(program: Program, roots: readonly (Def | Law)[], options: CompileOptions = {}): IrProgram {
  const { kernels = true, optimise = true, watch } = options;
  const eraser = new Eraser(program, kernels ? tensorNatives : scalarTensorNatives);
  const { representations } = eraser;
  const ir: IrProgram = {
    representations,
    roots: new Map(roots.map((root) => [root, eraser.root(root)])),
    functions: [],
  };
  eraser.finish();
  const optimiser = new Optimiser(watch);
  const forEachFunction = (pass: string, change: (func: Func) => void): void => {
    for (const func of reachable(ir.roots.values())) {
      change(func);
      watch?.(pass, func);
    }
  };
  if (watch) forEachFunction("erase", () => {});
  if (kernels) compileKernels(ir);
  if (watch) forEachFunction("kernels", () => {});
  forEachFunction("outline", outlineDeepLambdas);
  forEachFunction("optimise", (func) => (optimise ? optimiser.optimise(func) : optimiser.flatten(func)));
  if (optimise) findTextStacks(reachable(ir.roots.values()));
  if (optimise) padCells([...ir.roots.values()]);
  if (kernels) addRegions(ir.roots.values());
  const recursive = addHeapStack(ir);
  if (optimise) signResults(recursive, reachable(ir.roots.values()));
  if (watch) forEachFunction("heap stack", () => {});
  forEachFunction("nest", (func) => {
    func.body = nestExpressions(func.body, optimiser.summaries);
  });
  ir.functions = reachable(ir.roots.values());
  return ir;
}
