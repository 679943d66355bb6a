// The values of literal tokens (`lit.*`).

import type { IToken } from "chevrotain";
import type { Source } from "../source/source.js";
import { SyntaxFailure } from "./problems.js";
import { endOf } from "./tokens.js";

export const largestNumeral = 4294967295;

const nameCharacters = /[\w.]+/y;

/** `lit.u32`, `lit.nat`. The token may also be the `3n+` of a successor. */
export function wholeValue(source: Source, token: IToken, type: "U32" | "Nat"): number {
  const start = token.startOffset;
  nameCharacters.lastIndex = endOf(token);
  if (!token.image.endsWith("+") && nameCharacters.test(source.text)) {
    throw new SyntaxFailure({ code: "bad-number", span: source.span(start, nameCharacters.lastIndex) });
  }
  const value = Number.parseInt(token.image, 10);
  if (value <= largestNumeral) return value;
  throw new SyntaxFailure({ code: "number-too-large", span: source.span(start, endOf(token)), type });
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);
const infinityBits = 0x7f800000;

/** `lit.f32`: the bits of the binary32 nearest to the exact decimal. */
export function floatValue(source: Source, token: IToken): number {
  const bits = roundOnce(token.image);
  if (bits < infinityBits) return bits;
  const span = source.span(token.startOffset, endOf(token));
  throw new SyntaxFailure({ code: "number-too-large", span, type: "F32" });
}

/** Rounding through a double is wrong only if the double is a midpoint of two floats and the decimal is not. */
function roundOnce(decimal: string): number {
  const double = Number(decimal);
  float[0] = double;
  const rounded = floatBits[0];
  const below = float[0] > double ? rounded - 1 : rounded;
  if (below === infinityBits || (magnitude(below) + magnitude(below + 1)) / 2 !== double) return rounded;
  const [whole, fraction, exponent = "0"] = decimal.split(/[.eE]/);
  const scale = BigInt(exponent) - BigInt(fraction.length);
  // Every midpoint is a whole multiple of 2^-150.
  const exact = (BigInt(whole + fraction) << 150n) * 10n ** (scale > 0n ? scale : 0n);
  const midpoint = BigInt(double * 2 ** 150) * 10n ** (scale < 0n ? -scale : 0n);
  if (exact === midpoint) return rounded;
  return exact < midpoint ? below : below + 1;
}

function magnitude(bits: number): number {
  floatBits[0] = bits;
  return bits === infinityBits ? 2 ** 128 : float[0];
}

const goodEscape = /\\(?:[uU]\{([\da-fA-F]{1,8})\}|([ntr0\\'"]))/y;
const badEscape = /\\(?:[uU]\{\w*\}?|[\s\S]?)/uy;
const escapedCodes = new Map(Object.entries({ n: 10, t: 9, r: 13, 0: 0, "\\": 92, "'": 39, '"': 34 }));

/** `lit.char`, `lit.string`, `lit.escape`: the code points between a token's quotes. */
export function quotedCodes(source: Source, token: IToken): number[] {
  const { image, startOffset } = token;
  const codes: number[] = [];
  let at = 1;
  while (at < image.length - 1) {
    const code = image.codePointAt(at) as number;
    if (code !== 92) {
      codes.push(code);
      at += code > 0xffff ? 2 : 1;
      continue;
    }
    goodEscape.lastIndex = at;
    const match = goodEscape.exec(image);
    if (match === null) {
      badEscape.lastIndex = at;
      badEscape.test(image);
      const span = source.span(startOffset + at, startOffset + badEscape.lastIndex);
      throw new SyntaxFailure({ code: "bad-escape", span });
    }
    codes.push(escapedCodes.get(match[2]) ?? Number.parseInt(match[1], 16));
    at = goodEscape.lastIndex;
  }
  if (at === image.length - 1 && image[at] === image[0]) return codes;
  throw new SyntaxFailure({ code: "unclosed-string", span: source.span(startOffset, startOffset + 1) });
}
