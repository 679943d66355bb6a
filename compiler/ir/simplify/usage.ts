// How a body uses its variables: how often, and whether it looks inside them.

import type { Expression, Func, Label, Variable } from "../expressions.js";
import { walk } from "../traverse.js";

export type Usage = Readonly<{
  counts: ReadonlyMap<Variable, number>;
  /** The variables that are tested, matched or called, here or where they are passed. */
  opened: ReadonlySet<Variable>;
  jumpedTo: ReadonlySet<Label>;
}>;

export function usageOf(body: Expression, opensParameter: (callee: Func, index: number) => boolean): Usage {
  const counts = new Map<Variable, number>();
  const jumpedTo = new Set<Label>();
  const sources = new Map<Expression, Expression[]>();
  const opened = new Set<Expression>();
  const flows = (from: Expression, to: Variable): void => {
    if (from.kind === "variable" && !sources.get(to)?.push(from)) sources.set(to, [from]);
  };
  walk(body, (node) => {
    switch (node.kind) {
      case "variable":
        return void counts.set(node, (counts.get(node) ?? 0) + 1);
      case "match":
      case "switch":
        return void opened.add(node.scrutinee);
      case "if":
        return void opened.add(node.condition);
      case "apply":
        return void opened.add(node.callee);
      case "let":
        return flows(node.value, node.variable);
      case "call":
        for (const [index, arg] of node.args.entries()) if (opensParameter(node.callee, index)) opened.add(arg);
        return;
      case "jump":
      case "loop":
        if (node.kind === "jump") jumpedTo.add(node.label);
        for (const [index, arg] of node.args.entries()) flows(arg, node.label.parameters[index]);
    }
  });
  for (const variable of opened) for (const source of sources.get(variable) ?? []) opened.add(source);
  return { counts, opened: opened as Set<Variable>, jumpedTo };
}
