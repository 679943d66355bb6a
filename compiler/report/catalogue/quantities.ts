// Explanations of the errors in how often variables are used, and in which types can be copied.

import { type Catalogue, mended } from "./entry.js";

export const quantityErrors: Catalogue = {
  "used-twice": {
    summary: "a variable is used more than once",
    explanation:
      "A plain variable may be used at most once on each path through a def. Mark it `+x` to use it freely, " +
      "which is allowed when its type is `Data`. Uses in types, and as erased arguments, do not count.\n\n" +
      "Inside a case, the matched variable stands for its pattern, so using it uses each variable of the " +
      "pattern as well.",
    ...mended(
      `
def square(x: F32) -> F32:
  F32.mul(x, x)`,
      "(x: F32",
      "(+x: F32",
    ),
  },
  "erased-use": {
    summary: "an erased variable is used as a value",
    explanation:
      "A variable marked `-` does not exist when the program runs. It may appear in types, and be passed for " +
      "other erased parameters. It cannot be returned, stored in a plain field, or be the evidence of a " +
      "rewrite. The same holds in proofs, and in defs that give types.",
    ...mended(
      `
def next(-n: Nat) -> Nat:
  1n+n`,
      "-n:",
      "n:",
    ),
  },
  "erased-scrutinee": {
    summary: "an erased variable is matched",
    explanation:
      "A match looks at a value, and an erased variable has none when the program runs. So a proof by cases on " +
      "a variable takes it without `-`, like any other def.",
    ...mended(
      `
def is_zero(-n: Nat) -> Bool:
  match n:
    case 0n: True{}
    case 1n+p: False{}`,
      "-n:",
      "n:",
    ),
  },
  "not-reusable": {
    summary: "a `+` marks a variable whose type cannot be copied",
    explanation:
      "Only values of a `Data` type can be copied. Functions, arrays, types, and `A & B` are not `Data`. Base's " +
      "containers come in both forms: `List<A>` has one owner and `+List<A>` can be copied. The pair that can " +
      "be copied is `+Sigma<A, _ => B>`.\n\n" +
      "The test reads the type as it is written, so a def that gives a type must be declared `-> Data`.",
    ...mended(
      `
def twice(-A: Type, +x: A) -> A & A:
  (x, x)`,
      "A: Type",
      "A: Data",
    ),
  },
  "field-kind": {
    summary: "a field cannot be copied, but its datatype can",
    explanation:
      "Copying a value copies its fields, so each field of a type declared `is Data` must be `Data` too, unless " +
      "it is erased. This keeps a function from being used twice, which is part of what makes proofs in Bend " +
      "sound.",
    ...mended(
      `
type Button is Data:
  Button{label: String, action: U32 -> U32}`,
      "is Data",
      "is Type",
    ),
  },
  "kind-mismatch": {
    summary: "a type that cannot be copied stands where one that can is needed",
    explanation:
      "A type has a kind. Values of a `Data` type can be copied; those of a `Type` perhaps not. `Data` is " +
      "`Kind(&2)` and `Type` is `Kind(&1)`. A `Data` fits wherever a kind is expected, but a `Type` does not " +
      "fit `Data`, nor `Kind(q)` for an unknown `q`.",
    ...mended(
      `
def none(-A: Type) -> +List<A>:
  []`,
      "A: Type",
      "A: Data",
    ),
  },
};
