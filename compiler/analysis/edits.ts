// Edits as plain data: applying them, and following a place through them.

import type { Edit } from "../source/diagnostic.js";
import { addTo } from "../source/lists.js";
import type { Source, Span } from "../source/source.js";

export type Range = Readonly<{ start: number; end: number }>;

/** Whether two ranges overlap or meet. */
export function touches(a: Range, b: Range): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export function holds({ start, end }: Range, offset: number): boolean {
  return start <= offset && offset <= end;
}

/** The new text of each file that `edits` change, by its path. */
export function applyEdits(edits: readonly Edit[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [path, own] of editsByFile(edits)) {
    const { text } = own[0].span.source;
    const pieces = own.map((edit, at) => text.slice(own[at - 1]?.span.end ?? 0, edit.span.start) + edit.text);
    texts.set(path, pieces.join("") + text.slice(own[own.length - 1].span.end));
  }
  return texts;
}

/** Each file's edits are in the order of its text. */
export function editsByFile(edits: readonly Edit[]): Map<string, Edit[]> {
  const files = new Map<string, Edit[]>();
  for (const edit of edits.toSorted((a, b) => a.span.start - b.span.start)) {
    const { path } = edit.span.source;
    addTo(files, path, edit);
  }
  return files;
}

/** Where `span` lies once `edits` are made. It takes in the text of those that touch it. */
export function moved(span: Span, edits: readonly Edit[]): Range {
  let { start, end } = span;
  for (const { span: old, text } of edits) {
    if (old.source.path !== span.source.path) continue;
    const growth = text.length - (old.end - old.start);
    if (old.start < span.start) start += old.end <= span.start ? growth : old.start - span.start;
    if (old.start <= span.end) end += growth + Math.max(old.end - span.end, 0);
  }
  return { start, end };
}

/** One edit that turns `source` into `text`, as short as it can be without parting a CRLF or a surrogate pair. */
export function difference(source: Source, text: string): Edit {
  const old = source.text;
  const isInside = (offset: number): boolean => /^(\r\n|[\ud800-\udbff].)$/s.test(old.slice(offset - 1, offset + 1));
  const most = Math.min(old.length, text.length);
  let start = 0;
  while (start < most && old[start] === text[start]) start++;
  if (isInside(start)) start--;
  let kept = 0;
  while (kept < most - start && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  if (kept > 0 && isInside(old.length - kept)) kept--;
  return { span: source.span(start, old.length - kept), text: text.slice(start, text.length - kept) };
}

/** The line that holds `offset`, without its ending. */
export function lineAt(source: Source, offset: number): Span {
  const { line, column } = source.position(offset);
  const start = offset - column + 1;
  return source.span(start, start + source.lineText(line).length);
}

/** The white space that starts the line of `offset`. */
export function indentAt(source: Source, offset: number): string {
  return source.lineText(source.position(offset).line).replace(/\S.*/s, "");
}
