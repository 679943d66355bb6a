// What callers know of each function, and from that, which calls are worth inlining.

import { type Expression, type Func, isAtom } from "../expressions.js";
import type { Effect } from "../primitives.js";
import { mapResults, sizeOf, walk, walkRunning } from "../traverse.js";
import { type Usage, usageOf } from "./usage.js";

export type Summary = Readonly<{
  usage: Usage;
  size: number;
  effect: Effect;
  /** It is still being optimised. */
  isUnfinished: boolean;
  /** The functions that it reaches and that were unfinished then. They call it, so it lies on their cycles. */
  cycles: ReadonlySet<Func>;
  hasLoop: boolean;
  /** It returns a cell or a closure that it has just made. */
  givesBox: boolean;
}>;

/** What a call stands to save. */
export type Gain = "closure" | "cycle" | "box" | "recursion" | "constant" | "call";

/** The largest callee to inline for each gain. A def that a user wrote is not inlined just to save the call. */
const LARGEST: Readonly<Record<Gain, number>> = {
  closure: 400,
  cycle: 400,
  box: 120,
  recursion: 40,
  constant: 16,
  call: 8,
};

const STRENGTH: readonly Effect[] = ["pure", "reads", "fails", "writes"];

/** `fails` with `reads` must be both kept and ordered, as `writes` is. */
export function combineEffects(a: Effect, b: Effect): Effect {
  if (a === "pure" || b === "pure" || a === b) return STRENGTH[Math.max(STRENGTH.indexOf(a), STRENGTH.indexOf(b))];
  return "writes";
}

export class Summaries {
  private readonly known = new Map<Func, Summary>();

  get(func: Func): Summary | undefined {
    return this.known.get(func);
  }

  /** Describes the function as its body now stands. */
  update(func: Func, isUnfinished: boolean): Summary {
    const { body } = func;
    const cycles = new Set<Func>();
    let hasLoop = false;
    walk(body, (node) => {
      hasLoop ||= node.kind === "loop";
      if (node.kind !== "call") return;
      const callee = this.known.get(node.callee);
      if (callee === undefined || callee.isUnfinished) cycles.add(node.callee);
      else for (const head of callee.cycles) if (this.known.get(head)?.isUnfinished ?? true) cycles.add(head);
    });
    let effect: Effect = "pure";
    walkRunning(body, (node) => {
      // A cell that it fills is its own.
      if (node.kind === "fill" || (node.kind === "call" && node.callee === func)) return;
      effect = combineEffects(effect, this.effectOf(node));
    });
    let givesBox = false;
    mapResults(body, (result) => {
      givesBox ||= result.kind === "lambda" || (result.kind === "construct" && !isAtom(result));
      if (result.kind === "call" && this.canInline(result.callee, "box"))
        givesBox ||= !!this.known.get(result.callee)?.givesBox;
      return result;
    });
    const usage = usageOf(body, (callee, index) => this.opens(callee, index));
    const summary = { usage, size: sizeOf(body), effect, isUnfinished, cycles, hasLoop, givesBox };
    this.known.set(func, summary);
    return summary;
  }

  /** The effect of a node itself, apart from its parts. */
  effectOf(node: Expression): Effect {
    switch (node.kind) {
      case "operation":
        return node.primitive.effect;
      case "call":
        return this.known.get(node.callee)?.effect ?? "writes";
      case "apply":
      case "fill":
        return "writes";
      case "unreachable":
        return "fails";
      default:
        return "pure";
    }
  }

  /** Whether the callee looks inside this argument, in code that may yet be joined with the caller's. */
  opens(callee: Func, index: number): boolean {
    const summary = this.known.get(callee);
    if (summary === undefined || !(summary.isUnfinished || this.canInline(callee, "closure"))) return false;
    return summary.usage.opened.has(callee.parameters[index]);
  }

  canInline(callee: Func, gain: Gain): boolean {
    const summary = this.known.get(callee);
    if (summary === undefined || summary.isUnfinished || summary.cycles.has(callee)) return false;
    if (summary.hasLoop && (gain === "call" || gain === "constant")) return false;
    const isUsers = !callee.declaration.inBase && !callee.isDerived;
    return summary.size <= (gain === "call" && isUsers ? 0 : LARGEST[gain]);
  }
}
