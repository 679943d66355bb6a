// Code as a document: text, places where a line may break, and the source spans that it came from.
// Layout follows Wadler's "A prettier printer": a group goes on one line if it fits, or else breaks all its lines.

import type { Span } from "../source/source.js";

export type Code =
  | string
  | readonly Code[]
  | Readonly<{ kind: "line" /** What stands here if the line does not break. */; flat: string | undefined }>
  | Readonly<{ kind: "ifBroken"; text: string }>
  | Readonly<{ kind: "indent"; code: Code }>
  | Readonly<{ kind: "group"; code: Code }>
  | Readonly<{ kind: "from"; span: Span; code: Code }>;

/** Output at this line and column, both counted from 0, came from `span`. */
export type Mapping = Readonly<{ line: number; column: number; span: Span }>;
export type Layout = Readonly<{ text: string; mappings: readonly Mapping[] }>;

export const LINE_WIDTH = 120;
export const INDENT = "  ";
/** Deeper code is indented no further, or the output would grow with the square of the nesting. */
const MAX_DEPTH = 24;

export const line: Code = { kind: "line", flat: " " };
const softLine: Code = { kind: "line", flat: "" };
export const hardLine: Code = { kind: "line", flat: undefined };

export const indent = (...code: Code[]): Code => ({ kind: "indent", code });
export const group = (...code: Code[]): Code => ({ kind: "group", code });
export const ifBroken = (text: string): Code => ({ kind: "ifBroken", text });
export const from = (span: Span | undefined, code: Code): Code => (span ? { kind: "from", span, code } : code);

export function join(separator: Code, items: readonly Code[]): Code {
  return items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));
}

/** `(a, b)` or `[a, b]`, or one item on each line. */
export function bracketed(open: string, items: readonly Code[], close: string): Code {
  if (items.length === 0) return open + close;
  const edge = open === "{" ? line : softLine;
  return group(open, indent(edge, join([",", line], items), ifBroken(",")), edge, close);
}

export function block(statements: readonly Code[]): Code {
  return statements.length === 0 ? "{}" : ["{", indent(hardLine, join(hardLine, statements)), hardLine, "}"];
}

type Pending = Readonly<{ code: Code; depth: number; flat: boolean }>;

const isSequence = (code: Code): code is readonly Code[] => Array.isArray(code);

/** Whether `code` on one line, and what follows it up to the next break, takes at most `room` columns. */
function fits(code: Code, following: readonly Pending[], room: number): boolean {
  const parts: { items: readonly Code[]; next: number }[] = [{ items: [code], next: 0 }];
  let unread = following.length;
  let flat = true;
  while (room >= 0) {
    const top = parts.at(-1);
    if (top === undefined) {
      if (unread === 0) return true;
      flat = following[--unread].flat;
      parts.push({ items: [following[unread].code], next: 0 });
    } else if (top.next === top.items.length) parts.pop();
    else {
      const part = top.items[top.next++];
      if (typeof part === "string") room -= part.length;
      else if (isSequence(part)) parts.push({ items: part, next: 0 });
      else if (part.kind === "line") {
        if (!flat) return true;
        if (part.flat === undefined) return false;
        room -= part.flat.length;
      } else if (part.kind !== "ifBroken") parts.push({ items: [part.code], next: 0 });
    }
  }
  return false;
}

export function layOut(root: Code, width: number = LINE_WIDTH): Layout {
  const pending: Pending[] = [{ code: root, depth: 0, flat: false }];
  const mappings: Mapping[] = [];
  let text = "";
  let lineNumber = 0;
  let column = 0;
  /** A line with no mapping of its own would show as generated code, so each starts with the last span seen. */
  let lastSpan: Span | undefined;
  const write = (part: string): void => {
    text += part;
    column += part.length;
  };
  const map = (span: Span): void => {
    const last = mappings.at(-1);
    if (last?.line === lineNumber && last.column === column) mappings.pop();
    mappings.push({ line: lineNumber, column, span });
    lastSpan = span;
  };
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const { code, depth, flat } = next;
    if (typeof code === "string") write(code);
    else if (isSequence(code)) {
      for (let index = code.length - 1; index >= 0; index--) pending.push({ code: code[index], depth, flat });
    } else if (code.kind === "indent") pending.push({ code: code.code, depth: depth + 1, flat });
    else if (code.kind === "ifBroken") write(flat ? "" : code.text);
    else if (code.kind === "group") {
      pending.push({ code: code.code, depth, flat: flat || fits(code.code, pending, width - column) });
    } else if (code.kind === "from") {
      map(code.span);
      pending.push({ code: code.code, depth, flat });
    } else if (flat && code.flat !== undefined) write(code.flat);
    else {
      text += "\n";
      lineNumber++;
      column = 0;
      write(INDENT.repeat(Math.min(depth, MAX_DEPTH)));
      if (lastSpan !== undefined) map(lastSpan);
    }
  }
  return { text, mappings };
}

/** The text of `code`, broken only where it must be. */
export function flatText(code: Code): string {
  return layOut(code, Number.POSITIVE_INFINITY).text;
}
