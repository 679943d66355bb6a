// The comments of the source, as lines that are safe to put in a TypeScript comment.

import type { Source, Span } from "../source/source.js";
import { commentLine } from "./literals.js";

const COMMENT = /^\s*#+ ?/;

const textOf = (line: string): string => commentLine(line.replace(COMMENT, ""));

/** The comment that ends on the line above `span`, if nothing stands before `span` on its own line. */
export function commentAbove({ source, start }: Span): string[] {
  const { line, column } = source.position(start);
  return source
    .lineText(line)
    .slice(0, column - 1)
    .trim() === ""
    ? commentAboveLine(source, line)
    : [];
}

export function commentAboveLine(source: Source, line: number): string[] {
  const lines: string[] = [];
  for (let at = line - 1; at >= 1 && COMMENT.test(source.lineText(at)); at--) lines.push(textOf(source.lineText(at)));
  return lines.reverse();
}

/** The comment that a file starts with, unless it belongs to a declaration. */
export function fileComment(source: Source): string[] {
  let line = 1;
  while (line <= source.lineCount && COMMENT.test(source.lineText(line))) line++;
  return line <= source.lineCount && /^\s*(import\b|$)/.test(source.lineText(line))
    ? commentAboveLine(source, line)
    : [];
}
