// The wording of named holes: the goal, the variables in scope, and what may fill them.

import { SIGNS } from "../../core/print.js";
import type { KernelProblem } from "../../kernel/problems.js";
import type { Value } from "../../kernel/values.js";
import { replace } from "../../source/edits.js";
import type { View } from "../view.js";
import { quoted } from "../wording.js";
import { pathToDifference, type Row, table } from "./contrast.js";
import { evidentType } from "./guesses.js";
import { resultOfAction } from "./mismatch.js";
import { adviseHypothesis, MOST_LOCALS } from "./proofs.js";
import type { Advice, ProblemOf, Scene, Wording } from "./scene.js";

export function hole(scene: Scene, { name, goal }: ProblemOf<"hole">): Wording {
  return {
    code: "hole",
    message: [`the hole \`?${name}\` needs a term of type ${scene.mention(goal)}`, ...goalLines(scene, goal)].join(
      "\n",
    ),
    ...(adviseReflexivity(scene, goal) ?? adviseHypothesis(scene, goal)),
  };
}

/** A goal, what it reduces to, and the variables in scope with their quantities. */
export function goalLines(view: View, goal: Value): string[] {
  const rows: Row[] = [["goal", view.show(goal)]];
  // What an action reduces to would help nobody.
  const head = resultOfAction(view, goal) ? undefined : view.whnf(goal);
  const reduced = head?.kind === "equation" ? view.print(view.reduced(goal)) : head && view.show(head);
  if (reduced !== undefined && reduced !== rows[0][1] && reduced !== "…") rows.push(["reduced", reduced]);
  const context = view.locals.length > MOST_LOCALS ? ["…"] : [];
  for (const { type, value, quantity, level, isTemplate } of view.locals.slice(-MOST_LOCALS)) {
    const bound = value.kind === "annotated" ? ` = ${view.show(value.value)}` : "";
    const sign = isTemplate ? "~" : SIGNS[quantity];
    context.push(`${sign}${view.names[level]}: ${view.show(type)}${bound}`);
  }
  return table([...rows, ...context.map((entry, at): Row => [at === 0 ? "context" : "", entry])]);
}

function adviseReflexivity(scene: Scene, goal: Value): Advice | undefined {
  const equation = scene.whnf(goal);
  if (equation?.kind !== "equation" || !scene.equal(equation.left, equation.right)) return undefined;
  return { hint: "both sides reduce to the same term, so `{==}` proves it", fix: replace(scene.span, "{==}") };
}

/** The hole at which two things that should agree first differ, and what stands opposite it. */
export function blamedHole(scene: Scene, problem: KernelProblem): { name: string; solution?: string } | undefined {
  if (problem.code === "no-descent") {
    const argument = problem.at === undefined ? undefined : scene.expose(problem.args[problem.at]);
    return argument?.kind === "hole" ? { name: argument.name } : undefined;
  }
  const [a, b] = disagreeing(scene, problem) ?? [];
  if (a === undefined) return undefined;
  for (const read of [(value: Value) => scene.folded(value), (value: Value) => scene.reduced(value)]) {
    const last = pathToDifference(scene, read(a), read(b ?? a)).at(-1);
    const at = last?.terms.findIndex((term) => term.kind === "hole") ?? -1;
    const term = last?.terms[at];
    if (last && term?.kind === "hole")
      return { name: term.name, solution: b && quoted(last.view.print(last.terms[1 - at])) };
  }
  // A hole may also only keep a call from reducing.
  const name = [a, b ?? a].map((value) => /\?([\w.]+)/.exec(scene.show(value))?.[1]).find((found) => found);
  return name === undefined ? undefined : { name };
}

function disagreeing(scene: Scene, problem: KernelProblem): [Value, Value | undefined] | undefined {
  if (problem.code === "type-mismatch") return [problem.expected, problem.found];
  if (problem.code === "rewrite-mismatch") return [problem.goal, problem.found];
  if (problem.code === "not-equal") return [problem.equation.left, problem.equation.right];
  return problem.code === "wrong-form" ? [problem.expected, evidentType(scene, problem.term)] : undefined;
}
