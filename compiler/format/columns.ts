// A token in the column of a `do` block or a write would turn the result before it into a statement (`do.step`,
// `layout.write`). Indentation rules that out, except after a literal that has a line break and so starts a line
// anywhere.

import type { Doc } from "./doc.js";

/** Marks in the rendered text. Half of a surrogate pair is in no UTF-8 text. */
const OPEN = "\uD800(";
const CLOSE = "\uD800)";
const MARKS = /\uD800\(|(?:\uD800\))+ */g;

/** `doc`, after which no token may stand in the column in which it starts. */
export function owningColumn(doc: Doc): Doc {
  return [OPEN, doc, CLOSE];
}

/** Takes the marks out, and moves each token that would stand in an owned column to the right. */
export function clearColumns(text: string): string {
  const owned: number[] = [];
  let column = 0;
  let at = 0;
  return text.replace(MARKS, (mark, offset: number) => {
    const passed = text.slice(at, offset);
    column = passed.includes("\n") ? passed.length - passed.lastIndexOf("\n") - 1 : column + passed.length;
    at = offset + mark.length;
    if (mark === OPEN) owned.push(column);
    const closed = owned.splice(owned.length - mark.split(CLOSE).length + 1);
    let spaces = mark.length - mark.trimEnd().length;
    while (closed.includes(column + spaces) && /[^\n#]/.test(text.charAt(at))) spaces++;
    column += spaces;
    return " ".repeat(spaces);
  });
}
