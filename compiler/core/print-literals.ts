// Literals as Bend text (`print.u32`, `print.f32`, `print.text`), also where a term spells one out in constructors.

import { literalNames, type Name } from "./names.js";
import type { ConstructorTerm, Term } from "./terms.js";

const ESCAPES = new Map([
  [0, "\\0"],
  [9, "\\t"],
  [10, "\\n"],
  [13, "\\r"],
  [92, "\\\\"],
]);

/** The literal that `term` stands for, unless it is a number of type `Nat` or no literal at all. */
export function literalText(term: Term, showFloat = floatText): string | undefined {
  const whole = bitsOf(term, "u32");
  if (whole !== undefined) return String(whole);
  const float = bitsOf(term, "f32");
  if (float !== undefined) return showFloat(float).replace(/^-?\d+(?=e|$)/, "$&.0");
  const code = characterOf(term);
  if (code !== undefined) return quotedCodes([code], "'");
  const codes = codesOf(term);
  return codes && quotedCodes(codes, '"');
}

export function isConstructor(term: Term, name: Name, fieldCount: number): term is ConstructorTerm {
  return term.kind === "constructor" && term.name === name && term.fields.length === fieldCount;
}

/** Follows the second field of a chain of `link`s, as in a list. Gives the first fields, and what ends the chain. */
export function unchain(term: Term, link: Name): { items: Term[]; end: Term } {
  const items: Term[] = [];
  let end = term;
  while (isConstructor(end, link, 2)) {
    items.push(end.fields[0]);
    end = end.fields[1];
  }
  return { items, end };
}

function bitsOf(term: Term, kind: "u32" | "f32"): number | undefined {
  if (term.kind === kind) return term.bits;
  if (!isConstructor(term, kind === "u32" ? literalNames.U32 : literalNames.F32, 1)) return undefined;
  const { items, end } = unchain(term.fields[0], literalNames.WCon);
  const isSet = (bit: Term): boolean => isConstructor(bit, literalNames.True, 0);
  const allKnown = items.every((bit) => isSet(bit) || isConstructor(bit, literalNames.False, 0));
  if (items.length !== 32 || !allKnown || !isConstructor(end, literalNames.WNil, 0)) return undefined;
  return items.reduceRight((bits, bit) => bits * 2 + Number(isSet(bit)), 0);
}

function characterOf(term: Term): number | undefined {
  return isConstructor(term, literalNames.Chr, 1) ? bitsOf(term.fields[0], "u32") : undefined;
}

function codesOf(term: Term): readonly number[] | undefined {
  const { items, end } = unchain(term, literalNames.SCon);
  if (end.kind !== "string" && !isConstructor(end, literalNames.SNil, 0)) return undefined;
  const codes = items.map(characterOf);
  if (!codes.every((code) => code !== undefined)) return undefined;
  return end.kind === "string" ? codes.concat(end.codes) : codes;
}

function quotedCodes(codes: readonly number[], quote: string): string {
  const characters = codes.map((code) => {
    if (code === quote.charCodeAt(0)) return `\\${quote}`;
    const unprintable = code < 32 || code === 127 || (code >= 0xd800 && code <= 0xdfff) || code > 0x10ffff;
    return ESCAPES.get(code) ?? (unprintable ? `\\u{${code.toString(16)}}` : String.fromCodePoint(code));
  });
  return quote + characters.join("") + quote;
}

/** It reads its digits back through a double, which errs for the two floats beside 7.038531e-26. */
function floatText(bits: number): string {
  const [value] = new Float32Array(Uint32Array.of(bits).buffer);
  if (Number.isNaN(value)) return "nan";
  const sign = bits >>> 31 ? "-" : "";
  const size = Math.abs(value);
  if (size === Number.POSITIVE_INFINITY) return `${sign}inf`;
  let digits = 1;
  while (Math.fround(Number(size.toPrecision(digits))) !== size) digits++;
  return sign + String(Number(size.toPrecision(digits)));
}
