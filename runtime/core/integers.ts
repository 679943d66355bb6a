// The operations of `Nat` and `U32` that need more than an operator. Each gives what its equations in Base give.

import { fatal } from "./fatal.js";
import { type Maybe, type Nat, NONE, some, type U32 } from "./values.js";

/** 2^48 − 1. A sum or product that passes it may be rounded, but never back into range. */
export const MAX_NAT = 0xffff_ffff_ffff;
export const MAX_U32 = 0xffff_ffff;

function overflow(): never {
  return fatal("a Nat past the largest immediate 2^48-1");
}

/** Checks a sum or a product. The limit is spelled out, since a bundler turns a constant into a variable. */
export function inNatRange(value: number): Nat {
  return value > 0xffff_ffff_ffff ? overflow() : value;
}

export function natSub(a: Nat, b: Nat): Nat {
  return a > b ? a - b : 0;
}

export function natDiv(a: Nat, b: Nat): Nat {
  return b === 0 ? 0 : Math.floor(a / b);
}

export function natMod(a: Nat, b: Nat): Nat {
  return b === 0 ? a : a % b;
}

export function natPow(base: Nat, exponent: Nat): Nat {
  if (base < 2) return exponent === 0 ? 1 : base;
  let power = 1;
  for (let left = exponent; left > 0; left--) power = inNatRange(power * base);
  return power;
}

export function u32Mod(a: U32, b: U32): U32 {
  return b === 0 ? a : a % b;
}

// JavaScript takes a shift's count modulo 32, and Bend does not.
export function u32Shln(a: U32, count: Nat): U32 {
  return count < 32 ? (a << count) >>> 0 : 0;
}

export function u32Shrn(a: U32, count: Nat): U32 {
  return count < 32 ? a >>> count : 0;
}

export function u32Pow(base: U32, exponent: Nat): U32 {
  let power = 1;
  for (let square = base, left = exponent; left > 0; square = Math.imul(square, square), left = Math.floor(left / 2)) {
    if (left % 2 === 1) power = Math.imul(power, square);
  }
  return power >>> 0;
}

export function u32Log2(a: U32): Nat {
  return 31 - Math.clz32(a | 1);
}

export function u32Popcount(a: U32): Nat {
  const by2 = a - ((a >>> 1) & 0x5555_5555);
  const by4 = (by2 & 0x3333_3333) + ((by2 >>> 2) & 0x3333_3333);
  return Math.imul((by4 + (by4 >>> 4)) & 0x0f0f_0f0f, 0x0101_0101) >>> 24;
}

export function u32Ctz(a: U32): Nat {
  return 32 - Math.clz32(~a & (a - 1));
}

export function natShow(n: Nat): string {
  return `${n}`;
}

export function u32Show(a: U32): string {
  return `${a}`;
}

export function u32Hex(a: U32): string {
  return a === 0 ? "" : a.toString(16);
}

function readDigits(text: string, largest: number): Maybe<number> {
  const value = Number(text);
  return value <= largest && /^\d+$/.test(text) ? some(value) : NONE;
}

export function natRead(text: string): Maybe<Nat> {
  return readDigits(text, MAX_NAT);
}

export function u32Read(text: string): Maybe<U32> {
  return readDigits(text, MAX_U32);
}
