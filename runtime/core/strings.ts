// Twins of Base's defs on text: each gives what the equations give, without taking its strings apart.

import { charFromU32, codeAt, codeWidth } from "./characters.js";
import { type Char, type Cmp, EQ, GT, type List, LT, listOf, type Maybe, type Nat, NIL, NONE, some } from "./values.js";

/** Whether each character is one unit. An engine that stores the text in bytes answers without reading it. */
function isNarrow(text: string): boolean {
  return !/[\ud800-\udfff]/.test(text);
}

/** Up to this index, counting characters is quicker than asking `isNarrow`. */
const SHORT = 16;

/** The offset at which the character of this index starts, or the end of the text. */
function offsetOf(text: string, index: Nat): number {
  if (index > SHORT && isNarrow(text.slice(0, index))) return Math.min(index, text.length);
  let offset = 0;
  for (let left = index; left > 0 && offset < text.length; left--) offset += codeWidth(codeAt(text, offset));
  return offset;
}

function characters(text: string): Char[] {
  return text.match(/\p{Cs}{4}|./gsu) ?? [];
}

export function stringLength(text: string): Nat {
  if (isNarrow(text)) return text.length;
  let count = 0;
  for (let offset = 0; offset < text.length; count++) offset += codeWidth(codeAt(text, offset));
  return count;
}

export function stringTake(text: string, count: Nat): string {
  return text.slice(0, offsetOf(text, count));
}

export function stringDrop(text: string, count: Nat): string {
  return text.slice(offsetOf(text, count));
}

export function stringGet(text: string, index: Nat): Maybe<Char> {
  const offset = offsetOf(text, index);
  return offset < text.length ? some(charFromU32(codeAt(text, offset))) : NONE;
}

export function stringReverse(text: string): string {
  return characters(text).reverse().join("");
}

export function stringToList(text: string): List<Char> {
  return listOf(characters(text), NIL);
}

export function stringFromList(list: List<Char>): string {
  return stringJoin(list, "");
}

export function stringConcat(parts: List<string>): string {
  return stringJoin(parts, "");
}

export function stringJoin(parts: List<string>, separator: string): string {
  if (parts.$ === "Nil") return "";
  // Unlike an array's `join`, `+` does not copy a long part.
  let text = parts.head;
  for (let rest = parts.tail; rest.$ === "Con"; rest = rest.tail) text += separator + rest.head;
  return text;
}

export function stringRepeat(text: string, count: Nat): string {
  return text.repeat(count);
}

export function stringToUpper(text: string): string {
  return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

export function stringToLower(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** JavaScript's `<` compares UTF-16 units, which puts U+FFFF after the code points above it. */
export function stringOrder(a: string, b: string): Cmp {
  if (a === b) return EQ;
  const shorter = Math.min(a.length, b.length);
  for (let offset = 0; offset < shorter; ) {
    const x = codeAt(a, offset);
    const y = codeAt(b, offset);
    if (x !== y) return x < y ? LT : GT;
    offset += codeWidth(x);
  }
  return a.length === b.length ? EQ : a.length < b.length ? LT : GT;
}

export function stringStartsWith(text: string, prefix: string): boolean {
  return text.startsWith(prefix);
}

export function stringEndsWith(text: string, suffix: string): boolean {
  return text.endsWith(suffix);
}

export function stringContains(text: string, pattern: string): boolean {
  return text.includes(pattern);
}

export function stringSplit(text: string, separator: Char): List<string> {
  return listOf(text.split(separator), NIL);
}

function isSpace(unit: number): boolean {
  return unit === 32 || (unit >= 9 && unit <= 13);
}

export function stringTrimStart(text: string): string {
  let start = 0;
  while (start < text.length && isSpace(text.charCodeAt(start))) start++;
  return text.slice(start);
}

export function stringTrimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && isSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}
