// What there is to say about the name or expression at a place: its type, its quantity and its comment.

import { SIGNS } from "../core/print.js";
import type { Quantity, Term } from "../core/terms.js";
import type { Derivation } from "../kernel/derivation.js";
import type { Local } from "../kernel/values.js";
import { spelling } from "../report/spelling.js";
import type { View } from "../report/view.js";
import { quoted } from "../report/wording.js";
import { type Span, spanText } from "../source/source.js";
import { commentOf, type Declared, declarationOf, signatureOf } from "./declared.js";
import { point, type Recording, recordAt, scrutineeOf } from "./derivations.js";
import { draftAt } from "./drafts.js";
import { holds, lineAt } from "./edits.js";
import { describeGoals, gapsAt } from "./goals.js";
import { nameAt, type WrittenName, writtenNames } from "./names.js";
import type { CheckedFile, Project } from "./project.js";
import { parametersOf } from "./quantities.js";

/** `code` is Bend text, and `prose` is paragraphs in which backticks mark code. */
export type Hover = Readonly<{ span: Span | undefined; code: readonly string[]; prose: readonly string[] }>;

export const QUANTITY_NOTES: Readonly<Record<Quantity | "template", string>> = {
  erased: "erased: only types may use it, and it has no value at run time",
  affine: "affine: it can be used at most once",
  reusable: "reusable: it can be used any number of times",
  template: "template: a closed argument, erased by writing it in place",
};

