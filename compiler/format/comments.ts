// A file's comments, handed out in order as the printer passes them. A comment is put back at the first line break
// that the layout offers at or after its place, so none is lost and none changes its order.

import type { Source } from "../source/source.js";
import type { Header } from "../syntax/header.js";
import { declarationTokens } from "../syntax/lexer.js";
import { endOf, isSpace } from "../syntax/tokens.js";
import { builders, type Doc } from "./doc.js";

const { breakParent, hardline, lineSuffix } = builders;

export type Comment = Readonly<{ text: string; start: number }>;

/** Comments are whatever is not whitespace between the imports and the tokens. */
export function commentsOf({ text }: Source, header: Header): Comment[] {
  const comments: Comment[] = [];
  let at = 0;
  const skipTo = (start: number, end: number): void => {
    for (; at < start; at++) {
      if (text[at] !== "#") continue;
      const newline = text.indexOf("\n", at);
      const lineEnd = newline < 0 ? text.length : newline;
      comments.push({ text: text.slice(at, lineEnd).trimEnd(), start: at });
      at = lineEnd;
    }
    at = Math.max(at, end);
  };
  for (const { span } of header.imports) skipTo(span.start, span.end);
  for (const tokens of declarationTokens(text, header.end)) {
    for (const token of tokens.slice(0, -1)) skipTo(token.startOffset, endOf(token));
  }
  skipTo(text.length, text.length);
  return comments;
}

/** Whether a gap keeps the blank line that its source has, has none, or always has one. */
export type Blank = "kept" | "never" | "always";

export class Comments {
  private next = 0;

  constructor(
    private readonly source: Source,
    private readonly comments: readonly Comment[],
  ) {}

  anyBefore(offset: number): boolean {
    return this.next < this.comments.length && this.comments[this.next].start < offset;
  }

  /** `separator`, a possible line break before the item at `offset`, with the comments that precede that item. */
  gap(offset: number, separator: Doc, blank: Blank = "never"): Doc {
    if (!this.anyBefore(offset)) return this.isBlank(offset, blank) ? [hardline, hardline] : separator;
    const parts = [this.endOfLine(offset), breakParent];
    const later = separator === hardline ? "kept" : "never"; // There are no blank lines inside a term.
    let policy = blank;
    for (; this.anyBefore(offset); policy = later) parts.push(this.ownLine(policy));
    return [parts, this.isBlank(offset, policy) ? [hardline, hardline] : hardline];
  }

  /** The comments before a closing bracket, or the end of the file, at `offset`. */
  closing(offset: number, blank: Blank = "kept"): Doc {
    if (!this.anyBefore(offset)) return "";
    const parts = [this.endOfLine(offset), breakParent];
    for (let policy = blank; this.anyBefore(offset); policy = "kept") parts.push(this.ownLine(policy));
    return parts;
  }

  /** The comments that belong to the declaration from `start` to `end`: those in it, and those indented below it. */
  tail(start: number, end: number, nextStart: number): Doc {
    const column = (offset: number): number => this.source.position(offset).column;
    const parts = [this.endOfLine(nextStart)];
    while (this.anyBefore(nextStart)) {
      const own = this.comments[this.next].start;
      if (own >= end && this.newlinesBefore(own) > 0 && column(own) <= Math.max(column(start), column(nextStart)))
        break;
      parts.push(this.ownLine("kept"));
    }
    return parts;
  }

  /** The next comment, if it comes before `offset` and after code on its line. */
  endOfLine(offset: number): Doc {
    if (!this.anyBefore(offset) || this.newlinesBefore(this.comments[this.next].start) > 0) return "";
    return lineSuffix(`  ${this.comments[this.next++].text}`);
  }

  private ownLine(blank: Blank): Doc {
    const { text, start } = this.comments[this.next++];
    return [this.isBlank(start, blank) ? hardline : "", hardline, text];
  }

  private isBlank(offset: number, blank: Blank): boolean {
    return blank === "always" || (blank === "kept" && this.newlinesBefore(offset) > 1);
  }

  /** In the whitespace before `offset`. The start of the file counts as one. */
  private newlinesBefore(offset: number): number {
    const { text } = this.source;
    let count = 0;
    let at = offset - 1;
    for (; at >= 0 && isSpace(text.charCodeAt(at)); at--) if (text[at] === "\n") count++;
    return at < 0 ? count + 1 : count;
  }
}
