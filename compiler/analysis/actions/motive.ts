// Writing a rewrite's motive: the goal, with `_` wherever it has the right side of the equation (`check.rewrite`).

import type { Term } from "../../core/terms.js";
import { mapSubterms } from "../../core/traverse.js";
import type { Value } from "../../kernel/values.js";
import { symmetric } from "../../report/typing/proofs.js";
import { isWritable } from "../../report/typing/scene.js";
import type { View } from "../../report/view.js";
import type { Edit } from "../../source/diagnostic.js";
import { surround } from "../../source/edits.js";
import type { Recording } from "../derivations.js";
import { holds } from "../edits.js";
import type { Proposal } from "./proposal.js";

/** The name of the hole that stands for `_` until the motive is printed. */
const POSITION = "\0";
const MOST_UNFOLDINGS = 4;
const MOST_COMPARISONS = 2000;

/** For the rewrite at `offset`, unless its motive is accepted. If only the left side occurs, the equation is turned. */
export function writeMotive(recording: Recording, offset: number): Proposal[] {
  const step = recording.steps.findLast(
    ({ term }) => term.kind === "rewrite" && holds({ start: term.span.start, end: term.motive.span.end }, offset),
  );
  const evidence = step?.parts[0]?.inferred;
  if (step?.term.kind !== "rewrite" || step.goal === undefined || evidence === undefined) return [];
  const { term, goal, parts } = step;
  const view = recording.view(step.context);
  const equation = view.whnf(evidence);
  if (equation?.kind !== "equation" || parts.length > 2) return [];
  const { span } = term.motive;
  const focus = span.source.span(term.span.start, span.end);
  const proposals = (title: string, target: Value, more: readonly Edit[]): Proposal[] =>
    motivesFor(view, goal, target).map((text, index) => {
      const edits = [...more, { span, text }];
      return { title: index === 0 ? title : `${title}, unfolded`, kind: "fix", edits, focus };
    });
  const forwards = proposals("Write the motive from the goal", equation.right, []);
  if (forwards.length > 0) return forwards;
  const turned = surround(term.evidence.span, ...symmetric(view, equation));
  return proposals("Turn the equation round, and write the motive from the goal", equation.left, turned);
}

/** The goal as it is written, and then with the calls and lets unfolded that hide an occurrence. */
function motivesFor(view: View, goal: Value, target: Value): string[] {
  const whole = view.folded(goal);
  const motives = [0, MOST_UNFOLDINGS].map((unfoldings) => whole && abstract(view, whole, target, unfoldings));
  const texts = motives.flatMap((motive) => (motive ? [view.print(motive).replaceAll(`?${POSITION}`, "_")] : []));
  return [...new Set(texts)].filter(isWritable);
}

/** `whole` with a marker for each subterm that equals `target`, if it has any. */
function abstract(outer: View, whole: Term, target: Value, allowed: number): Term | undefined {
  let comparisons = 0;
  const mark = (view: View, term: Term, unfoldings: number): Term | undefined => {
    if (comparisons++ > MOST_COMPARISONS) return undefined;
    const value = view.evaluate(term);
    if (view.equal(value, target)) return { kind: "hole", name: POSITION, span: term.span };
    let isMarked = false;
    const rebuilt = mapSubterms(term, (subterm, passed) => {
      if (term.kind === "call" && subterm === term.callee) return subterm;
      const marked = mark(passed > 0 && "binder" in term ? view.under(term.binder) : view, subterm, unfoldings);
      isMarked ||= marked !== undefined;
      return marked ?? subterm;
    });
    if (isMarked) return rebuilt;
    if (unfoldings === 0 || (term.kind !== "call" && value.kind !== "annotated")) return undefined;
    const head = value.kind === "annotated" ? value.value : view.whnf(value);
    const unfolded = head && view.folded(head);
    return unfolded && view.print(unfolded) !== view.print(term) ? mark(view, unfolded, unfoldings - 1) : undefined;
  };
  return mark(outer, whole, allowed);
}
