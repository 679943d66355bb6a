// Why a call does not reduce: the variable that it waits for, or the def that has no body to unfold.

import type { Term } from "../../core/terms.js";
import type { Evaluator } from "../../kernel/evaluator.js";
import { asConstruction } from "../../kernel/literals.js";
import type { Call, Value, Variable, Whnf } from "../../kernel/values.js";
import type { View } from "../view.js";
import type { Scene } from "./scene.js";

export type Block = Readonly<{
  reason: string;
  /** What it waits for: a variable, or a call that never unfolds. */
  cause: Variable | Call;
}>;

export function whyStuck(view: View, value: Value): Block | undefined {
  const chain = view.attempt((evaluator) => blockers(evaluator, value)) ?? [];
  const [call] = chain;
  const cause = chain.at(-1);
  if (call?.kind !== "call") return undefined;
  if (cause?.kind === "variable") {
    const matcher = chain.findLast((link) => link.kind === "call") ?? call;
    const waiting = `${view.name(matcher.definition.name)} must match on it to go on`;
    return { cause, reason: `${view.mention(call)} is stuck on the variable ${view.mention(cause)}: ${waiting}` };
  }
  if (cause?.kind !== "call") return undefined;
  const why = whyOpaque(cause, view.evaluator.now);
  return { cause, reason: `${view.mention(call)} is stuck: ${view.name(cause.definition.name)} ${why}` };
}

/** For a type that is stuck only because a def stands below the declaration that needs it. */
export function adviseOrder(scene: Scene, type: Value): string | undefined {
  const cause = whyStuck(scene, type)?.cause;
  if (cause?.kind !== "call") return undefined;
  const { name, body, settledAt, arity } = cause.definition;
  const user = scene.setting.declaration.name;
  const isLater = body?.foreign.length === 0 && settledAt >= scene.evaluator.now && name !== user;
  if (!isLater || cause.args.length < arity) return undefined;
  return `move the def of ${scene.name(name)} above ${scene.name(user)}, so that the type is known here`;
}

function whyOpaque({ definition: { declaration, body, settledAt, arity }, args }: Call, now: number): string {
  if (args.length < arity) return "unfolds only when it has all its arguments";
  if (body === undefined) {
    return declaration?.inBase ? "is a primitive, which proofs cannot compute" : "is a law that nothing fills";
  }
  if (body.foreign.length > 0) return "is foreign, so proofs cannot compute it";
  return settledAt < now ? "has an error, so it does not unfold" : "unfolds only below the end of its definition";
}

/** `value` in weak head normal form, then what that waits for, and so on. */
function blockers(evaluator: Evaluator, value: Value): Whnf[] {
  const chain: Whnf[] = [];
  let next: Whnf | undefined = evaluator.whnf(value);
  while (next !== undefined) {
    chain.push(next);
    if (next.kind === "application") next = evaluator.whnf(next.head.kind === "matcher" ? next.args[0] : next.head);
    else next = next.kind === "call" ? scrutineeOf(evaluator, next) : undefined;
  }
  return chain;
}

/** Walks the def's case tree as `red.stuck` does, up to the first value that is not a constructor. */
function scrutineeOf(evaluator: Evaluator, { definition, args }: Call): Whnf | undefined {
  if (args.length < definition.arity) return undefined;
  const pending = args.toReversed();
  let tree: Term | undefined = evaluator.availableTree(definition);
  while (tree !== undefined && pending.length > 0) {
    if (tree.kind === "lambda") {
      pending.pop();
      tree = tree.body;
      continue;
    }
    if (tree.kind !== "matcher" && tree.kind !== "emptyMatcher") return undefined;
    const scrutinee = evaluator.whnf(pending[pending.length - 1]);
    const built = asConstruction(scrutinee);
    if (built === undefined || tree.kind === "emptyMatcher") return scrutinee;
    if (built.name === tree.name) pending.splice(-1, 1, ...built.fields.toReversed());
    tree = built.name === tree.name ? tree.arm : tree.otherwise;
  }
  return undefined;
}
