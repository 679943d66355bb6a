// The edits that fixes and code actions are made of.

import type { Edit } from "./diagnostic.js";
import type { Source, Span } from "./source.js";

export function insertion(source: Source, offset: number, text: string): Edit {
  return { span: source.span(offset, offset), text };
}

export function replace(span: Span, text: string): Edit[] {
  return [{ span, text }];
}

export function surround({ source, start, end }: Span, before: string, after: string): Edit[] {
  return [insertion(source, start, before), insertion(source, end, after)];
}

/** The line ending for text that is added to `source`. */
export function newlineOf({ text }: Source): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
