// What an exported function does with the values that JavaScript gives it. Each check returns the value to use.

import { type Cells, copyArray } from "./arrays.js";
import { textIn } from "./characters.js";
import { MAX_NAT, MAX_U32 } from "./integers.js";
import { type Char, type F32, type List, listOf, type Nat, type U32 } from "./values.js";

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `the bigint ${value}n`;
  if (Object(value) !== value) return String(value);
  const { $: tag } = value as { $?: unknown };
  if (typeof tag === "string") return `an object whose $ is ${describe(tag)}`;
  return `a value of type ${(value as object).constructor?.name ?? "Object"}`;
}

function wrongType(value: unknown, callee: string, parameter: string, expected: string): never {
  throw new TypeError(`${callee}: expected ${parameter} to be ${expected}, but found ${describe(value)}`);
}

function outOfRange(found: string, callee: string, parameter: string, expected: string): never {
  throw new RangeError(`${callee}: expected ${parameter} to be ${expected}, but found ${found}`);
}

function checkWhole(value: unknown, callee: string, parameter: string, type: string, largest: number): number {
  // Adding zero turns minus zero into the zero that Bend has.
  if (Number.isInteger(value) && (value as number) >= 0 && (value as number) <= largest) return (value as number) + 0;
  const expected = `a ${type} (a whole number from 0 to ${largest})`;
  if (typeof value !== "number") wrongType(value, callee, parameter, expected);
  return outOfRange(`${value}`, callee, parameter, expected);
}

export function checkNat(value: unknown, callee: string, parameter: string): Nat {
  return checkWhole(value, callee, parameter, "Nat", MAX_NAT);
}

export function checkU32(value: unknown, callee: string, parameter: string): U32 {
  return checkWhole(value, callee, parameter, "U32", MAX_U32);
}

export function checkF32(value: unknown, callee: string, parameter: string): F32 {
  return typeof value === "number" ? Math.fround(value) : wrongType(value, callee, parameter, "an F32 (a number)");
}

export function checkBool(value: unknown, callee: string, parameter: string): boolean {
  return typeof value === "boolean" ? value : wrongType(value, callee, parameter, "a Bool (a boolean)");
}

export function checkString(value: unknown, callee: string, parameter: string): string {
  return typeof value === "string" ? textIn(value) : wrongType(value, callee, parameter, "a String");
}

export function checkChar(value: unknown, callee: string, parameter: string): Char {
  const expected = "a Char (a string of one code point)";
  if (typeof value !== "string") wrongType(value, callee, parameter, expected);
  return /^.$/su.test(value) ? textIn(value) : outOfRange(describe(value), callee, parameter, expected);
}

/** Indexes wrap by a mask, so any other length would skip cells. The cells themselves are not checked. */
export function checkCells<Block extends Cells<unknown>>(value: Block, callee: string, parameter: string): Block {
  const expected = "an array whose length is a power of two";
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) wrongType(value, callee, parameter, expected);
  const { length } = value;
  return length > 0 && (length & (length - 1)) === 0
    ? value
    : outOfRange(`length ${length}`, callee, parameter, expected);
}

/** A typed array would cut down whatever else is written to it. */
export function checkArray<A>(value: A[], callee: string, parameter: string): A[] {
  if (ArrayBuffer.isView(value)) wrongType(value, callee, parameter, "a plain array");
  return checkCells(value, callee, parameter);
}

/** The array, or a copy if it shares memory with one of the `others`: in Bend, a write to one shows in no other. */
export function unshared<Block extends Cells<unknown>>(array: Block, ...others: unknown[]): Block {
  const memoryOf = (cells: unknown): unknown => (ArrayBuffer.isView(cells) ? cells.buffer : cells);
  return others.some((other) => memoryOf(other) === memoryOf(array)) ? copyArray(array) : array;
}

/** A `Float32Array` is taken as it is, and any other array is checked cell by cell and copied. */
export function checkF32Array(value: Cells<F32>, callee: string, parameter: string): Float32Array {
  checkCells(value, callee, parameter);
  if (value instanceof Float32Array) return value;
  return Float32Array.from(value, (cell) => checkF32(cell, callee, `each cell of ${parameter}`));
}

/** A `Uint32Array` is taken as it is, and any other array is checked cell by cell and copied. */
export function checkU32Array(value: Cells<U32>, callee: string, parameter: string): Uint32Array {
  checkCells(value, callee, parameter);
  if (value instanceof Uint32Array) return value;
  return Uint32Array.from(value, (cell) => checkU32(cell, callee, `each cell of ${parameter}`));
}

/** Refuses what is not an object with one of these tags. Its fields are not looked at. */
export function checkTag<Value>(value: Value, tags: readonly string[], callee: string, parameter: string): Value {
  if (tags.includes((value as { $: string } | undefined)?.$ as string)) return value;
  const hint = tags.includes("Con") ? " (toList makes a list from an array)" : "";
  return wrongType(value, callee, parameter, `an object whose $ is "${tags.join('" or "')}"${hint}`);
}

type Check<A> = (value: unknown, callee: string, parameter: string) => A;

/** One cell in so many of a checked list is remembered, so that a list that is passed again is not walked again. */
const CELLS_PER_MARK = 32;
const checkedLists = /* @__PURE__ */ new WeakMap<object, unknown>();

const LIST_TAGS = ["Nil", "Con"];

function checkTail<A>({ tail }: { tail: List<A> }, callee: string, parameter: string): List<A> {
  return tail?.$ === "Con" || tail?.$ === "Nil" ? tail : checkTag(tail, LIST_TAGS, callee, `each tail of ${parameter}`);
}

/** Remembers that the first `count` cells have passed `check`. */
function mark<A>(list: List<A>, count: number, check: unknown): List<A> {
  for (let cell = list, left = count; left >= CELLS_PER_MARK && cell.$ === "Con"; cell = cell.tail) {
    if (left-- % CELLS_PER_MARK === 0) checkedLists.set(cell, check);
  }
  return list;
}

/** Refuses what is not a list to its end. Its elements are not looked at. */
export function checkTails<Value>(value: Value, callee: string, parameter: string): Value {
  const list = checkTag(value as List<unknown>, LIST_TAGS, callee, parameter);
  let count = 0;
  for (let rest = list; rest.$ === "Con" && !checkedLists.has(rest); rest = checkTail(rest, callee, parameter)) count++;
  return mark(list, count, checkTails) as Value;
}

/** Checks each element. The list is copied only if a check changes one, as by rounding it. */
export function checkList<A>(list: List<A>, check: Check<A>, callee: string, parameter: string): List<A> {
  const element = `each element of ${parameter}`;
  const items: A[] = [];
  let isSame = true;
  let rest = checkTag(list, LIST_TAGS, callee, parameter);
  for (; rest.$ === "Con" && checkedLists.get(rest) !== check; rest = checkTail(rest, callee, parameter)) {
    const item = check(rest.head, callee, element);
    items.push(item);
    isSame &&= Object.is(item, rest.head);
  }
  return mark(isSame ? list : listOf(items, rest), items.length, check);
}