export function hoverAt(project: Project, file: CheckedFile, offset: number): Hover | undefined {
  const written = nameAt(file, offset);
  // The bracket after a name stands for the whole call.
  const name =
    written && offset === written.span.end && /[({]/.test(file.module.source.text[offset]) ? undefined : written;
  if (name?.target.kind === "alias") {
    const line = file.module.imports.find(({ alias }) => alias === spanText(name.span));
    return line && { span: name.span, code: [spanText(line.span)], prose: [] };
  }
  const declared = name && declarationOf(file.program, name.target);
  if (declared !== undefined) return { span: name?.span, ...describeDeclared(file, declared) };
  if (name !== undefined && name.target.kind !== "local") return undefined;

  const draft = draftAt(project, file, offset);
  const recording = recordAt(draft.file, point(draft.offset));
  if (recording === undefined) return undefined;
  const local = name && nameAt(draft.file, draft.offset);
  const found = local ? describeLocal(draft.file, recording, local) : describeTerm(recording, draft.offset);
  // The spans of a draft are not those of the file.
  return found && draft.repair ? { ...found, span: name?.span } : found;
}

function describeDeclared({ program, module }: CheckedFile, declared: Declared): Omit<Hover, "span"> {
  const owner = "datatype" in declared ? quoted(spelling(program, module)(declared.datatype)) : undefined;
  const prose = [commentOf(declared), owner === undefined ? "" : `a constructor of ${owner}`];
  return { code: [signatureOf(declared)], prose: prose.filter((paragraph) => paragraph !== "") };
}

function describeLocal(file: CheckedFile, recording: Recording, name: WrittenName): Hover | undefined {
  if (name.target.kind !== "local") return undefined;
  const { binder, name: text } = name.target;
  const others = writtenNames(file).filter(
    ({ target }) => target.kind === "local" && target.binder.start === binder.start,
  );
  let typing: Typing | undefined;
  for (const { span } of [name, ...others]) typing ??= typingAt(recording, span);
  typing ??= declaredTyping(recording, binder);
  if (typing === undefined) return undefined;
  const { quantity, type, value } = typing;
  const sign = quantity === "template" ? "~" : SIGNS[quantity];
  const code = `${sign}${text}: ${type}${value === undefined ? "" : ` = ${value}`}`;
  return { span: name.span, code: [code], prose: [QUANTITY_NOTES[quantity], commentBeside(binder) ?? []].flat() };
}

type Typing = Readonly<{ quantity: Quantity | "template"; type: string; value?: string }>;

/** A variable that is matched has no binder in the kernel, and one that has been matched stands for its pattern. */
function typingAt(recording: Recording, span: Span): Typing | undefined {
  const isHere = (other: Span | undefined): boolean => other?.start === span.start && other.end === span.end;
  for (const step of recording.steps) {
    const { term, context, goal } = step;
    if (context !== undefined && isHere(context.binder.span)) return localTyping(recording.view(context), context);
    if (term.kind === "variable" && isHere(term.span)) {
      const view = recording.view(context);
      return localTyping(view, view.locals[view.locals.length - 1 - term.index]);
    }
    if (goal !== undefined && isHere(scrutineeOf(term)?.span)) return matchedTyping(recording, step);
    if (goal !== undefined && term.kind === "constructor" && term.rebuilds !== undefined && isHere(term.span)) {
      const view = recording.view(context);
      const match = recording.ancestors(step).find((outer) => scrutineeOf(outer.term)?.name === term.rebuilds);
      const quantity = (match && matchedTyping(recording, match)?.quantity) ?? "affine";
      return { quantity, type: view.show(goal), value: view.print(term) };
    }
  }
  return undefined;
}

function localTyping(view: View, { isTemplate, quantity, type }: Local): Typing {
  return { quantity: isTemplate ? "template" : quantity, type: view.show(type) };
}

function matchedTyping(recording: Recording, { context, goal }: Derivation): Typing | undefined {
  const view = recording.view(context);
  const type = goal && view.whnf(goal);
  return type?.kind === "functionType" ? { quantity: type.binder.quantity, type: view.show(type.domain) } : undefined;
}

/** For a parameter or a field that the check never put in a context. */
function declaredTyping({ declaration }: Recording, binder: Span): Typing | undefined {
  const parameters =
    declaration.kind === "datatype"
      ? declaration.parameters.concat(...declaration.constructors.map(({ fields }) => fields))
      : parametersOf(declaration.kind === "fill" ? undefined : declaration.type);
  const found = parameters.find((parameter) => parameter.binder.span.start === binder.start);
  return found && { quantity: found.binder.quantity, type: spanText(found.type.span) };
}

/** The comment that ends the line of a binder. */
function commentBeside(binder: Span): string | undefined {
  const rest = binder.source.text.slice(binder.end, lineAt(binder.source, binder.start).end);
  return /^[^"'#]*#+\s*(\S.*)$/.exec(rest)?.[1];
}

function describeTerm(recording: Recording, offset: number): Hover | undefined {
  const gaps = gapsAt(recording, offset);
  if (gaps.length > 0) return { span: gaps[0].term.span, code: describeGoals(recording, gaps), prose: [] };
  const step = innermostAt(recording, offset);
  const type = step?.inferred ?? step?.goal;
  if (step === undefined || type === undefined) return undefined;
  const { span, kind } = step.term;
  if (kind === "rewrite") return { span, code: describeGoals(recording, [step]), prose: [] };
  const text = spanText(span);
  const shown = text.length > 60 || text.includes("\n") ? "…" : text;
  const prose = step.live ? [] : ["erased: it is checked, but never runs"];
  return { span, code: [`${shown} : ${recording.view(step.context).show(type)}`], prose };
}

/** Of several terms with one span, which sugar makes, the outermost. */
function innermostAt(recording: Recording, offset: number): Derivation | undefined {
  const width = ({ term: { span } }: Derivation): number => span.end - span.start;
  const around = recording.steps.filter(
    ({ term }) => holds(term.span, offset) && offset < term.span.end && isExpression(term),
  );
  return around.sort((a, b) => width(a) - width(b))[0];
}

/** Whether the user wrote `term` as such, as opposed to lowering having made it from parameters or statements. */
function isExpression(term: Term): boolean {
  if (term.kind === "lambda") return /^\(?\+?[\w.]+\)?\s*=>/.test(spanText(term.span));
  if (term.kind === "functionType") return !/^([-+~]?[\w.]+\s*[:,)]|for\b)/.test(spanText(term.span));
  return term.kind !== "let" && term.kind !== "global" && scrutineeOf(term) === undefined;
}
