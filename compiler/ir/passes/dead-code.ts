// Removes the lets, join parameters and tests whose results nothing uses. The body is flat, and stays so.

import type { Expression, Label, Let, Variable } from "../expressions.js";
import type { Summaries } from "../simplify/summaries.js";
import { joinLets, mapOperands, mapTails, splitLets } from "../traverse.js";

export function removeDeadCode(body: Expression, summaries: Summaries): Expression {
  const used = new Set<Variable>();
  const narrowed = new Map<Label, Label>();

  /** Works from the end, so that a variable's uses are seen before its binding. */
  const visit = (expression: Expression): Expression => {
    const [lets, last] = splitLets(expression);
    let rest = visitLast(last);
    const kept: Let[] = [];
    for (const binding of lets.reverse()) {
      const effect = summaries.effectOf(binding.value);
      if (!used.has(binding.variable) && (effect === "pure" || effect === "reads")) continue;
      const value = visitLast(binding.value);
      if (rest === binding.variable && kept.length === 0) rest = value;
      else kept.push({ ...binding, value });
    }
    return joinLets(kept.reverse(), rest);
  };

  const visitLast = (node: Expression): Expression => {
    switch (node.kind) {
      case "variable":
        used.add(node);
        return node;
      case "join": {
        const handler = visit(node.handler);
        const label = { ...node.label, parameters: node.label.parameters.filter((parameter) => used.has(parameter)) };
        narrowed.set(node.label, label);
        const inner = visit(node.body);
        const isOnlyJump = inner.kind === "jump" && inner.label === label && inner.args.length === 0;
        return isOnlyJump ? handler : { ...node, label, body: inner, handler };
      }
      case "jump": {
        const label = narrowed.get(node.label);
        const args = label ? node.args.filter((_, index) => used.has(node.label.parameters[index])) : node.args;
        return { ...node, label: label ?? node.label, args: args.map(visit) };
      }
      default: {
        const pruned = mapTails(node, visit);
        return onlyOutcome(pruned, used) ?? mapOperands(pruned, visit);
      }
    }
  };

  return visit(body);
}

/** What a test gives whichever way it goes, if that is plain to see. */
function onlyOutcome(test: Expression, used: ReadonlySet<Variable>): Expression | undefined {
  let branches: Expression[];
  if (test.kind === "if") branches = [test.yes, test.no];
  else if (test.kind === "match" && !test.arms.some(({ fields }) => fields.some((field) => used.has(field)))) {
    branches = [...test.arms.map(({ body }) => body), ...(test.otherwise ? [test.otherwise] : [])];
  } else return undefined;
  const [first] = branches;
  return branches.every((other) => other === first || isSameExit(first, other)) ? first : undefined;
}

function isSameExit(a: Expression, b: Expression): boolean {
  if (a.kind === "literal" && b.kind === "literal") return a.value === null && b.value === null;
  return (
    a.kind === "jump" && b.kind === "jump" && a.label === b.label && a.args.every((arg, index) => arg === b.args[index])
  );
}
