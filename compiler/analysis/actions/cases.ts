// Splitting a variable into cases. Each case starts as a copy of the text that the match replaces.

import type { Constructor } from "../../core/declarations.js";
import { printTerm } from "../../core/print.js";
import type { Local } from "../../kernel/values.js";
import { isWritten } from "../../report/typing/scene.js";
import type { View } from "../../report/view.js";
import { quoted } from "../../report/wording.js";
import { newlineOf } from "../../source/edits.js";
import { Source, type Span, spanText } from "../../source/source.js";
import { parseDeclarations } from "../../syntax/parse.js";
import { keywords } from "../../syntax/tokens.js";
import type * as Surface from "../../syntax/tree.js";
import type { Recording } from "../derivations.js";
import { holds, indentAt, lineAt } from "../edits.js";
import { nameAt } from "../names.js";
import type { CheckedFile } from "../project.js";
import type { Proposal } from "./proposal.js";

const MOST_VARIABLES = 6;

/** Nobody wants the bits of these. */
const OPAQUE = new Set(["U32", "F32", "Char"]);

/** On a variable, splits that one. On a hole that ends a case, offers each variable in scope. */
export function splitVariable(file: CheckedFile, recording: Recording, offset: number): Proposal[] {
  const body = bodyAt(recording.declaration.span, offset);
  const step = body && recording.statements().find(({ term }) => holds(body, term.span.start));
  if (body === undefined || step === undefined) return [];
  const target = nameAt(file, offset)?.target;
  const isOnHole = step.term.kind === "hole" && holds(lineAt(body.source, body.start), offset);
  const isChosen = ({ binder }: Local): boolean =>
    target?.kind === "local" ? binder.span.start === target.binder.start : isOnHole;
  const view = recording.view(step.context);
  const taken = new Set([...keywords.keys(), ...(spanText(recording.declaration.span).match(/\w+/g) ?? [])]);
  const proposals = view.locals.filter(isChosen).flatMap((local): Proposal | [] => {
    const patterns = constructorsOf(view, local)?.map((member) => patternOf(view, member, taken));
    if (patterns === undefined) return [];
    const edits = [{ span: widened(body), text: matchText(body, local.binder.name, patterns) }];
    return { title: `Split ${quoted(local.binder.name)} into cases`, kind: "rewrite", edits, focus: body };
  });
  return proposals.slice(0, MOST_VARIABLES);
}

/** The body of the def or case that holds `offset`, unless that is a match. */
function bodyAt(declaration: Span, offset: number): Span | undefined {
  const { source, start, end } = declaration;
  const [node] = parseDeclarations(new Source(source.path, source.text.slice(0, end)), start, () => {});
  let body: Surface.Body | undefined = node?.kind === "def" ? node.body : undefined;
  for (;;) {
    if (body?.kind === "match") body = body.cases.find((arm) => holds(arm, offset))?.body;
    else if (body?.kind === "block" && offset >= body.result.start) body = body.result;
    else return body && source.span(body.start, body.end);
  }
}

function constructorsOf(view: View, { binder, quantity, value, type }: Local): Constructor[] | undefined {
  const shape = isWritten(binder) && quantity !== "erased" && value.kind === "variable" ? view.whnf(type) : undefined;
  if (shape?.kind !== "datatype") return undefined;
  const datatype = view.book.global(shape.name);
  if (datatype?.kind !== "datatype" || (datatype.inBase && OPAQUE.has(datatype.name.text))) return undefined;
  return datatype.constructors.filter(({ name }) => !shape.excluded.includes(name));
}

function patternOf(view: View, { name, fields, span }: Constructor, taken: ReadonlySet<string>): string {
  const scope: string[] = [];
  for (const { binder } of fields) {
    const stem = binder.name.replaceAll(".", "_");
    let fresh = stem;
    for (let suffix = 2; taken.has(fresh) || scope.includes(fresh); suffix++) fresh = stem + suffix;
    scope.push(fresh);
  }
  const variables = scope.map((_, at) => ({ kind: "variable", index: scope.length - 1 - at, span }) as const);
  return printTerm({ kind: "constructor", name, fields: variables, span }, { scope, spell: view.spell });
}

/** `body` with the spaces before it. */
function widened({ source, start, end }: Span): Span {
  const line = lineAt(source, start);
  return source.span(line.start + source.text.slice(line.start, start).trimEnd().length, end);
}

function matchText(body: Span, variable: string, patterns: readonly string[]): string {
  const { source, start } = body;
  const outer = indentAt(source, start);
  const isOnOwnLine = lineAt(source, start).start + outer.length === start;
  const indent = isOnOwnLine ? outer : `${outer}  `;
  const [first, ...rest] = spanText(body).split(/\r?\n/);
  const copy = [first, ...rest.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))];
  const cases = patterns.flatMap((pattern) =>
    rest.length === 0 ? [`  case ${pattern}: ${first}`] : [`  case ${pattern}:`, ...copy.map((line) => `    ${line}`)],
  );
  const lines = [`match ${variable}:`, ...cases].map((line) => indent + line);
  return (isOnOwnLine ? lines : ["", ...lines]).join(newlineOf(source));
}
