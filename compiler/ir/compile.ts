// The back end's door: from a checked program and its root defs to the IR that the emitter prints.
// docs/back-end.md describes the passes.

import type { Def, Law } from "../core/declarations.js";
import type { Program } from "../program/program.js";
import { reachable } from "./call-graph.js";
import { Eraser } from "./erase/eraser.js";
import { scalarTensorNatives } from "./erase/tensors.js";
import type { Func, IrProgram } from "./expressions.js";
import { removeDeadCode } from "./passes/dead-code.js";
import { addHeapStack } from "./passes/heap-stack.js";
import { improveLoopVariables } from "./passes/loop-variables.js";
import { nestExpressions } from "./passes/nest.js";
import { outlineDeepLambdas } from "./passes/outline.js";
import { loopSelfCalls } from "./passes/tail-calls.js";
import { Simplifier } from "./simplify/simplifier.js";
import { Summaries } from "./simplify/summaries.js";

export { CompileError } from "./erase/eraser.js";

/** Told of each function after each pass. */
export type Watcher = (pass: string, func: Func) => void;

export type CompileOptions = Readonly<{
  /** With `false`, the tensor package keeps only its scalar primitives. */
  kernels?: boolean;
  /** With `false`, nothing is inlined or made a loop. The results are the same, and the stack is as safe. */
  optimise?: boolean;
  watch?: Watcher;
}>;

/** Each round can expose work for the next, such as a pair inside a pair. Few functions need more than three. */
const MOST_ROUNDS = 10;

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
  const { optimise = true, watch } = options;
  const eraser = new Eraser(program, scalarTensorNatives);
  const { representations } = eraser;
  const ir: IrProgram = {
    representations,
    roots: new Map(roots.map((root) => [root, eraser.root(root)])),
    functions: [],
  };
  eraser.finish();
  const summaries = new Summaries();
  const forEachFunction = (pass: string, change: (func: Func) => void): void => {
    for (const func of reachable(ir.roots.values())) {
      change(func);
      watch?.(pass, func);
    }
  };
  if (watch) forEachFunction("erase", () => {});
  forEachFunction("optimise", (func) => optimiseFunction(func, summaries, optimise, watch));
  forEachFunction("outline", outlineDeepLambdas);
  addHeapStack(ir);
  if (watch) forEachFunction("heap stack", () => {});
  forEachFunction("nest", (func) => {
    func.body = nestExpressions(func.body, summaries);
  });
  ir.functions = reachable(ir.roots.values());
  return ir;
}

/** Its callees are done, except those that call it back. */
function optimiseFunction(func: Func, summaries: Summaries, optimise: boolean, watch: Watcher | undefined): void {
  for (let round = 1; ; round++) {
    const simplifier = new Simplifier(func, summaries, optimise);
    func.body = removeDeadCode(simplifier.simplify(), summaries);
    watch?.("simplify", func);
    if (!optimise || round === MOST_ROUNDS) break;
    const hasChanged = loopSelfCalls(func, summaries) || improveLoopVariables(func);
    if (hasChanged) watch?.("loops", func);
    else if (!simplifier.inliner.hasInlined) break;
  }
  summaries.update(func, false);
}
