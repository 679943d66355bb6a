// Native arithmetic: shortcuts for Base's `Nat` and `U32` defs on literals.
// Each gives what the def's equations give, forces only what they force, and may decline, which unfolds the def.

import { root } from "../core/names.js";
import { asNatural, numeral, successors } from "./literals.js";
import { apply, type Call, construction, type Natural, NOTHING, type Value, type Whnf } from "./values.js";

export type Shortcut = Readonly<{
  /** The arguments that the def forces, in order, for as long as each is a successor or a `U32` literal. */
  inspects: readonly number[];
  /** A successor is not enough: the def counts down to zero before it looks further. */
  countsDown?: true;
  /** `args` has the inspected arguments in normal form. `self` is the def with no arguments. */
  compute: (args: readonly Value[], self: Call) => Value | undefined;
}>;

/** Whether a def goes on to its next argument after seeing this one, with a shortcut still in reach. */
export function keepsInspecting({ countsDown }: Shortcut, argument: Whnf): boolean {
  return argument.kind === "u32" || ((countsDown ? countOf(argument) : asNatural(argument)?.count) ?? 0) > 0;
}

const exactly = (count: number, base?: Value): Value | undefined =>
  Number.isSafeInteger(count) ? successors(count, base) : undefined;
const without = (count: number, from: Natural): Value => successors(from.count - count, from.base);
const word = (bits: number): Value => ({ kind: "u32", bits: bits >>> 0 });

/** The number that `value` is, if it is a numeral as it stands. */
function countOf(value: Value): number | undefined {
  const natural = asNatural(value);
  return natural?.base === undefined ? natural?.count : undefined;
}

/** For a def that recurses on its first argument alone. */
function onSuccessors(
  compute: (x: Natural, others: readonly Value[], self: Call) => Value | undefined,
): Shortcut["compute"] {
  return ([first, ...others], self) => {
    const x = asNatural(first);
    return x && compute(x, others, self);
  };
}

/** For a def that takes a successor from both arguments at each step, and keeps it or not. */
function inStep(keepsSuccessors: boolean): Shortcut {
  return {
    inspects: [0, 1],
    compute: onSuccessors((x, [second], self) => {
      const y = asNatural(second);
      if (y === undefined) return undefined;
      const shared = Math.min(x.count, y.count);
      return successors(keepsSuccessors ? shared : 0, apply(self, [without(shared, x), without(shared, y)]));
    }),
  };
}

const multiply = onSuccessors((x, [y], self) => {
  const factor = countOf(y);
  return factor === undefined ? undefined : exactly(x.count * factor, x.base && apply(self, [x.base, y]));
});

function power([x, y]: readonly Value[]): Value | undefined {
  const base = countOf(x);
  const exponent = countOf(y);
  if (base === undefined || exponent === undefined) return undefined;
  if (base === 1) return numeral(1);
  return exponent > 53 ? undefined : exactly(Number(BigInt(base) ** BigInt(exponent)));
}

/** The counting loop `go(x, gap, quotient, remainder)`, whose divisor is `gap + remainder + 1`. */
const divide = onSuccessors((x, others, self) => {
  const [gap, quotient, remainder] = others.map(countOf);
  if (gap === undefined || quotient === undefined || remainder === undefined) return undefined;
  if (!Number.isSafeInteger(x.count + gap + quotient + remainder + 1)) return undefined;
  const divisor = gap + remainder + 1;
  const left = (x.count + remainder) % divisor;
  const counts = [divisor - 1 - left, quotient + (x.count + remainder - left) / divisor, left];
  return apply(self, [x.base ?? numeral(0), ...counts.map(numeral)]);
});

function onWord(compute: (x: number) => Value): Shortcut {
  return { inspects: [0], compute: ([x]) => (x.kind === "u32" ? compute(x.bits) : undefined) };
}

function onWords(compute: (x: number, y: number) => Value): Shortcut {
  return {
    inspects: [0, 1],
    compute: ([x, y]) => (x.kind === "u32" && y.kind === "u32" ? compute(x.bits, y.bits) : undefined),
  };
}

function onWordAndCount(compute: (x: number, count: number) => number): Shortcut {
  return {
    inspects: [1, 0],
    countsDown: true,
    compute: ([x, y]) => {
      const count = countOf(y);
      return x.kind === "u32" && count !== undefined ? word(compute(x.bits, count)) : undefined;
    },
  };
}

function wordPower(x: number, exponent: number): number {
  if (exponent === 0) return 1;
  return Math.imul(exponent % 2 === 1 ? x : 1, wordPower(Math.imul(x, x), Math.floor(exponent / 2)));
}

/** By the name that the def has in Base. Only Base's own declarations may be looked up here. */
export const shortcuts: ReadonlyMap<string, Shortcut> = new Map<string, Shortcut>([
  [
    "Nat.double",
    { inspects: [0], compute: onSuccessors((x, _, self) => exactly(2 * x.count, x.base && apply(self, [x.base]))) },
  ],
  [
    "Nat.add",
    { inspects: [0], compute: onSuccessors((x, [y], self) => exactly(x.count, x.base ? apply(self, [x.base, y]) : y)) },
  ],
  ["Nat.mul", { inspects: [0, 1], compute: multiply }],
  ["Nat.pow", { inspects: [1, 0], compute: power }],
  ["Nat.sub", inStep(false)],
  ["Nat.cmp", inStep(false)],
  ["Nat.min", inStep(true)],
  ["Nat.max", inStep(true)],
  ["Nat.divmod.go", { inspects: [0], compute: divide }],
  ["U32.from_nat", { inspects: [0], compute: onSuccessors((x) => (x.base ? undefined : word(x.count))) }],
  ["U32.to_nat", onWord(numeral)],
  ["U32.inc", onWord((x) => word(x + 1))],
  ["U32.not", onWord((x) => word(~x))],
  ["U32.shl", onWord((x) => word(x << 1))],
  ["U32.shr", onWord((x) => word(x >>> 1))],
  ["U32.add", onWords((x, y) => word(x + y))],
  ["U32.sub", onWords((x, y) => word(x - y))],
  ["U32.mul", onWords((x, y) => word(Math.imul(x, y)))],
  ["U32.div", onWords((x, y) => word(y === 0 ? 0 : x / y))],
  ["U32.mod", onWords((x, y) => word(y === 0 ? x : x % y))],
  ["U32.and", onWords((x, y) => word(x & y))],
  ["U32.or", onWords((x, y) => word(x | y))],
  ["U32.xor", onWords((x, y) => word(x ^ y))],
  ["U32.cmp", onWords((x, y) => construction(root.name(x < y ? "LT" : x > y ? "GT" : "EQ"), NOTHING))],
  ["U32.shln", onWordAndCount((x, count) => (count < 32 ? x << count : 0))],
  ["U32.shrn", onWordAndCount((x, count) => (count < 32 ? x >>> count : 0))],
  ["U32.pow", onWordAndCount(wordPower)],
]);
