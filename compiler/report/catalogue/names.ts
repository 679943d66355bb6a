// Explanations of the errors in names, and in the brackets that each sort of name takes.

import { type Catalogue, mended } from "./entry.js";

export const nameErrors: Catalogue = {
  "unknown-name": {
    summary: "a name stands for nothing",
    explanation:
      "A name is a variable in scope, or a def, law or datatype of this file or of Base. A name from another " +
      "file is reached through the alias of its import, as in `Shapes.area`. Names are case-sensitive.",
    ...mended(
      `
def next(count: Nat) -> Nat:
  Nat.add(cuont, 1n)`,
      "cuont",
      "count",
    ),
  },
  "unknown-constructor": {
    summary: "no datatype has this constructor",
    explanation:
      "A name with braces is a constructor. One from another file is reached through the alias of its import, " +
      "as in `Shapes.Circle{r}`.",
    ...mended(
      `
def nothing() -> Maybe<Nat>:
  Non{}`,
      "Non{",
      "None{",
    ),
  },
  "base-not-imported": {
    summary: "Base is used, but not imported",
    explanation:
      "Nothing is built in, not even numbers. `Nat`, `Bool`, `List` and the rest come from Base, which a file " +
      "loads with `import Base` above its declarations.",
    wrong: `def one() -> Nat:
  1n
`,
    repaired: `import Base

def one() -> Nat:
  1n
`,
  },
  "constructor-needs-braces": {
    summary: "a constructor is written like a def",
    explanation:
      "Brackets say what a name is. A constructor takes braces, `Some{x}`, even when it has no fields, " +
      "`None{}`. A def takes parentheses, and a datatype angle brackets.",
    ...mended(
      `
def wrap(n: Nat) -> Maybe<Nat>:
  Some(n)`,
      "Some(n)",
      "Some{n}",
    ),
  },
  "datatype-as-def": {
    summary: "a datatype's arguments are in parentheses",
    explanation:
      "A datatype takes its arguments in angle brackets: `List<Nat>`. Parentheses are for defs, including those " +
      "that give a type, such as `IO(Unit)`.",
    ...mended(
      `
def none() -> List(Nat):
  []`,
      "List(Nat)",
      "List<Nat>",
    ),
  },
  "def-as-datatype": {
    summary: "a def's arguments are in angle brackets",
    explanation:
      "Angle brackets are for what a `type` declares. A def takes parentheses even when it gives a type, as " +
      "`IO`, `Word` and `Pair` do.",
    ...mended(
      `
def main() -> IO<Unit>:
  IO.print("hello")`,
      "IO<Unit>",
      "IO(Unit)",
    ),
  },
  "type-arguments-in-braces": {
    summary: "a type's arguments are in braces",
    explanation:
      "Braces hold the fields of a constructor, and nothing else. The arguments of a type go in angle brackets " +
      "where the type is written. A constructor never repeats them, since it is always checked against a type " +
      "that has them.",
    ...mended(
      `
def wrap(n: Nat) -> Maybe<Nat>:
  Some{Nat, n}`,
      "{Nat, n}",
      "{n}",
    ),
  },
  "stray-mark": {
    summary: "a `+` stands on a variable that is being used",
    explanation:
      "`+x` makes a variable reusable where it is bound: on a parameter, a let, a lambda or a pattern. Its uses " +
      "are written plainly. A `+` glued to a name is never addition, which needs a space: `(a + b : Nat)`.",
    ...mended(
      `
def twice(+n: Nat) -> Nat:
  Nat.add(+n, n)`,
      "(+n, n)",
      "(n, n)",
    ),
  },
};
