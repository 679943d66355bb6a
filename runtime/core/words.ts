// The `Word` inside a `U32` or an `F32`, built only where a program takes a number apart bit by bit.

import type { Nat, U32 } from "./values.js";

type Word = { $: "WNil" } | { $: "WCon"; head: boolean; tail: Word };

/** The bits from `start` on, least significant first. */
export function wordOfBits(bits: U32, start: Nat): unknown {
  let word: Word = { $: "WNil" };
  for (let index = 31; index >= start; index--) word = { $: "WCon", head: ((bits >>> index) & 1) === 1, tail: word };
  return word;
}

export function bitsOfWord(word: unknown): U32 {
  let bits = 0;
  for (let rest = word as Word, weight = 1; rest.$ === "WCon"; rest = rest.tail, weight *= 2) {
    if (rest.head) bits += weight;
  }
  return bits;
}
