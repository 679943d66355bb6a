// Moves deeply nested lambdas into functions of their own. Each step of a `do` block nests one deeper, and
// JavaScript's and TypeScript's parsers overflow at a few hundred.

import { Builder } from "../builder.js";
import { derive, type Expression, type Func, type Lambda } from "../expressions.js";
import { copyBody, forEachPart, freeVariables, rewrite } from "../traverse.js";

const DEEPEST_LAMBDA = 32;

export function outlineDeepLambdas(func: Func): void {
  const deep = new Set<Lambda["parameter"]>();
  const pending: [Expression, number][] = [[func.body, 0]];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [node, outer] = next;
    const depth = node.kind === "lambda" ? (outer + 1) % DEEPEST_LAMBDA : outer;
    if (node.kind === "lambda" && depth === 0) deep.add(node.parameter);
    forEachPart(node, (part) => pending.push([part, depth]));
  }
  if (deep.size === 0) return;
  func.body = rewrite(func.body, (node) =>
    node.kind === "lambda" && deep.has(node.parameter)
      ? { ...node, body: outline(func, "rest", node.body, { result: node.result }) }
      : node,
  );
}

/** A call of a new function that does what `body` does. No jump may leave `body`. */
export function outline(owner: Func, suffix: string, body: Expression, changes: Partial<Func>): Expression {
  const free = freeVariables(body);
  const span = body.kind === "variable" ? owner.span : body.span;
  return new Builder(span).call(derive(owner, suffix, { ...copyBody(free, body), ...changes }), free);
}
