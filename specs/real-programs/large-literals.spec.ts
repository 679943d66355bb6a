// How a published library works with numbers up to 2^20.

import { habit } from "./habit.js";

const doublings = (inner) => `${"Nat.double(".repeat(12)}${inner}${")".repeat(12)}`;
const steps = Array.from({ length: 256 }, (_, k) => k);
const claim = (k) => `{Nat.mul(${k}n, 4096n) == ${k * 4096}n : Nat}`;
const step = `
def step(-k: Nat, -total: Nat, known: {Nat.mul(k, 4096n) == total : Nat}) -> {Nat.mul(1n+k, 4096n) == 4096n+total : Nat}:
  Equal.cong(Nat, Nat, x => Nat.add(4096n, x), Nat.mul(k, 4096n), total, known)`;

habit(
  "a field's type compares with 1048576n",
  `
type Extent is Data:
  Extent{size: Nat, fits: {Nat.is_le(size, 1048576n) == True{} : Bool}}
def largest() -> Extent:
  Extent{1048576n, {==}}
def rebuilt(extent: Extent) -> Extent:
  Extent{size, fits} = extent
  Extent{size, fits}
def smaller(-n: Nat, fits: {Nat.is_le(1n+n, 1048576n) == True{} : Bool}) -> {Nat.is_le(n, 1048575n) == True{} : Bool}:
  fits`,
  ["Extent{1048576n", "Extent{1048577n"],
);

habit(
  "`{==}` converts a word to 1048576n",
  `
def converted() -> {U32.to_nat(1048576) == 1048576n : Nat}:
  {==}
def through_bits() -> {Word.to_nat(32n, ${"WCon{False{}, ".repeat(20)}WCon{True{}, Word.zero(11n)}${"}".repeat(20)}) == 1048576n : Nat}:
  {==}
def back() -> {U32.from_nat(1048576n) == 1048576 : U32}:
  {==}`,
  ["(1048576) ==", "(1048575) =="],
);

habit(
  "`{==}` multiplies to 1048576n",
  `
def product() -> {Nat.mul(256n, 4096n) == 1048576n : Nat}:
  {==}`,
  ["256n", "255n"],
);

habit(
  "`Nat.add(4096n, x)` is `4096n+x`, and `4096n+` of a literal is the sum",
  `
def spelt(-x: Nat) -> {Nat.add(4096n, x) == 4096n+x : Nat}:
  {==}
def stacked(-x: Nat) -> {4096n+x == 256n+3840n+x : Nat}:
  {==}
def plus(x: Nat) -> Nat:
  4096n+x
def summed() -> {(plus(1044480n), 4096n+8192n) == (1048576n, 12288n) : Nat & Nat}:
  {==}`,
  ["3840n", "3841n"],
);

habit(
  "twelve doublings reach 4096n, round a literal and round a variable",
  `
def closed() -> {${doublings("1n")} == 4096n : Nat}:
  {==}
def open(-x: Nat) -> {${doublings("1n+x")} == Nat.add(4096n, ${doublings("x")}) : Nat}:
  {==}`,
  ["== 4096n :", "== 4095n :"],
);

habit(
  "a chain of 256 steps of 4096, as defs",
  `${step}
def rows0() -> {Nat.mul(0n, 4096n) == 0n : Nat}:
  {==}
${steps.map((k) => `def rows${k + 1}() -> ${claim(k + 1)}:\n  step(${k}n, ${k * 4096}n, rows${k}())`).join("\n")}`,
  ["step(255n, 1044480n", "step(255n, 1044481n"],
);

habit(
  "a chain of 256 steps of 4096, as one term",
  `${step}
def rows() -> ${claim(256)}:
  ${steps.reduce((inner, k) => `step(${k}n, ${k * 4096}n, ${inner})`, "{==}")}`,
  ["step(100n, 409600n", "step(100n, 409601n"],
);

habit(
  "equal spellings pass through `Equal.trans` without being evaluated",
  `
def tower(n: Nat) -> Nat:
  match n:
    case 0n: 1n
    case 1n++p: Nat.add(tower(p), tower(p))
def joined(
  -total: Nat, first: {tower(60n) == Nat.double(tower(59n)) : Nat}, second: {Nat.double(tower(59n)) == total : Nat}
) -> {tower(60n) == total : Nat}:
  Equal.trans(Nat, tower(60n), Nat.double(tower(59n)), total, first, second)
def closed() -> {U32.to_nat(1048576) == Nat.mul(256n, 4096n) : Nat}:
  Equal.trans(Nat, U32.to_nat(1048576), 1048576n, Nat.mul(256n, 4096n), {==}, {==})`,
  ["), 1048576n,", "), 1048575n,"],
);
