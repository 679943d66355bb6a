// Which type a literal has, and how another type would spell it.

import { literalNames } from "../../core/names.js";
import { literalText } from "../../core/print-literals.js";
import type { Term } from "../../core/terms.js";

export function literalType(term: Term): string | undefined {
  if (term.kind === "constructor") return term.name === literalNames.Chr && literalText(term) ? "Char" : undefined;
  return LITERAL_TYPES.get(term.kind);
}

const LITERAL_TYPES = new Map([
  ["nat", "Nat"],
  ["u32", "U32"],
  ["f32", "F32"],
  ["string", "String"],
]);

/** The literal `text`, as one of the type `wanted` with the same meaning, if there is one. */
export function respelt(text: string, wanted: string): string | undefined {
  const digits = /^(\d{1,9})(n|\.0*)?$/.exec(text)?.[1];
  if (digits !== undefined) {
    return new Map([
      ["Nat", `${digits}n`],
      ["U32", digits],
      ["F32", `${digits}.0`],
    ]).get(wanted);
  }
  const character = /^(["'])([^"'\\]|\\.)\1$/u.exec(text)?.[2];
  if (character === undefined) return undefined;
  return wanted === "Char" ? `'${character}'` : wanted === "String" ? `"${character}"` : undefined;
}
