// Decides, call by call, what inlining would gain, and keeps one function's growth within bounds.

import type { Func } from "../expressions.js";
import { primitives } from "../primitives.js";
import { splitLets } from "../traverse.js";
import type { Store } from "./store.js";
import type { Summaries, Summary } from "./summaries.js";
import type { Usage } from "./usage.js";
import { type Exit, typeOfValue, type Value } from "./values.js";

/**
 * The largest callee to inline for what the call stands to save, without a loop in it and with one. A hot loop is
 * best left in a function of its own, which the engine compiles whole.
 */
const LARGEST = {
  /** A closure that the callee calls. */
  closure: [400, 400],
  /** A call that leads back to the caller, and may become a loop. */
  cycle: [400, 400],
  /** A cell that one side builds and the other takes apart. */
  box: [120, 64],
  /** The result of a recursive call, which the callee may only wrap. */
  recursion: [40, 0],
  /** A test whose outcome one side knows. */
  constant: [16, 0],
  /**
   * The call itself. That is no reason to inline a def that a user wrote and named, unless it only stores into an
   * array: there the call would cost more than the work.
   */
  call: [8, 0],
} as const;

type Gain = keyof typeof LARGEST;

/** Past this much inlined code only small callees are taken, since engines do not optimise huge functions. */
const ROOM = 1000;
const SMALL = 16;

/** Whether callers that open the function's result will mostly inline it. */
export function isInlinedForBox(func: Func, summary: Summary): boolean {
  return !summary.cycles.has(func) && summary.size <= LARGEST.box[Number(summary.hasLoop)];
}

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
  consider(callee: Func, unresolved: readonly Value[], exit: Exit): Usage | undefined {
    const summary = this.summaries.get(callee);
    if (!this.isEnabled || summary === undefined || summary.isUnfinished || summary.cycles.has(callee))
      return undefined;
    const args = unresolved.map((arg) => this.store.resolve(arg));
    const size = this.sizeAt(summary, args);
    const ownSize = this.summaries.get(this.caller)?.size ?? 0;
    if ((this.growth + ownSize > ROOM && size > SMALL) || this.growth > ROOM + SMALL * ownSize) return undefined;
    const gains: (Gain | undefined)[] = [
      callee.declaration.inBase || callee.isDerived || summary.size === 0 || isStore(callee) ? "call" : undefined,
      summary.cycles.has(this.caller) ? "cycle" : undefined,
      exit.isOpened && summary.gives ? (summary.gives === "box" ? "box" : "constant") : undefined,
      ...args.map((arg, index) => this.gainFrom(arg, summary.usage.opened.has(callee.parameters[index]))),
    ];
    if (!gains.some((gain) => gain && size <= LARGEST[gain][Number(summary.hasLoop)])) return undefined;
    this.growth += size + 1;
    this.hasInlined = true;
    return summary.usage;
  }

  /** Only one arm is copied of a match on a known constructor. */
  private sizeAt({ dispatch, size }: Summary, args: readonly Value[]): number {
    const shape = dispatch && this.store.shapeOf(args[dispatch.index]);
    return (shape && dispatch.sizes.get(shape.variant)) ?? size;
  }

  private gainFrom(arg: Value, isOpened: boolean): Gain | undefined {
    const giver =
      arg.kind === "atom"
        ? arg.givenBy
        : arg.kind === "delayed" && arg.model.kind === "call"
          ? arg.model.callee
          : undefined;
    if (giver === this.caller) return "recursion";
    // The callee will ask for the character's code, which is at hand.
    if (arg.kind === "delayed" && typeOfValue(arg).kind === "char") return "constant";
    if (!isOpened || arg.kind === "delayed") return undefined;
    if (arg.kind === "atom") return isConstant(arg) || this.store.shapeOf(arg) ? "constant" : undefined;
    if (arg.holdsClosure) return "closure";
    if (arg.kind !== "phi") return "box";
    const alternatives = this.store.alternatives(arg);
    if (alternatives.some(({ kind }) => kind === "cell")) return "box";
    return alternatives.every(isConstant) ? "constant" : undefined;
  }
}

/** Whether the function writes one cell of an array, and gives the array back. */
function isStore({ body }: Func): boolean {
  const [lets, last] = splitLets(body);
  const value = lets.at(-1)?.value;
  return value?.kind === "operation" && value.primitive === primitives.write && value.args[0] === last;
}

function isConstant(value: Value): boolean {
  return value.kind === "atom" && value.expression.kind !== "variable";
}
