// Turns a function's calls of itself into a loop: those in tail position, and also those whose result is only put in
// a constructor or combined by an associative operation, if that leaves no recursion. The body is flat.

import { Builder } from "../builder.js";
import { equalTypes } from "../equality.js";
import {
  type Call,
  type Expression,
  type Func,
  isControl,
  type Label,
  newVariable,
  type Variable,
} from "../expressions.js";
import type { Summaries } from "../simplify/summaries.js";
import { joinLets, mapTails, splitLets, walkRunning } from "../traverse.js";
import { type Accumulator, accumulatorFor, NO_ACCUMULATOR } from "./accumulators.js";

/** Gives whether it changed the function. */
export function loopSelfCalls(func: Func, summaries: Summaries): boolean {
  const count = countSelfCalls(func, func.body);
  if (count === 0) return false;
  const accumulator = accumulatorFor(func);
  const whole = accumulator && new Looping(func, accumulator, summaries).rewrite();
  const loop =
    whole && countSelfCalls(func, whole.body) === 0 ? whole : new Looping(func, NO_ACCUMULATOR, summaries).rewrite();
  if (countSelfCalls(func, loop.body) === count) return false;
  Object.assign(func, loop);
  return true;
}

function countSelfCalls(func: Func, body: Expression): number {
  let count = 0;
  walkRunning(body, (node) => {
    if (node.kind === "call" && node.callee === func) count++;
  });
  return count;
}

class Looping {
  private readonly label: Label;

  constructor(
    private readonly func: Func,
    private readonly accumulator: Accumulator,
    private readonly summaries: Summaries,
  ) {
    this.label = { name: "again", parameters: [...func.parameters, ...accumulator.parameters] };
  }

  rewrite(): Pick<Func, "parameters" | "body"> {
    const { func, label } = this;
    const { span } = func;
    const parameters = func.parameters.map(({ name, type }) => newVariable(name, type));
    const body = this.accumulator.start((initial) => ({
      kind: "loop",
      span,
      label,
      args: [...parameters, ...initial],
      body: this.visit(func.body),
    }));
    return { parameters, body };
  }

  /** A call at other types is no repetition: the loop's types would be wrong for it. */
  private isRepetition(expression: Expression): expression is Call {
    if (expression.kind !== "call" || expression.callee !== this.func) return false;
    return equalTypes(expression.typeArguments, this.func.typeParameters);
  }

  private repeat({ span, args }: Call, carried: readonly Expression[]): Expression {
    return new Builder(span).jump(this.label, [...args, ...carried]);
  }

  private visit(expression: Expression): Expression {
    const [lets, last] = splitLets(expression);
    const index = lets.findLastIndex(({ value }) => this.isRepetition(value));
    if (index >= 0 && this.accumulator !== NO_ACCUMULATOR) {
      const { variable, value, body } = lets[index];
      const moved = this.postpone(value as Call, variable, body);
      if (moved !== undefined) return joinLets(lets.slice(0, index), moved);
    }
    if (isControl(last))
      return joinLets(
        lets,
        mapTails(last, (tail) => this.visit(tail)),
      );
    return joinLets(
      lets,
      this.isRepetition(last) ? this.repeat(last, this.accumulator.parameters) : this.accumulator.finish(last),
    );
  }

  /** Moves `result = call` to the ends of `rest`, if each of them only adds to the result. */
  private postpone(call: Call, result: Variable, rest: Expression): Expression | undefined {
    const touchesArrays = (node: Expression): boolean => ["reads", "writes"].includes(this.summaries.effectOf(node));
    const inner = new Set<Label>();
    let isStuck = false;
    walkRunning(rest, (node) => {
      if (node.kind === "join" || node.kind === "loop") inner.add(node.label);
      isStuck ||= (node.kind === "jump" && !inner.has(node.label)) || (touchesArrays(node) && touchesArrays(call));
    });
    if (isStuck) return undefined;
    return this.accumulator.absorb(result, rest, (carried) => this.repeat(call, carried));
  }
}
