// The code actions at a place. Each writes ordinary Bend, and is offered only once the kernel has checked its result.

import { basename, dirname, join } from "pathe";
import { declarationAt } from "../../program/checking.js";
import { diagnose } from "../../report/describe.js";
import { isWritten } from "../../report/typing/scene.js";
import { quoted } from "../../report/wording.js";
import { type Span, spanText } from "../../source/source.js";
import { point, type Recording, recordAt } from "../derivations.js";
import { draftAt } from "../drafts.js";
import { applyEdits, difference, indentAt, lineAt, touches } from "../edits.js";
import { gapsAt } from "../goals.js";
import type { CheckedFile, Project } from "../project.js";
import { fillArguments } from "./arguments.js";
import { splitVariable } from "./cases.js";
import { addImport } from "./imports.js";
import { lawsAt, startFill } from "./laws.js";
import { writeMotive } from "./motive.js";
import { type Proposal, tryOut } from "./proposal.js";

const MOST_HINTS = 8;
const MOST_HOLES = 4;

export function actionsAt(project: Project, file: CheckedFile, range: Span): Proposal[] {
  if (file.module.inBase) return [];
  const { source } = range;
  const lines = source.span(lineAt(source, range.start).start, lineAt(source, range.end).end);
  const accepted = (proposals: readonly Proposal[], where = file): Proposal[] =>
    proposals.filter((proposal) => tryOut(project, where, proposal) !== undefined);
  const inBody = placesIn(range, lines).flatMap((offset) => {
    const recording = recordAt(file, point(offset));
    if (recording === undefined) return [];
    return [
      ...fillArguments(file, recording, offset),
      ...writeMotive(recording, offset),
      ...closeGoal(recording, offset),
      ...splitVariable(file, recording, offset),
    ];
  });
  return distinct([
    ...accepted(distinct([...inBody.filter(isFix), ...hints(file, lines), ...inBody])),
    ...unfinishedRewrite(project, file, lines),
    ...cleanest(project, file, addImport(project, file, lines)),
    ...lawsAt(project, file, range).flatMap((law) =>
      [...proofFileOf(project, file, law.span), file].flatMap((where) => {
        const seen = where.program.openLaws.find(
          ({ span }) => span.source.path === law.span.source.path && span.start === law.span.start,
        );
        return seen ? accepted(startFill(where, seen), where) : [];
      }),
    ),
  ]);
}

function isFix({ kind }: Proposal): boolean {
  return kind === "fix";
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
    const { code, hint = "", fix } = answers;
    const title = code === "missing-cases" ? "Add the missing cases" : hint.charAt(0).toUpperCase() + hint.slice(1);
    return fix
      ? {
          title: title.split("\n")[0].replace(/^Did you mean (.*)\?$/, "Change to $1"),
          kind: "fix",
          edits: fix,
          answers,
        }
      : [];
  });
  return proposals.slice(0, MOST_HINTS);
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
  const recording = isOnLine ? recordAt(draft.file, point(draft.offset)) : undefined;
  return (recording ? writeMotive(recording, draft.offset) : [])
    .filter((proposal) => tryOut(project, draft.file, proposal) !== undefined)
    .map(({ title, kind, edits }) => {
      const [text] = applyEdits(edits).values();
      return { title, kind, edits: [difference(line.source, text)] };
    });
}

/** Of several answers to one question, those that leave the fewest errors. */
function cleanest(project: Project, file: CheckedFile, proposals: readonly Proposal[]): Proposal[] {
  const errors = proposals.map((proposal) => tryOut(project, file, proposal) ?? Number.POSITIVE_INFINITY);
  return proposals.filter((_, at) => Number.isFinite(errors[at]) && errors[at] === Math.min(...errors));
}

/** The laws of a `LAWS.bend` are filled in the `PROOF.bend` beside it. */
function proofFileOf(project: Project, { module }: CheckedFile, law: Span): CheckedFile[] {
  const path = join(dirname(module.path), "PROOF.bend");
  const isApart = law.source.path === module.path && basename(module.path) === "LAWS.bend" && project.source(path);
  return (isApart ? [project.file(path) ?? []] : []).flat();
}

function distinct(proposals: readonly Proposal[]): Proposal[] {
  const seen = new Set<string>();
  return proposals.filter(({ edits }) => {
    const key = JSON.stringify(edits.map(({ span, text }) => [span.source.path, span.start, span.end, text]));
    return !seen.has(key) && seen.add(key);
  });
}
