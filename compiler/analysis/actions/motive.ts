// Writing a rewrite's motive: the goal, with `_` wherever it has the right side of the equation (`check.rewrite`).

import type { Term } from "../../core/terms.js";
import type { Value } from "../../kernel/values.js";
import { symmetric } from "../../report/typing/proofs.js";
import { isWritable } from "../../report/typing/scene.js";
import type { View } from "../../report/view.js";
import type { Edit } from "../../source/diagnostic.js";
import { surround } from "../../source/edits.js";
import type { Recording } from "../derivations.js";
import { holds } from "../edits.js";
import { abstract, MOST_UNFOLDINGS } from "./abstraction.js";
import type { Proposal } from "./proposal.js";

/** The name of the hole that stands for `_` until the motive is printed. */
const POSITION = "\0";

/** For the rewrite at `offset`, unless its motive is accepted. For the left side, the equation is turned round. */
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
  const proposals = (title: string, target: Value, other: Value, more: readonly Edit[]): Proposal[] =>
    motivesFor(view, goal, target, other).map((text, index) => {
      const edits = [...more, { span, text }];
      return { title: index === 0 ? title : `${title}, unfolded`, kind: "fix", edits, focus };
    });
  const { left, right } = equation;
  const turned = surround(term.evidence.span, ...symmetric(view, equation));
  return [
    ...proposals("Write the motive from the goal", right, left, []),
    ...proposals("Turn the equation round, and write the motive from the goal", left, right, turned),
  ];
}

/** The goal as it is written, and then with the calls and lets unfolded that hide an occurrence. */
function motivesFor(view: View, goal: Value, target: Value, other: Value): string[] {
  const written = view.folded(goal);
  if (written === undefined) return [];
  const replace = ({ span }: Term): Term => ({ kind: "hole", name: POSITION, span });
  // Where the goal already has `Nat.add(p, 0n)`, turning its `p` into `Nat.add(p, 0n)` would only lead away.
  const spared = new Set<Term>();
  const spare = (term: Term): Term => {
    spared.add(term);
    return term;
  };
  const side = view.folded(other);
  const isInOther = side !== undefined && abstract(view, side, { target, unfoldings: 0, replace }) !== undefined;
  const whole =
    (isInOther && abstract(view, written, { target: other, unfoldings: MOST_UNFOLDINGS, replace: spare })) || written;
  const motives = [0, MOST_UNFOLDINGS].map((unfoldings) =>
    abstract(view, whole, { target, unfoldings, replace, spared }),
  );
  const texts = motives.flatMap((motive) => (motive ? [view.print(motive).replaceAll(`?${POSITION}`, "_")] : []));
  return [...new Set(texts)].filter(isWritable);
}
