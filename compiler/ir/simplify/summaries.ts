// What callers know of each function.

import { type Expression, type Func, isAtom } from "../expressions.js";
import type { Effect } from "../primitives.js";
import { resultsOf, sizeOf, walk, walkRunning } from "../traverse.js";
import type { Variant } from "../types.js";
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
  /** What a caller that opens the result could know: a cell or closure just made, or else a bare constructor. */
  gives: "box" | "tag" | undefined;
  /** The index of the parameter that it always returns, such as an array that it writes to. Otherwise -1. */
  echo: number;
  /** If it starts with a match on a parameter: that parameter's index, and the size of each arm. */
  dispatch: Readonly<{ index: number; sizes: ReadonlyMap<Variant, number> }> | undefined;
}>;

/** Any two different effects are as strong as `writes`: both kept and ordered. */
function combineEffects(a: Effect, b: Effect): Effect {
  return a === "pure" ? b : b === "pure" || a === b ? a : "writes";
}

export class Summaries {
  private readonly known = new Map<Func, Summary>();

  get(func: Func): Summary | undefined {
    return this.known.get(func);
  }

  /** Describes the function as its body now stands. */
  update(func: Func, isUnfinished: boolean): Summary {
    const { body } = func;
    const parameters: readonly Expression[] = func.parameters;
    const cycles = new Set<Func>();
    let hasLoop = false;
    walk(body, (node) => {
      hasLoop ||= node.kind === "loop";
      if (node.kind !== "call") return;
      const callee = this.known.get(node.callee);
      if (callee === undefined || callee.isUnfinished || node.callee === func) cycles.add(node.callee);
      else
        for (const head of callee.cycles)
          if (head === func || (this.known.get(head)?.isUnfinished ?? true)) cycles.add(head);
    });
    let effect: Effect = "pure";
    walkRunning(body, (node) => {
      // A cell that it fills is its own.
      const isOwnCell = node.kind === "fill" || (node.kind === "operation" && node.primitive.form.kind === "field");
      if (isOwnCell || (node.kind === "call" && node.callee === func)) return;
      effect = combineEffects(effect, this.effectOf(node));
    });
    const results = resultsOf(body);
    const given = results.map((result) => this.gives(result));
    const index = body.kind === "match" ? parameters.indexOf(body.scrutinee) : -1;
    const sizes = new Map(body.kind === "match" ? body.arms.map((arm) => [arm.variant, sizeOf(arm.body)]) : []);
    const summary: Summary = {
      usage: usageOf(body, (callee, at) => this.opens(callee, at)),
      size: sizeOf(body),
      effect,
      isUnfinished,
      cycles,
      hasLoop,
      gives: given.includes("box") ? "box" : given.find((one) => one !== undefined),
      echo: !isUnfinished && results.every((result) => result === results[0]) ? parameters.indexOf(results[0]) : -1,
      dispatch: index < 0 ? undefined : { index, sizes },
    };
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
    if (summary === undefined || (!summary.isUnfinished && summary.cycles.has(callee))) return false;
    return summary.usage.opened.has(callee.parameters[index]);
  }

  private gives(result: Expression): Summary["gives"] {
    if (result.kind === "construct") return isAtom(result) ? "tag" : "box";
    const callee = result.kind === "call" ? this.known.get(result.callee) : undefined;
    if (callee !== undefined) return callee.hasLoop || callee.cycles.size > 0 ? undefined : callee.gives;
    return result.kind === "lambda" ? "box" : undefined;
  }
}
