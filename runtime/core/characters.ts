// How a JavaScript string holds Bend's characters, whose codes may be any `U32`.
//
// A Unicode scalar value is itself. Any other code is four low surrogates: a lead from U+DE00 with its top 5 bits, then
// three from U+DC00 with 9 bits each. No high surrogate stands alone, so `+` never fuses two characters; each code has
// one spelling, so `===` compares; and no character starts with the units that follow a lead, so `indexOf` finds only
// whole characters.

import type { Char, Nat, U32 } from "./values.js";

const LEAD = 0xde00;
const LOW = 0xdc00;

export function isSurrogate(unit: number): boolean {
  return unit >= 0xd800 && unit <= 0xdfff;
}

/** The number of UTF-16 units that a code takes. */
export function codeWidth(code: U32): Nat {
  if (code < 0xd800) return 1;
  if (code <= 0xdfff || code > 0x10ffff) return 4;
  return code > 0xffff ? 2 : 1;
}

/** The code of the character that starts at a UTF-16 offset. */
export function codeAt(text: string, offset: Nat): U32 {
  const unit = text.charCodeAt(offset);
  // Every loop over text runs this, so the usual case makes no further call.
  return unit < 0xd800 || unit > 0xdfff ? unit : wideCodeAt(text, offset);
}

function wideCodeAt(text: string, offset: Nat): U32 {
  if (text.charCodeAt(offset) < LOW) return text.codePointAt(offset) as U32;
  let code = 0;
  for (let at = offset; at < offset + 4; at++) code = (code << 9) | (text.charCodeAt(at) & 0x1ff);
  return code >>> 0;
}

export function charToU32(character: Char): U32 {
  return codeAt(character, 0);
}

export function charFromU32(code: U32): Char {
  return code < 0xd800 ? String.fromCharCode(code) : highCharacter(code);
}

function highCharacter(code: U32): Char {
  if (codeWidth(code) < 4) return String.fromCodePoint(code);
  const bits = (shift: number) => LOW | ((code >>> shift) & 0x1ff);
  return String.fromCharCode(LEAD | (code >>> 27), bits(18), bits(9), bits(0));
}

export function stringOfCodes(codes: Iterable<U32>): string {
  return Array.from(codes, charFromU32).join("");
}

/** Text that comes in from JavaScript: a lone surrogate becomes U+FFFD. */
export function textIn(text: string): string {
  return text.replace(/\p{Cs}/gu, "\ufffd");
}

/** Text that leaves Bend: a code that is not a scalar value becomes U+FFFD. */
export function textOut(text: string): string {
  return text.replace(/\p{Cs}{4}/gu, "\ufffd");
}
