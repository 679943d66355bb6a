// Explanations of the errors in patterns, and in what is matched.

import { type Catalogue, mended } from "./entry.js";

const orZero = (pattern: string): string =>
  `\ndef or_zero(m: Maybe<Nat>) -> Nat:\n  match m:\n    case ${pattern}: n\n    case None{}: 0n`;

export const patternErrors: Catalogue = {
  "not-a-pattern": {
    summary: "a term cannot be a pattern",
    explanation:
      "A pattern is a variable, `_`, a literal, or a constructor over patterns. Tuples, lists, `head <> tail` and " +
      "`1n+p` are constructors. There are no guards, and no calls.",
    ...mended(orZero("Some(n)"), "(n)", "{n}"),
  },
  "constructor-as-variable": {
    summary: "a constructor's name is used for a variable",
    explanation:
      "Without braces a name in a pattern is a new variable, which would match everything. So a constructor's " +
      "name is refused there.",
    ...mended(orZero("Some{n}").replace("None{}", "None"), "None", "None{}"),
  },
  "unknown-pattern": {
    summary: "a pattern names no constructor",
    explanation:
      "A pattern's constructor must be declared above it or in an import. One from another file takes that " +
      "import's alias, as in `case Shapes.Circle{r}`.",
    ...mended(orZero("Sone{n}"), "Sone", "Some"),
  },
  "pattern-fields": {
    summary: "a pattern has the wrong number of fields",
    explanation: "A pattern gives every field by position, erased ones included. A type's parameters are not fields.",
    ...mended(orZero("Some{Nat, n}"), "Nat, n", "n"),
  },
  "pattern-count": {
    summary: "a case has more or fewer patterns than its match has values",
    explanation:
      "Each case has one pattern for each matched value. A `(` or `[` after a pattern is read as a call or an " +
      "index, so put a comma before a tuple or a list.",
    ...mended(
      "\ndef both(a: Bool, b: Bool) -> Bool:\n  match a b:\n    case True{} True{}: True{}\n    case _: False{}",
      "_:",
      "_ _:",
    ),
  },
  "match-on-computed": {
    summary: "the matched value is not a parameter or a field",
    explanation:
      "A match is how a def takes its own arguments apart, which lets the checker refine the goal in each case. " +
      "It cannot inspect a call, a let's name or a lambda's. The same holds for a let with a pattern.\n\n" +
      "Pass the value to a helper def. Where the helper would have to call back, pass it that call as a function, " +
      "or apply an annotated matcher on the spot: `{\\{True: a; False: b} : Bool -> T}(value)`.",
    wrong: `import Base

def describe(n: Nat) -> String:
  match Nat.is_eq(n, 0n):
    case True{}: "none"
    case False{}: "some"
`,
    repaired: `import Base

def amount(is_zero: Bool) -> String:
  match is_zero:
    case True{}: "none"
    case False{}: "some"

def describe(n: Nat) -> String:
  amount(Nat.is_eq(n, 0n))
`,
  },
  "match-out-of-order": {
    summary: "a variable is matched too late",
    explanation:
      "A def takes its arguments one at a time, from the left, and can match one only as it arrives. So matches " +
      "follow the order of the parameters, with a value's fields in its place. A let, a lambda or a rewrite " +
      "takes all the remaining arguments, so none can be matched after it.",
    ...mended(
      "\ndef both(a: Bool, b: Bool) -> Bool:\n  match b a:\n    case True{} True{}: True{}\n    case _ _: False{}",
      "b a:",
      "a b:",
    ),
  },
};
