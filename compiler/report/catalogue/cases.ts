// Explanations of the errors in matches and in recursion.

import { type Catalogue, mended } from "./entry.js";

export const caseErrors: Catalogue = {
  "missing-cases": {
    summary: "a match does not cover every value",
    explanation:
      "A def must give a result for every argument. Add the cases that are listed, or end with a case of `_`. A " +
      "match on a number, a character or a string always needs that last case.\n\n" +
      "Cases may be left out where an earlier variable, not erased, has an empty type, since they cannot then " +
      "arise.",
    ...mended(
      `
def both(a: Bool, b: Bool) -> Bool:
  match a b:
    case True{} True{}: True{}
    case False{} _: False{}`,
      "False{} _:",
      "_ _:",
    ),
  },
  "wrong-pattern": {
    summary: "a pattern belongs to another type than the matched value",
    explanation:
      "Each constructor belongs to one datatype, and the patterns of a match must be those of the matched " +
      "value's type. In a written matcher, `\\{…}`, each constructor has at most one arm.",
    ...mended(
      `
def is_missing(m: Maybe<Nat>) -> Bool:
  match m:
    case Nil{}: True{}
    case _: False{}`,
      "Nil{}",
      "None{}",
    ),
  },
  "not-matchable": {
    summary: "the matched value's type is not a datatype",
    explanation:
      "Only a datatype has cases. Functions, equations and type variables have none. A type that a def computes " +
      "must reduce to a datatype first: where it depends on a variable, match on that variable before the " +
      "value.",
    ...mended(
      `
def Cell(full: Bool) -> Data:
  match full:
    case True{}: Bool
    case False{}: Unit

def read(full: Bool, cell: Cell(full)) -> Bool:
  match cell:
    case True{}: True{}
    case _: False{}`,
      "cell:\n    case True{}: True{}\n    case _:",
      "full cell:\n    case True{} True{}: True{}\n    case _ _:",
    ),
  },
  "no-descent": {
    summary: "a def calls itself on arguments that are not smaller",
    explanation:
      "Every def must end, or it could prove anything by calling itself. So the arguments of a recursive call " +
      "are compared with the parameters, from the left and skipping erased ones. Each must be unchanged until " +
      "one is a part of its parameter, as a match revealed it. The rest are free.\n\n" +
      "Nothing is computed for this test: `Nat.sub(n, 1n)` is not a part of `n`, but the `p` of `case 1n+p` is. " +
      "A loop that shrinks nothing can count down a `Nat` of fuel. `@unsafe` lifts the rule, at the price of " +
      "the verdict `unsafe`.",
    ...mended(
      `
def sum_to(+n: Nat) -> Nat:
  match n:
    case 0n: 0n
    case 1n+p: Nat.add(n, sum_to(Nat.sub(n, 1n)))`,
      "Nat.sub(n, 1n)",
      "p",
    ),
  },
  "used-before-definition": {
    summary: "a def is called above its definition",
    explanation:
      "Code may call only the defs above it, and the laws that are proved above it. This order is what rules " +
      "out circular proofs. Types are exempt: they may mention anything in the program.",
    wrong: `import Base

def four() -> Nat:
  Nat.double(two())

def two() -> Nat:
  2n
`,
    repaired: `import Base

def two() -> Nat:
  2n

def four() -> Nat:
  Nat.double(two())
`,
  },
  "mutual-recursion": {
    summary: "two defs call each other",
    explanation:
      "A def can call itself and the defs above it, so two cannot call each other. Merge them into one def, " +
      "with a later parameter that says which is meant. Or let the helper take the recursive call as a " +
      "function.",
    wrong: `import Base

def is_even(n: Nat) -> Bool:
  match n:
    case 0n: True{}
    case 1n+p: is_odd(p)

def is_odd(n: Nat) -> Bool:
  match n:
    case 0n: False{}
    case 1n+p: is_even(p)
`,
    repaired: `import Base

def has_parity(n: Nat, even: Bool) -> Bool:
  match n:
    case 0n: even
    case 1n+p: has_parity(p, Bool.not(even))
`,
  },
};
