// V8 puts a number above 2^31 in a box when it returns it from a call that it has not inlined, and it never inlines a
// recursive one for long. So a recursive function gives a `U32` as the signed number with the same bits.

import { Builder } from "../builder.js";
import type { Expression, Func } from "../expressions.js";
import { primitives } from "../primitives.js";
import { mapResults, rewrite } from "../traverse.js";

/** None of `recursive` is a root, and `all` includes every caller. */
export function signResults(recursive: readonly Func[], all: readonly Func[]): void {
  const signing = new Set(recursive.filter(({ result }) => result.kind === "u32"));
  if (signing.size === 0) return;
  for (const func of all) {
    func.body = rewrite(func.body, (node) =>
      node.kind === "call" && signing.has(node.callee) ? new Builder(node.span).op("unsigned", node) : node,
    );
    if (signing.has(func)) func.body = mapResults(func.body, (result) => signed(new Builder(func.span), result));
  }
}

function signed(build: Builder, value: Expression): Expression {
  if (value.kind === "operation" && value.primitive === primitives.unsigned) return value.args[0];
  return value.kind === "literal" && Number(value.value) < 2 ** 31 ? value : build.op("signed", value);
}
