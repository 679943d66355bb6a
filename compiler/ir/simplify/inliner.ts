// Decides, call by call, what inlining would gain, and keeps one function's growth within bounds.

import type { Func } from "../expressions.js";
import type { Store } from "./store.js";
import type { Gain, Summaries } from "./summaries.js";
import type { Usage } from "./usage.js";
import type { Exit, Value } from "./values.js";

/** Past this much inlined code only small callees are taken, since engines do not optimise huge functions. */
const ROOM = 1000;
const SMALL = 16;

export class Inliner {
  hasInlined = false;
  private growth = 0;

  constructor(
    private readonly caller: Func,
    private readonly summaries: Summaries,
    private readonly store: Store,
    private readonly isEnabled: boolean,
  ) {}

  /** If the call is to be inlined, gives the usage of the callee's body. */
  consider(callee: Func, args: readonly Value[], exit: Exit): Usage | undefined {
    const { summaries } = this;
    const summary = summaries.get(callee);
    const own = summaries.get(this.caller);
    if (!this.isEnabled || summary === undefined || own === undefined) return undefined;
    const isFull = this.growth + own.size > ROOM && summary.size > SMALL;
    if (isFull || this.growth > ROOM + SMALL * own.size) return undefined;
    const gains: (Gain | undefined)[] = [
      "call",
      summary.cycles.has(this.caller) ? "cycle" : undefined,
      exit.isOpened && summary.givesBox ? "box" : undefined,
      ...args.map((arg, index) =>
        this.gainFrom(this.store.resolve(arg), summary.usage.opened.has(callee.parameters[index])),
      ),
    ];
    if (!gains.some((gain) => gain && summaries.canInline(callee, gain))) return undefined;
    this.growth += summary.size + 1;
    this.hasInlined = true;
    return summary.usage;
  }

  private gainFrom(arg: Value, isOpened: boolean): Gain | undefined {
    if (arg.kind === "atom" && arg.givenBy === this.caller) return "recursion";
    if (arg.kind === "delayed")
      return arg.model.kind === "call" && arg.model.callee === this.caller ? "recursion" : undefined;
    if (!isOpened) return undefined;
    if (arg.kind === "atom") return arg.expression.kind === "variable" ? undefined : "constant";
    if (arg.holdsClosure) return "closure";
    if (arg.kind !== "phi") return "box";
    const alternatives = this.store.alternatives(arg);
    if (alternatives.some(({ kind }) => kind === "cell")) return "box";
    return alternatives.every((one) => one.kind === "atom" && one.expression.kind !== "variable")
      ? "constant"
      : undefined;
  }
}
