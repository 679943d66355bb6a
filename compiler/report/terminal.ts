// Diagnostics as text for a terminal: the message, the source lines with their labels, the details and the hint.

import picocolors from "picocolors";
import type { Diagnostic, Label } from "../source/diagnostic.js";
import type { Source, Span } from "../source/source.js";
import { harmless, widthOf } from "./columns.js";

export type TerminalOptions = Readonly<{ colour?: boolean; displayPath?: (path: string) => string }>;

type Paint = (text: string) => string;

/** The part of a label that lies on one line, as offsets into that line. */
type Mark = Readonly<{ line: number; start: number; end: number; message: string; symbol: string; paint: Paint }>;

/** A longer line is cut down to this many characters round each of its marks. */
const WINDOW = 120;

/** The diagnostics, with a blank line between them. Like each one, the text does not end in a newline. */
export function renderDiagnostics(diagnostics: readonly Diagnostic[], options: TerminalOptions = {}): string {
  return diagnostics.map((diagnostic) => renderDiagnostic(diagnostic, options)).join("\n\n");
}

export function renderDiagnostic(diagnostic: Diagnostic, options: TerminalOptions = {}): string {
  const { severity, code, span, label = "", related = [], hint } = diagnostic;
  const { colour = false, displayPath = (path) => path } = options;
  const { bold, red, yellow, cyan, blue, green } = picocolors.createColors(colour);
  const tone = { error: red, warning: yellow, note: cyan }[severity];

  const files = new Map<Source, { first: Span; marks: Mark[] }>();
  const addLabel = (added: Label, symbol: string, paint: Paint): void => {
    const file = files.get(added.span.source) ?? { first: added.span, marks: [] };
    files.set(added.span.source, file);
    file.marks.push(markOf(added, symbol, paint));
  };
  addLabel({ span, message: label }, "^", tone);
  for (const other of related) addLabel(other, "-", blue);

  const gutter = Math.max(...[...files.values()].flatMap(({ marks }) => marks.map(({ line }) => `${line}`.length)));
  const margin = (number = ""): string => blue(`${number.padStart(gutter)} |`);
  const [headline, ...details] = diagnostic.message.split("\n").map(harmless);
  const lines = [`${bold(tone(`${severity}[${code}]`))}${bold(`: ${headline}`)}`];
  for (const [source, { first, marks }] of files) {
    const { line, column } = source.position(first.start);
    lines.push(`${" ".repeat(gutter)}${blue("-->")} ${harmless(displayPath(source.path))}:${line}:${column}`);
    // A problem with a whole file, such as one that is not text, has no line to show.
    if (source.text !== "") lines.push(margin(), ...snippet(source, marks, margin));
  }
  if (details.length > 0) lines.push(margin(), ...details.map((detail) => `${" ".repeat(gutter)} ${detail}`));
  if (hint !== undefined) lines.push(`${bold(green("hint"))}: ${hint.split("\n").map(harmless).join("\n      ")}`);
  return lines.map((line) => line.trimEnd()).join("\n");
}

/** A span of several lines is marked on its first, which is where a reader looks for it. */
function markOf({ span, message }: Label, symbol: string, paint: Paint): Mark {
  const { line, column } = span.source.position(span.start);
  const start = column - 1;
  const end = Math.max(start, Math.min(start + span.end - span.start, span.source.lineText(line).length));
  return { line, start, end, message: harmless(message), symbol, paint };
}

function snippet(source: Source, marks: readonly Mark[], margin: (number?: string) => string): string[] {
  const rows: string[] = [];
  let previous: number | undefined;
  for (const group of windows(marks)) {
    const { line } = group[0];
    if (previous !== undefined && line > previous + 1) {
      const between = line === previous + 2 ? source.lineText(line - 1) : undefined;
      const fits = between !== undefined && between.length <= WINDOW;
      rows.push(fits ? `${margin(`${line - 1}`)} ${harmless(between)}` : "...");
    }
    const [text, ...underlines] = markedLine(source.lineText(line), group);
    rows.push(`${margin(`${line}`)} ${text}`, ...underlines.map((row) => `${margin()} ${row}`));
    previous = line;
  }
  return rows;
}

/** The marks in order, in groups that can be seen together. */
function windows(marks: readonly Mark[]): Mark[][] {
  const groups: Mark[][] = [];
  for (const mark of marks.toSorted((a, b) => a.line - b.line || a.start - b.start)) {
    const group = groups.at(-1);
    const near = group?.[0].line === mark.line && (mark.end <= WINDOW || mark.start - group[0].start < WINDOW / 2);
    if (near) group.push(mark);
    else groups.push([mark]);
  }
  return groups;
}

/** The line, then the rows under it. The last of the marks that share a row has its message beside it. */
function markedLine(line: string, marks: readonly Mark[]): string[] {
  const cut = line.length > WINDOW && marks.some(({ end }) => end > WINDOW) && marks[0].start > WINDOW / 4;
  const from = cut ? characterStart(line, marks[0].start - WINDOW / 4) : 0;
  const to = characterStart(line, from + WINDOW);
  const before = from > 0 ? "…" : "";
  const columnAt = (offset: number): number => before.length + widthOf(line.slice(from, Math.min(offset, to)));

  const rows = [`${before}${harmless(line.slice(from, to))}${to < line.length ? "…" : ""}`];
  let underline = "";
  let width = 0;
  let waiting: Mark[] = [];
  const flush = (): void => {
    const [last, ...earlier] = waiting.reverse();
    rows.push(`${underline} ${last.paint(last.message)}`);
    for (const { start, message, paint } of earlier) {
      if (message !== "") rows.push(" ".repeat(columnAt(start)) + paint(message));
    }
    [underline, width, waiting] = ["", 0, []];
  };
  for (const mark of marks) {
    const column = columnAt(mark.start);
    if (column < width) flush();
    const length = Math.max(columnAt(mark.end) - column, 1);
    underline += " ".repeat(column - width) + mark.paint(mark.symbol.repeat(length));
    width = column + length;
    waiting.push(mark);
  }
  flush();
  return rows;
}

/** `offset`, or the one before it if it would split a surrogate pair. */
function characterStart(line: string, offset: number): number {
  return (line.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}
