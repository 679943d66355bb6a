// Users' text as a terminal shows it: nothing that could steer the terminal, and a known width.

import { eastAsianWidth } from "get-east-asian-width";

/** Controls, lone surrogates, line separators, and the marks that reorder text. */
const STEERING = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

/** One line of text, with tabs as spaces and each steering character as its escape. */
export function harmless(line: string): string {
  return line.replace(STEERING, (character) =>
    character === "\t" ? "    " : `\\u{${character.charCodeAt(0).toString(16)}}`,
  );
}

/** The number of columns that `harmless(line)` takes. */
export function widthOf(line: string): number {
  let width = 0;
  for (const character of harmless(line)) {
    if (!ZERO_WIDTH.test(character)) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return width;
}
