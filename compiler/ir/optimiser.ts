// The order of the passes that make one function faster. Its callees are done first, except those that call it back.

import type { Func } from "./expressions.js";
import { removeDeadCode } from "./passes/dead-code.js";
import { splitEcho } from "./passes/echoes.js";
import { openRecordsBeforeLoops } from "./passes/loop-invariants.js";
import { improveLoopVariables } from "./passes/loop-variables.js";
import { ArityRaiser } from "./passes/raise-arity.js";
import { Specialiser } from "./passes/specialise.js";
import { loopSelfCalls } from "./passes/tail-calls.js";
import { OffsetPasser } from "./passes/text-offsets.js";
import { isInlinedForBox } from "./simplify/inliner.js";
import { Simplifier } from "./simplify/simplifier.js";
import { Summaries } from "./simplify/summaries.js";

/** Told of a function after each pass. */
export type Watcher = (pass: string, func: Func) => void;

/** Each round can expose work for the next, such as a pair inside a pair. Few functions need more than three. */
const MOST_ROUNDS = 10;

export class Optimiser {
  readonly summaries = new Summaries();
  private readonly specialiser = new Specialiser(this.summaries, (copy) => this.optimise(copy));
  private readonly offsetPasser = new OffsetPasser(this.summaries, (version) => this.optimise(version));
  private readonly arityRaiser = new ArityRaiser(this.summaries, (version) => this.optimise(version));

  constructor(private readonly watch: Watcher | undefined) {}

  /** Only makes the body flat, as the later passes need it. */
  flatten(func: Func): void {
    this.simplify(func, false);
    this.summaries.update(func, false);
  }

  optimise(func: Func): void {
    const { summaries } = this;
    let hasInlined = true;
    for (let round = 1; round <= MOST_ROUNDS && hasInlined; round++) {
      hasInlined = this.simplify(func, true);
      for (; round < MOST_ROUNDS && this.restructure(func); round++) hasInlined = this.simplify(func, true);
    }
    this.specialiser.specialiseCalls(func);
    const summary = summaries.update(func, false);
    if (isInlinedForBox(func, summary) || [...summary.cycles].some((head) => head !== func)) return;
    const settle = (worker: Func): void => {
      for (let round = 1; round <= MOST_ROUNDS && this.simplify(worker, true); round++);
    };
    if (!splitEcho(func, summaries, settle, (worker) => this.optimise(worker))) summaries.update(func, false);
  }

  /** Gives whether it inlined anything. */
  private simplify(func: Func, inlines: boolean): boolean {
    const simplifier = new Simplifier(func, this.summaries, inlines);
    func.body = removeDeadCode(simplifier.simplify(), this.summaries);
    this.watch?.("simplify", func);
    return simplifier.inliner.hasInlined;
  }

  private restructure(func: Func): boolean {
    const hasChanged =
      this.arityRaiser.raiseCalls(func) ||
      loopSelfCalls(func, this.summaries) ||
      improveLoopVariables(func) ||
      openRecordsBeforeLoops(func) ||
      this.offsetPasser.passOffsets(func);
    if (hasChanged) this.watch?.("restructure", func);
    return hasChanged;
  }
}
