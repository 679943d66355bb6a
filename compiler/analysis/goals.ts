// What is to be proved at a place, and from what.

import type { Derivation } from "../kernel/derivation.js";
import { goalLines } from "../report/typing/holes.js";
import { point, type Recording, recordAt } from "./derivations.js";
import { draftAt } from "./drafts.js";
import { holds, lineAt } from "./edits.js";
import type { CheckedFile, Project } from "./project.js";

const MOST_GOALS = 8;

/** At a hole or a `{==}`, its goals. Elsewhere in a body, those of the statement there. */
export function goalsAt(project: Project, typed: CheckedFile, cursor: number): string[] {
  const { file, offset } = draftAt(project, typed, cursor);
  const recording = recordAt(file, point(offset));
  if (recording === undefined) return [];
  const gaps = gapsAt(recording, offset);
  return describeGoals(recording, gaps.length > 0 ? gaps : statementAt(recording, offset));
}

/** The checks of the statement that `offset` is in or after on its line, or else of the next one. */
function statementAt(recording: Recording, offset: number): Derivation[] {
  const line = lineAt(recording.declaration.span.source, offset);
  const startOf = ({ term }: Derivation): number => term.span.start;
  // A rewrite's span runs on over its body.
  const endOf = ({ term }: Derivation): number => (term.kind === "rewrite" ? term.motive : term).span.end;
  const statements = recording.statements().sort((a, b) => startOf(a) - startOf(b));
  const earlier = statements.findLast((step) => startOf(step) <= offset);
  const next = statements.find((step) => startOf(step) > offset);
  const chosen = earlier !== undefined && endOf(earlier) >= line.start ? earlier : (next ?? earlier);
  return chosen ? statements.filter((step) => startOf(step) === startOf(chosen)) : [];
}

/** The checks of the hole or `{==}` at `offset`. A case that several paths of a match reach has one for each. */
export function gapsAt(recording: Recording, offset: number): Derivation[] {
  return recording.steps.filter(
    ({ term, goal }) => goal && (term.kind === "hole" || term.kind === "refl") && holds(term.span, offset),
  );
}

export function describeGoals(recording: Recording, steps: readonly Derivation[]): string[] {
  const goals = steps.slice(0, MOST_GOALS).flatMap(({ goal, context }) => {
    const lines = goal === undefined ? [] : [goalLines(recording.view(context), goal)];
    return lines.map((rows) => rows.map((row) => row.replace(/^ {2}/, "")).join("\n"));
  });
  return [...new Set(goals)];
}
