// Source text, and places in it. Offsets and columns count UTF-16 units, and only LF ends a line.

/** Lines and columns count from 1. */
export type Position = Readonly<{ line: number; column: number }>;

/** A stretch of one file, from `start` up to but not including `end`. */
export type Span = Readonly<{ source: Source; start: number; end: number }>;

/** One version of one file. An edit makes a new `Source`. */
export class Source {
  /** The text without its byte-order mark, which takes no column. */
  readonly text: string;
  private knownLineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    text: string,
  ) {
    this.text = text.startsWith("\uFEFF") ? text.slice(1) : text;
  }

  span(start: number, end: number): Span {
    return { source: this, start, end };
  }

  get lineCount(): number {
    return this.lineStarts.length;
  }

  position(offset: number): Position {
    const starts = this.lineStarts;
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  }

  /** The offset of a position, which is moved back to the end of its line or file if it lies past it. */
  offset({ line, column }: Position): number {
    if (line > this.lineCount) return this.text.length;
    return this.lineStarts[line - 1] + Math.min(column - 1, this.lineText(line).length);
  }

  /** A line without its LF or CRLF. */
  lineText(line: number): string {
    return this.text.slice(this.lineStarts[line - 1], this.lineStarts[line]).replace(/\r?\n?$/, "");
  }

  private get lineStarts(): number[] {
    if (this.knownLineStarts === undefined) {
      const starts = [0];
      for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) starts.push(at + 1);
      this.knownLineStarts = starts;
    }
    return this.knownLineStarts;
  }
}

export function spanText({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

/** From the start of `first` to the end of `last`. */
export function joinSpans(first: Span, last: Span): Span {
  return first.source.span(first.start, last.end);
}
