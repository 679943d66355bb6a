// Explanations of the errors in proofs, and of what keeps a program from the verdict `ok`.

import { type Catalogue, mended } from "./entry.js";

export const proofErrors: Catalogue = {
  "not-equal": {
    summary: "the two sides of `{==}` do not reduce to the same term",
    explanation:
      "`{==}` proves an equation whose sides reduce to the same term. A call reduces only when the arguments " +
      "that its def matches on are constructors. `Nat.add` matches on its first, so `Nat.add(0n, n)` is `n`, " +
      "and `Nat.add(n, 0n)` is stuck.\n\n" +
      "Match on the variable that a call is stuck on, and rewrite with the def itself at the smaller value: " +
      "that is a proof by induction. If nothing is stuck, the claim is false. `F32` operations never reduce.",
    ...mended(
      `
def add_zero(n: Nat) -> {n == Nat.add(n, 0n) : Nat}:
  {==}`,
      "  {==}",
      "  match n:\n    case 0n: {==}\n    case 1n+p:\n      %add_zero(p) : {1n+p == 1n+_ : Nat}\n      {==}",
    ),
  },
  "rewrite-mismatch": {
    summary: "a rewrite's motive does not give the goal",
    explanation:
      "In `%e : P; rest`, the evidence `e` proves `{a == b : T}`, and the motive `P` is the goal with `_` in " +
      "the places to change. With `b` for `_`, the motive must be the goal. With `a` for `_`, it is what `rest` " +
      "has to prove.\n\n" +
      "Put `?goal` in place of the rewrite to see the goal, copy it, and write `_` for `b`.",
    ...mended(
      `
def lift(-a: Nat, -b: Nat, e: {a == b : Nat}) -> {1n+a == 1n+b : Nat}:
  %e : {a == _ : Nat}
  {==}`,
      "{a == _ :",
      "{1n+a == 1n+_ :",
    ),
  },
  "rewrite-reversed": {
    summary: "a rewrite uses its equation in the wrong direction",
    explanation:
      "With evidence of `{a == b : T}`, a rewrite finds `b` in the goal and leaves `a` in its place. To replace " +
      "`a` by `b`, turn the evidence round with `Equal.sym(T, a, b, e)`.",
    ...mended(
      `
def doubled(-n: Nat, e: {n == 2n : Nat}) -> {Nat.double(n) == 4n : Nat}:
  %e : {Nat.double(_) == 4n : Nat}
  {==}`,
      "%e",
      "%Equal.sym(Nat, n, 2n, e)",
    ),
  },
  "not-an-equation": {
    summary: "a rewrite's evidence does not prove an equation",
    explanation:
      "What follows `%` must have a type `{a == b : T}`. A lemma about all values is a function, and must be " +
      "applied to the values that the goal is about.",
    ...mended(
      `
def swapped(a: U32, b: U32) -> {U32.inc(U32.add(a, b)) == U32.inc(U32.add(b, a)) : U32}:
  %U32.add_comm : {U32.inc(U32.add(a, b)) == U32.inc(_) : U32}
  {==}`,
      "%U32.add_comm",
      "%U32.add_comm(a, b)",
    ),
  },
  hole: {
    summary: "a named hole asks what belongs in its place",
    explanation:
      "`?name` is a question to the checker. The answer is the type that is needed there, and each variable in " +
      "scope with its quantity: `-x` is erased, `+x` is reusable, and a plain `x` can be used once. Replace the " +
      "hole by a term of that type, or by `?TODO` to leave it for later.",
    ...mended(
      `
def zero_add(n: Nat) -> {Nat.add(0n, n) == n : Nat}:
  ?goal`,
      "?goal",
      "{==}",
    ),
  },
  "law-not-proved": {
    summary: "a law is used, but nothing proves it",
    explanation:
      "A law only states a claim. Code can use it below the def that proves it, which has the law's name and " +
      "bare parameters. To try a law out first, prove it by `?TODO`; the verdict is then `incomplete`.",
    ...mended(
      `
law zero_add:
  for n: Nat
  {Nat.add(0n, n) == n : Nat}

def zero_add_five() -> {Nat.add(0n, 5n) == 5n : Nat}:
  zero_add(5n)`,
      "def zero_add_five",
      "def zero_add(n):\n  {==}\n\ndef zero_add_five",
    ),
  },
  "open-law": {
    summary: "a law has no proof",
    explanation:
      "A law is proved by a later def of the same name, in the same file or in one that imports it. That def " +
      "has bare parameter names and no result type. While a law is open, the verdict is `incomplete`.",
    ...mended(
      `
law zero_add:
  for n: Nat
  {Nat.add(0n, n) == n : Nat}`,
      ": Nat}",
      ": Nat}\n\ndef zero_add(n):\n  {==}",
    ),
  },
  todo: {
    summary: "a `?TODO` is left in the program",
    explanation:
      "`?TODO` stands for a term of any type, so that the rest of the program can be checked. While one is " +
      "left, in any loaded file, the verdict is `incomplete`.",
    ...mended(
      `
def answer() -> U32:
  ?TODO`,
      "?TODO",
      "42",
    ),
  },
  promise: {
    summary: "a def relies on something that is taken on trust",
    explanation:
      "An `@unsafe` def need not end, and a foreign def has a body that is not checked. Either could stand for " +
      "a proof of anything, so a program that mentions one has the verdict `unsafe`. It can still be built and " +
      "run. The report shows the chain of defs that leads to each promise.",
    ...mended(
      `
@unsafe
def halve(n: Nat) -> Nat:
  match n:
    case 2n+p: 1n+halve(p)
    case _: 0n

def quarter(n: Nat) -> Nat:
  halve(halve(n))`,
      "@unsafe\n",
      "",
    ),
  },
};
