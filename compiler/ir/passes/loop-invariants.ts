// Opens a record once before a loop, where the loop would open it in every round.
// The simplifier then finds the fields known, and removes the match inside.

import { Builder } from "../builder.js";
import type { Expression, Func, Variable } from "../expressions.js";
import { contains, freeVariables, rewrite, walkRunning } from "../traverse.js";
import type { Variant } from "../types.js";

/** Gives whether it changed the function. */
export function openRecordsBeforeLoops(func: Func): boolean {
  if (!contains(func.body, ({ kind }) => kind === "loop")) return false;
  let hasChanged = false;
  func.body = rewrite(func.body, (node) => {
    if (node.kind !== "loop") return node;
    const outer = new Set(freeVariables(node));
    const records = new Map<Variable, Variant>();
    walkRunning(node.body, (inner) => {
      if (inner.kind !== "match" || !outer.has(inner.scrutinee)) return;
      const { type } = inner.scrutinee;
      const isRecord = type.kind === "data" && type.union.variants.length === 1;
      if (isRecord && contains(inner, (one) => one.kind === "jump" && one.label === node.label))
        records.set(inner.scrutinee, type.union.variants[0]);
    });
    hasChanged ||= records.size > 0;
    const build = new Builder(node.span);
    return [...records].reduce<Expression>((body, [record, variant]) => build.open(record, variant, () => body), node);
  });
  return hasChanged;
}
