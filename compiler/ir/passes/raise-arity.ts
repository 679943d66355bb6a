// Where a function's result is a closure that is called at once, calls a version that takes that argument too.
// The actions of a state or parser monad then need no closures: `walk(tree)(seed)` is `walk.applied(tree, seed)`.

import { Builder } from "../builder.js";
import { type Call, derive, type Expression, type Func, isControl, type Let, newVariable } from "../expressions.js";
import type { Summaries } from "../simplify/summaries.js";
import { contains, copyBody, countUses, joinLets, mapOperands, mapTails, resultsOf, splitLets } from "../traverse.js";
import { UNKNOWN } from "../types.js";

const LARGEST = 400;
const MOST_PARAMETERS = 24;

export class ArityRaiser {
  private readonly raised = new Map<Func, Func | undefined>();

  constructor(
    private readonly summaries: Summaries,
    private readonly optimise: (func: Func) => void,
  ) {}

  /** Gives whether it changed the function, whose body is flat. */
  raiseCalls(func: Func): boolean {
    let hasChanged = false;
    if (!contains(func.body, ({ kind }) => kind === "apply")) return false;
    const uses = countUses(func.body);
    const visit = (expression: Expression): Expression => {
      const [lets, last] = splitLets(expression);
      const kept: Let[] = [];
      const fuse = (node: Expression): Expression => {
        if (node.kind === "lambda") return mapOperands(node, visit);
        if (node.kind !== "apply" || node.callee.kind !== "variable" || uses.get(node.callee) !== 1) return node;
        // The call moves down to the application, so nothing with an effect may stand between them.
        const at = kept.findLastIndex(
          ({ variable, value }) => variable === node.callee || this.summaries.effectOf(value) !== "pure",
        );
        const call = kept[at]?.variable === node.callee ? kept[at].value : undefined;
        const callee = call?.kind === "call" ? this.versionOf(call.callee) : undefined;
        if (callee === undefined) return node;
        kept.splice(at, 1);
        hasChanged = true;
        return { ...(call as Call), callee, args: [...(call as Call).args, node.argument] };
      };
      for (const binding of lets) {
        const value = fuse(binding.value);
        kept.push({ ...binding, value });
      }
      const rest = isControl(last) ? mapTails(last, visit) : fuse(last);
      return joinLets(kept, rest);
    };
    func.body = visit(func.body);
    return hasChanged;
  }

  private versionOf(callee: Func): Func | undefined {
    if (this.raised.has(callee)) return this.raised.get(callee);
    const summary = this.summaries.get(callee);
    if (summary === undefined || summary.isUnfinished) return undefined;
    const lambda = resultsOf(callee.body).find((result) => result.kind === "lambda");
    this.raised.set(callee, undefined);
    if (lambda === undefined || summary.size > LARGEST || callee.parameters.length >= MOST_PARAMETERS) return undefined;
    const { parameter: type, result } =
      callee.result.kind === "function" ? callee.result : { parameter: UNKNOWN, result: UNKNOWN };
    const { parameters, body } = copyBody(callee.parameters, callee.body);
    const argument = newVariable(lambda.parameter.name, type);
    const applied = new Builder(callee.span).apply(body, argument, result);
    const version = derive(callee, "applied", { parameters: [...parameters, argument], result, body: applied });
    this.raised.set(callee, version);
    this.optimise(version);
    return version;
  }
}
