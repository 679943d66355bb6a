// The axioms of `F32` that need more than an operator and `Math.fround`: bit patterns, conversions and text.

import { type F32, type Maybe, NONE, some, type U32 } from "./values.js";

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(4));
const QUIET_NAN = 0x7fc0_0000;

/** Every NaN shows one pattern, as engines and wasm differ in the ones that they make. */
export function f32Bits(a: F32): U32 {
  if (Number.isNaN(a)) return QUIET_NAN;
  scratch.setFloat32(0, a, true);
  return scratch.getUint32(0, true);
}

export function f32FromBits(bits: U32): F32 {
  scratch.setUint32(0, bits, true);
  return scratch.getFloat32(0, true);
}

export function f32ToU32(a: F32): U32 {
  return a >= 0 && a < 2 ** 32 ? a >>> 0 : 0;
}

/** IEEE 754 gives 1 in two places where JavaScript gives NaN. */
export function f32Pow(a: F32, b: F32): F32 {
  return a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : Math.fround(a ** b);
}

/** The float nearest to an unsigned decimal. */
function roundDecimal(decimal: string): F32 {
  const double = Number(decimal);
  const near = Math.fround(double);
  // Rounding twice errs only when the double lies midway between two floats, or between the last one and 2^128.
  const far = 2 * double - Math.min(near, 2 ** 128);
  if (near === double || double >= 2 ** 128 || Math.fround(far) !== far) return near;
  const excess = excessOver(decimal, double);
  if (excess === 0n) return near;
  return excess > 0n ? Math.max(near, far) : Math.min(near, far);
}

/** A number with the sign of `decimal − midpoint`. Every midpoint is a whole multiple of 2^−150. */
function excessOver(decimal: string, midpoint: number): bigint {
  const [mantissa, exponent = "0"] = decimal.toLowerCase().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  const tens = Number(exponent) - fraction.length;
  const exact = (BigInt(whole + fraction) << 150n) * 10n ** BigInt(Math.max(tens, 0));
  return exact - BigInt(midpoint * 2 ** 150) * 10n ** BigInt(Math.max(-tens, 0));
}

export function f32Read(text: string): Maybe<F32> {
  const match = /^[\t-\r ]*([+-]?)(?:((?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)|(inf|infinity)|nan)$/i.exec(text);
  if (match === null) return NONE;
  const [, sign, decimal, infinity] = match;
  const size = decimal ? roundDecimal(decimal) : infinity ? Infinity : NaN;
  return some(sign === "-" ? -size : size);
}

export function f32Show(a: F32): string {
  if (a < 0 || Object.is(a, -0)) return `-${f32Show(-a)}`;
  if (Number.isNaN(a)) return "nan";
  if (a === Infinity) return "inf";
  let digits = 1;
  while (digits < 9 && roundDecimal(a.toPrecision(digits)) !== a) digits++;
  return `${Number(a.toPrecision(digits))}`;
}
