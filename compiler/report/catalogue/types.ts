// Explanations of the errors in types, calls and literals.

import { type Catalogue, mended } from "./entry.js";

export const typeErrors: Catalogue = {
  "type-mismatch": {
    summary: "a term has another type than the one expected of it",
    explanation:
      "Each place in a program expects a type: a def's result, a parameter, a field. The term there must have " +
      "that type once both are reduced. Nothing converts by itself, not even between numbers.\n\n" +
      "Where the types are alike, the report marks the first part that differs. If a call in that part is stuck " +
      "on a variable, the types may be equal for every value, and the checker still needs a match or a rewrite " +
      "to see it.",
    ...mended(
      `
def double(count: U32) -> Nat:
  Nat.double(count)`,
      "Nat.double(count)",
      "Nat.double(U32.to_nat(count))",
    ),
  },
  "literal-type": {
    summary: "a literal is spelt as one of another type",
    explanation:
      "A literal has one type, which its spelling gives: `1n` is a `Nat`, `1` a `U32`, `1.0` an `F32`, `'a'` a " +
      '`Char` and `"a"` a `String`. This holds in patterns too.',
    ...mended(
      `
def next(n: Nat) -> Nat:
  Nat.add(n, 1)`,
      "1)",
      "1n)",
    ),
  },
  "let-needs-type": {
    summary: "a let binds a value that has no type of its own",
    explanation:
      "A let takes its type from its value. Variables, calls and annotated terms have one. Literals, " +
      "constructors and lambdas do not: they are only checked against a type that is already known, so a let " +
      "must state it.",
    ...mended(
      `
def area() -> U32:
  +side = 3
  U32.mul(side, side)`,
      "+side =",
      "+side : U32 =",
    ),
  },
  "cannot-infer": {
    summary: "a term has no type of its own, and none is expected of it",
    explanation:
      "What is called, what a rewrite takes as evidence and the values of a parallel let must each have a type " +
      "of their own. Literals, constructors, lambdas, matchers, `{==}` and holes have none. Give one with " +
      "`{term : Type}`. Parentheses do not annotate: `(term : Type)` only says which type its operators belong " +
      "to.",
    ...mended(
      `
def is_small(n: Nat) -> U32:
  \\{True: 1; False: 0}(Nat.is_lt(n, 10n))`,
      "\\{True: 1; False: 0}",
      "{\\{True: 1; False: 0} : Bool -> U32}",
    ),
  },
  "missing-argument": {
    summary: "a def is given too few arguments",
    explanation:
      "A call that lacks its last arguments is still a function, which waits for them. That is an error where " +
      "the def's result is expected.",
    ...mended(
      `
def next(n: Nat) -> Nat:
  Nat.add(n)`,
      "add(n)",
      "add(n, 1n)",
    ),
  },
  "missing-erased-argument": {
    summary: "a call leaves out an erased argument, such as a type",
    explanation:
      "Bend has no implicit arguments. A parameter marked `-`, or a bare quantity such as the `q` of Base's " +
      "list functions, costs nothing when the program runs, but every call writes it. The quantity is `&1` for " +
      "a `List<A>` and `&2` for a `+List<A>`.",
    ...mended(
      `
def size(words: List<String>) -> Nat:
  List.length(words)`,
      "length(words)",
      "length(&1, String, words)",
    ),
  },
  "too-many-arguments": {
    summary: "a call has more arguments than its function takes",
    explanation:
      "After its last parameter, the call has its result type, which is not a function. Commas between " +
      "arguments are optional, so a stray space can split one in two: `f(x +y)` has two arguments, and `f((x + " +
      "y : Nat))` has one.",
    ...mended(
      `
def sum(a: Nat, b: Nat, c: Nat) -> Nat:
  Nat.add(a, b, c)`,
      "a, b, c)",
      "a, Nat.add(b, c))",
    ),
  },
  "not-a-function": {
    summary: "something that is not a function is called",
    explanation:
      "Only a value of a function type takes arguments. A `(` after a term on the same line is a call, even " +
      "with a space between them. A parameter also hides a def of the same name.",
    ...mended(
      `
def pair_up(n: Nat, a: Nat, b: Nat) -> Nat & Nat & Nat:
  (n (a, b))`,
      "n (a",
      "n, (a",
    ),
  },
  "field-count": {
    summary: "a constructor is given the wrong number of fields",
    explanation:
      "A constructor takes exactly the fields of its declaration, by position. Erased fields are written too.",
    ...mended(
      `
type Point is Data:
  Point{x: U32, y: U32}

def origin() -> Point:
  Point{0}`,
      "Point{0}",
      "Point{0, 0}",
    ),
  },
  "type-argument-count": {
    summary: "a datatype is given the wrong number of arguments",
    explanation:
      "A datatype takes one argument for each parameter. Its leading quantities may be left out, all together, " +
      "and are then `&1`: `List<Nat>` is `List<&1, Nat>`. That short form works only below the type's " +
      "declaration.",
    ...mended(
      `
def none() -> List:
  []`,
      "List",
      "List<Nat>",
    ),
  },
  "not-a-kind": {
    summary: "a datatype is declared to be something other than a kind",
    explanation:
      "After `is` comes the kind of the datatype. `Data` means that its values can be copied, and `Type` that " +
      "each has one owner. `Kind(q)` leaves the choice to a quantity parameter, as `List` does.",
    ...mended(
      `
type Colour is Nat:
  Red{}
  Green{}`,
      "Nat",
      "Data",
    ),
  },
  "foreign-type": {
    summary: "a foreign def does not return an action",
    explanation:
      "A foreign def has a body in another language, which may do anything, so its result must be an action. " +
      "The type must end in `IO(…)` as written: another name for it does not count.",
    ...mended(
      `
def seed() -> U32:
  import "./seed.js"`,
      'U32:\n  import "./seed.js"',
      'IO(U32):\n  import "./seed.js"',
    ),
  },
};
