// An edit that an action proposes, and the kernel's say on it.

import { diagnose } from "../../report/describe.js";
import type { Diagnostic, Edit } from "../../source/diagnostic.js";
import { type Span, spanText } from "../../source/source.js";
import { recordAt } from "../derivations.js";
import { moved, type Range, touches } from "../edits.js";
import type { CheckedFile, Project } from "../project.js";

export type Proposal = Readonly<{
  title: string;
  kind: "fix" | "rewrite";
  edits: readonly Edit[];
  /** The diagnostic that must go away. */
  answers?: Diagnostic;
  /** Text that the kernel must then accept, even if an error before it ends the ordinary check. */
  focus?: Span;
  /** What to offer if this is refused. */
  otherwise?: Proposal;
}>;

export function accepted(project: Project, file: CheckedFile, proposals: readonly Proposal[]): Proposal[] {
  return proposals.flatMap((proposal) => {
    if (tryOut(project, file, proposal) !== undefined) return proposal;
    return proposal.otherwise ? accepted(project, file, [proposal.otherwise]) : [];
  });
}

/** Of several answers to one question, the accepted ones that leave the fewest errors. */
export function cleanest(project: Project, file: CheckedFile, proposals: readonly Proposal[]): Proposal[] {
  const errors = proposals.map((proposal) => tryOut(project, file, proposal) ?? Number.POSITIVE_INFINITY);
  return proposals.filter((_, at) => Number.isFinite(errors[at]) && errors[at] === Math.min(...errors));
}

/**
 * Checks `file` with a proposal made, and gives the number of errors that it brings to light, or nothing if it is
 * refused. Mending one error lets the check go on to the next, so new errors are allowed if they lie elsewhere
 * in the file.
 */
function tryOut(project: Project, file: CheckedFile, { edits, answers, focus }: Proposal): number | undefined {
  const after = project.trial(file.module.path, edits);
  const isSame = (old: Diagnostic, { code, span }: Diagnostic): boolean =>
    old.code === code && old.span.source.path === span.source.path && touches(moved(old.span, edits), span);
  const [known, found] = [diagnose(file.program), diagnose(after.program)];
  if (answers && found.some((other) => isSame(answers, other) && other.message === answers.message)) return undefined;

  const isFault = ({ severity, code }: Diagnostic): boolean => severity === "error" && code !== "hole";
  const added = found.filter((other) => isFault(other) && !known.some((old) => isSame(old, other)));
  const hasMended = known.some((old) => old.severity === "error" && !found.some((other) => isSame(old, other)));
  const isAtEdit = ({ span }: Diagnostic): boolean =>
    edits.some((edit) => edit.span.source.path === span.source.path && touches(moved(edit.span, edits), span));
  const isInImport = ({ span }: Diagnostic): boolean => span.source.path !== file.module.path;
  if (added.some(isAtEdit) || added.some(isInImport) || (added.length > 0 && !hasMended)) return undefined;
  return focus === undefined || isAccepted(after, moved(focus, edits)) ? added.length : undefined;
}

function isAccepted(file: CheckedFile, range: Range): boolean {
  const recording = recordAt(file, range);
  const isReached = recording?.steps.some(
    ({ term, live }) => touches(term.span, range) && (live || term.span.start >= range.start),
  );
  // A rewrite's evidence can be right while its motive is still a hole.
  const rejection = recording?.rejection;
  const awaitsMotive = rejection?.code === "rewrite-mismatch" && spanText(rejection.span).startsWith("?");
  return isReached === true && (rejection === undefined || awaitsMotive);
}
