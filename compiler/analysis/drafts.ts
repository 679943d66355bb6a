// A declaration that is being typed does not parse, and so has no types. A draft is the file with the broken line
// finished or set aside, which the kernel can then be asked about.

import { declarationAt } from "../program/checking.js";
import type { Edit } from "../source/diagnostic.js";
import { Source, type Span, spanText } from "../source/source.js";
import { tokenize } from "../syntax/lexer.js";
import { parseDeclarations } from "../syntax/parse.js";
import { isWarning, type SyntaxProblem } from "../syntax/problems.js";
import * as T from "../syntax/tokens.js";

import { applyEdits, holds, indentAt, lineAt, moved } from "./edits.js";
import type { CheckedFile, Project } from "./project.js";
import { declarationTokensAt, isOpenString, nesting } from "./tokens.js";

/** `offset` is the cursor in the draft, and `repair` what was changed, if anything. */
export type Draft = Readonly<{ file: CheckedFile; offset: number; repair: Edit | undefined }>;

const MOST_TRIALS = 4;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "!(": ")", "[": "]", "{": "}" };

/** What may finish a line, before and after its brackets are closed. */
const ENDINGS = [
  ["", ""],
  [" ?TODO", ""],
  [" : ?TODO", ""],
  ["", "; ?TODO"],
  [" ?TODO", "; ?TODO"],
  ["", " : ?TODO"],
  ["", " : ?TODO; ?TODO"],
  ["", " -> Type: ?TODO"],
];

/** The file itself, if the declaration at `offset` is whole or cannot be repaired. */
export function draftAt(project: Project, file: CheckedFile, offset: number): Draft {
  const { source, path } = file.module;
  const unrepaired = { file, offset, repair: undefined };
  if (isWhole(file, offset)) return unrepaired;
  const tokens = declarationTokensAt(source, offset);
  if (tokens.length === 0 || isWhole(file, tokens[0].startOffset)) return unrepaired;
  const extent = source.span(tokens[0].startOffset, tokens[tokens.length - 1].startOffset);
  const errors = file.program.findings.filter(({ layer, module }) => layer === "lowering" && module === file.module);
  const error = errors.find(({ problem }) => holds(extent, problem.span.start))?.problem.span.start ?? offset;
  // What a line lacks is often noticed only at the next token.
  const before = tokens.findLast(({ startOffset }) => startOffset < error)?.startOffset ?? error;
  const lines = [
    ...new Set([error, before, offset].filter((at) => at < extent.end).map((at) => lineAt(source, at).start)),
  ];
  const repairs = [finishing, settingAside].flatMap((how) => lines.flatMap((at) => how(lineAt(source, at), extent)));
  const keepsCursor = ({ span }: Edit): boolean => offset <= span.start || offset > span.end;
  const parsing = repairs.filter((repair) => keepsCursor(repair) && parses(extent, repair));
  for (const repair of parsing.slice(0, MOST_TRIALS)) {
    const draft = { file: project.trial(path, [repair]), offset: moved(source.span(offset, offset), [repair]).start };
    if (isWhole(draft.file, extent.start)) return { ...draft, repair };
  }
  return unrepaired;
}

function isWhole({ module }: CheckedFile, offset: number): boolean {
  const declaration = declarationAt(module.declarations, offset);
  if (declaration === undefined) return false;
  return !("body" in declaration) || declaration.body.tree !== undefined || declaration.body.foreign.length > 0;
}

/** Closes the brackets that the line opens, or else all that the declaration has opened by its end. */
function finishing({ source, start, end }: Span, extent: Span): Edit[] {
  return [...new Set([start, Math.min(start, extent.start)])].flatMap((from) => closing(source.span(from, end)));
}

function closing({ source, start, end }: Span): Edit[] {
  const tokens = tokenize(source.text, start, end);
  const last = tokens.at(-1);
  if (last === undefined) return [];
  const open: string[] = [];
  for (const token of tokens) {
    if (nesting(token) > 0) open.unshift(CLOSERS[token.image]);
    else if (nesting(token) < 0) open.shift();
  }
  // A name may have been typed up to a dot.
  const span = source.span(T.endOf(last) - Number(last.tokenType === T.BadName), T.endOf(last));
  const quote = isOpenString(last) ? '"' : "";
  return ENDINGS.map(([inside, after]) => ({ span, text: quote + inside + open.join("") + after }));
}

function settingAside(line: Span, extent: Span): Edit[] {
  const { source, start, end } = line;
  if (start <= extent.start) return [];
  const first = start + indentAt(source, start).length;
  const head = /^(case\b[^:]*:|[^=%{]*=(?![=>]))?/.exec(source.text.slice(first, end))?.[0] ?? "";
  return [
    { span: source.span(first + head.length, end), text: head === "" ? "?TODO" : " ?TODO" },
    { span: source.span(first, end), text: "" },
    { span: source.span(first, extent.end), text: "?TODO\n" },
  ];
}

function parses(extent: Span, { span, text }: Edit): boolean {
  const alone = new Source("", spanText(extent));
  const edit = { span: alone.span(span.start - extent.start, span.end - extent.start), text };
  const problems: SyntaxProblem[] = [];
  const repaired = new Source("", applyEdits([edit]).get("") ?? "");
  Array.from(parseDeclarations(repaired, 0, (problem) => problems.push(problem)));
  return problems.every(isWarning);
}
