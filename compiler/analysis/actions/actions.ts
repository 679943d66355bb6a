// The code actions at a place. Each writes ordinary Bend, and is offered only once the kernel has checked its result.

import { declarationAt } from "../../program/checking.js";
import { diagnose } from "../../report/describe.js";
import { isWritten } from "../../report/typing/scene.js";
import { quoted } from "../../report/wording.js";
import type { Diagnostic } from "../../source/diagnostic.js";
import { newlineOf } from "../../source/edits.js";
import { distinctBy } from "../../source/lists.js";
import { type Span, spanText } from "../../source/source.js";
import { point, type Recording, recordAt } from "../derivations.js";
import { draftAt } from "../drafts.js";
import { applyEdits, difference, indentAt, lineAt, touches } from "../edits.js";
import { gapsAt } from "../goals.js";
import type { CheckedFile, Project } from "../project.js";
import { fillArguments } from "./arguments.js";
import { splitVariable } from "./cases.js";
import { addImport } from "./imports.js";
import { startFills } from "./laws.js";
import { writeMotive } from "./motive.js";
import { accepted, cleanest, type Proposal } from "./proposal.js";

const MOST_HINTS = 8;
const MOST_HOLES = 4;

export function actionsAt(project: Project, file: CheckedFile, range: Span): Proposal[] {
  if (file.module.inBase) return [];
  const { source } = range;
  const lines = source.span(lineAt(source, range.start).start, lineAt(source, range.end).end);
  const inBody = placesIn(range, lines).flatMap((offset) => proposalsInBody(file, offset));
  const isFix = ({ kind }: Proposal): boolean => kind === "fix";
  return [
    ...accepted(project, file, distinct([...inBody.filter(isFix), ...hints(file, lines), ...inBody])),
    ...unfinishedRewrite(project, file, lines),
    ...cleanest(project, file, addImport(project, file, lines)),
    ...startFills(project, file, range),
  ];
}

function proposalsInBody(file: CheckedFile, offset: number): Proposal[] {
  const recording = recordAt(file, point(offset));
  if (recording === undefined) return [];
  return [
    ...fillArguments(file, recording, offset),
    ...writeMotive(recording, offset),
    ...closeGoal(recording, offset),
    ...splitVariable(file, recording, offset),
  ];
}

/** The cursor, unless it is in the indentation, and the first few holes on its lines. */
function placesIn(range: Span, lines: Span): number[] {
  const first = lines.start + indentAt(lines.source, lines.start).length;
  const holes = [...spanText(lines).matchAll(/\?\w/g)].slice(0, MOST_HOLES).map(({ index }) => lines.start + index);
  return [...new Set([Math.max(range.start, first), ...holes])];
}

function hints({ program }: CheckedFile, lines: Span): Proposal[] {
  const here = diagnose(program).filter(({ span }) => span.source.path === lines.source.path && touches(span, lines));
  const proposals = here.flatMap((answers): Proposal | [] => {
    return answers.fix ? { title: titleOf(answers), kind: "fix", edits: answers.fix, answers } : [];
  });
  return proposals.slice(0, MOST_HINTS);
}

function titleOf({ code, hint = "" }: Diagnostic): string {
  if (code === "missing-cases") return "Add the missing cases";
  const line = hint.split("\n")[0].replace(/^did you mean (.*)\?$/, "change to $1");
  return line.charAt(0).toUpperCase() + line.slice(1);
}

/** A hole whose goal is an equation that holds by computing, or that a variable proves. */
function closeGoal(recording: Recording, offset: number): Proposal[] {
  const [step] = gapsAt(recording, offset);
  if (step?.term.kind !== "hole" || step.goal === undefined) return [];
  const { term, goal } = step;
  const view = recording.view(step.context);
  const equation = view.whnf(goal);
  if (equation?.kind !== "equation") return [];
  const hypothesis = view.locals.findLast(({ binder, type }) => isWritten(binder) && view.fits(type, goal));
  const text = view.equal(equation.left, equation.right) ? "{==}" : hypothesis?.binder.name;
  if (text === undefined) return [];
  return [
    { title: `Prove it with ${quoted(text)}`, kind: "fix", edits: [{ span: term.span, text }], focus: term.span },
  ];
}

/** A line that has a rewrite's evidence, but no motive yet. */
function unfinishedRewrite(project: Project, file: CheckedFile, line: Span): Proposal[] {
  const start = spanText(line).search(/(?<!\S)%\S/);
  const declaration = declarationAt(file.module.declarations, line.start + start);
  if (start < 0 || (declaration && "body" in declaration && declaration.body.tree)) return [];
  const draft = draftAt(project, file, line.start + start);
  const isOnLine = draft.repair !== undefined && touches(draft.repair.span, line);
  const evidence = draft.offset + "%".length;
  const recording = isOnLine ? recordAt(draft.file, point(evidence)) : undefined;
  if (recording === undefined) return [];
  const proposals = [...fillArguments(draft.file, recording, evidence), ...writeMotive(recording, evidence)];
  const nextLine = `${newlineOf(line.source)}${" ".repeat(start)}?TODO`;
  return accepted(project, draft.file, distinct(proposals)).map(({ title, kind, edits }) => {
    const [whole] = applyEdits(edits).values();
    const { span, text } = difference(line.source, whole);
    return { title, kind, edits: [{ span, text: text.replace(/; \?TODO$/, nextLine) }] };
  });
}

function distinct(proposals: readonly Proposal[]): Proposal[] {
  return distinctBy(proposals, ({ edits }) =>
    JSON.stringify(edits.map(({ span, text }) => [span.source.path, span.start, span.end, text])),
  );
}
