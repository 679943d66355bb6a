// What may be written at the cursor. The word there is replaced by a hole, whose context gives the variables in scope
// and whose goal puts the fitting constructors first.

import type { Name } from "../core/names.js";
import { SIGNS } from "../core/print.js";
import { spelling } from "../report/spelling.js";
import { isWritten } from "../report/typing/scene.js";
import { type Span, spanText } from "../source/source.js";
import { tokenize } from "../syntax/lexer.js";
import * as T from "../syntax/tokens.js";
import { commentOf, type Declared, type DeclaredKind, kindOf, signatureOf } from "./declared.js";
import { point, recordAt, scrutineeOf } from "./derivations.js";
import { draftAt } from "./drafts.js";
import { indentAt, lineAt } from "./edits.js";

import { importableFrom } from "./importable.js";
import { writtenNames } from "./names.js";
import type { CheckedFile, Project } from "./project.js";
import { declarationTokensAt, isOpenString } from "./tokens.js";

export type Completion = Readonly<{
  label: string;
  kind: DeclaredKind | "variable" | "alias" | "keyword" | "file";
  /** What to write, if it is not the label. */
  text?: string;
  detail?: string;
  comment?: string;
}>;

/** The likeliest first. Each replaces `span`, which is the whole dotted name up to the cursor. */
export type Completions = Readonly<{ span: Span; items: readonly Completion[] }>;

export function completionsAt(project: Project, file: CheckedFile, offset: number): Completions | undefined {
  const { source } = file.module;
  const { start } = lineAt(source, offset);
  const before = source.text.slice(start, offset);
  const path = /^\s*import\s+(\S*)$/.exec(before)?.[1];
  if (path !== undefined) {
    const paths = ["Base", ...importableFrom(project, file).map(({ written }) => written)];
    return { span: source.span(offset - path.length, offset), items: paths.map((label) => ({ label, kind: "file" })) };
  }
  let from = offset;
  while (from > start && /[\w.]/.test(source.text[from - 1])) from--;
  const span = source.span(from, offset);
  if (!isPlaceForName(source.text, start, span)) return undefined;

  const word = spanText(span);
  const family = word.slice(0, word.lastIndexOf(".") + 1);
  const isPattern = /^\s*case\b[^:]*$/.test(before);
  const scope = family === "" && !isPattern ? scopeAt(project, file, span) : { variables: [] };
  const declared = declaredItems(file, scope.expected, source.text[offset] === "{");
  const items: Completion[] = [
    ...scope.variables,
    ...declared.filter(({ kind }) => !isPattern || kind === "constructor"),
    ...file.module.imports.map((line) => ({ label: line.alias, kind: "alias" as const, detail: spanText(line.span) })),
    ...[...T.keywords.keys()].map((label) => ({ label, kind: "keyword" as const })),
  ];
  return { span, items: items.filter(({ label }) => label.startsWith(family)) };
}

/** Not in a comment, a string, a number or the name of a hole. */
function isPlaceForName(text: string, lineStart: number, word: Span): boolean {
  const last = tokenize(text, lineStart, word.start).at(-1);
  const isInText = last !== undefined && isOpenString(last);
  const isInComment = text.slice(last === undefined ? lineStart : T.endOf(last), word.start).includes("#");
  return !isInText && !isInComment && last?.tokenType !== T.Question && !/^[\d.]/.test(spanText(word));
}

/** `expected` is the datatype that belongs at the cursor. */
type Scope = Readonly<{ variables: readonly Completion[]; expected?: Name }>;

function scopeAt(project: Project, file: CheckedFile, word: Span): Scope {
  const { source, path } = file.module;
  const rest = /^[\w.]*/.exec(source.text.slice(word.end, lineAt(source, word.end).end))?.[0] ?? "";
  const probe = { span: source.span(word.start, word.end + rest.length), text: "?TODO" };
  const draft = draftAt(project, project.trial(path, [probe]), word.start + 1);
  const recording = recordAt(draft.file, point(draft.offset));
  const step = recording?.steps.find(({ term }) => term.kind === "hole" && term.span.start === draft.offset - 1);
  const variables = new Map(variablesByLayout(file, word.start, step !== undefined).map((item) => [item.label, item]));
  if (recording === undefined || step === undefined) return { variables: [...variables.values()] };

  const view = recording.view(step.context);
  for (const { term } of recording.ancestors(step)) {
    const matched = scrutineeOf(term);
    if (matched && isWritten(matched)) variables.set(matched.name, { label: matched.name, kind: "variable" });
  }
  for (const { binder, quantity, type } of view.locals.filter(({ binder }) => isWritten(binder))) {
    const detail = `${SIGNS[quantity]}${binder.name}: ${view.show(type)}`;
    variables.set(binder.name, { label: binder.name, kind: "variable", detail });
  }
  const goal = step.goal && view.whnf(step.goal);
  return { variables: [...variables.values()].reverse(), expected: goal?.kind === "datatype" ? goal.name : undefined };
}

/**
 * The variables declared earlier in the declaration, on lines whose blocks have not ended by indentation. The kernel
 * knows better where it can be asked, but not the second name that a catch-all case gives a variable.
 */
function variablesByLayout(file: CheckedFile, offset: number, casesOnly: boolean): Completion[] {
  const { source } = file.module;
  const start = declarationTokensAt(source, offset)[0]?.startOffset ?? offset;
  return writtenNames(file).flatMap(({ span, role, target }) => {
    if (span.start < start || span.end >= offset || role !== "declares" || target.kind !== "local") return [];
    const line = lineAt(source, span.start);
    const isCase = /^\s*case\b[^:]*$/.test(source.text.slice(line.start, span.start));
    const least = indentAt(source, span.start).length + Number(isCase);
    const later = source.text
      .slice(line.end, offset + 1)
      .split("\n")
      .slice(1);
    const hasEnded = later.some((text) => /^\s*[^\s#]/.test(text) && text.search(/\S/) < least);
    return hasEnded || (casesOnly && !isCase) ? [] : [{ label: target.name, kind: "variable" as const }];
  });
}

function declaredItems({ program, module }: CheckedFile, expected: Name | undefined, hasBrace: boolean): Completion[] {
  const spell = spelling(program, module);
  const imported = module.imports.flatMap((line) => line.module ?? []);
  const declared = [...new Set([module, ...imported, ...program.modules.filter(({ inBase }) => inBase)])]
    .flatMap((other) => other.declarations.filter(({ kind }) => kind !== "fill"))
    .flatMap((global): Declared[] => [global, ...(global.kind === "datatype" ? global.constructors : [])]);
  const fits = (item: Declared): number => Number("datatype" in item && item.datatype === expected);
  return declared
    .sort((a, b) => fits(b) - fits(a))
    .map((item) => {
      const label = spell(item.name);
      const text = "fields" in item && item.fields.length === 0 && !hasBrace ? `${label}{}` : undefined;
      return { label, kind: kindOf(item), text, detail: signatureOf(item), comment: commentOf(item) };
    });
}
