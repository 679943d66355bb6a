// Explanations of the syntax errors that come from other languages' habits, or from layout.

import { type Catalogue, mended } from "./entry.js";

export const habitErrors: Catalogue = {
  "no-if": {
    summary: "Bend has no `if`",
    explanation:
      "`Bool` is an ordinary datatype, so a choice is a match on `True{}` and `False{}`. Only a parameter can be " +
      "matched: pass a computed condition to a helper def, or use `Bool.pick(T, condition, yes, no)`.",
    ...mended(
      "\ndef count(found: Bool) -> Nat:\n  if found:\n    1n\n  else:\n    0n",
      "if found:\n    1n\n  else:\n    0n",
      "match found:\n    case True{}: 1n\n    case False{}: 0n",
    ),
  },
  "no-loop": {
    summary: "Bend has no `for` or `while` loop",
    explanation:
      "A loop is a def that calls itself on a part of its argument, which shows that it ends. It is compiled to a " +
      "real loop. `for` only starts a clause of a law.",
    ...mended(
      "\ndef total(items: List<Nat>, sum: Nat) -> Nat:\n  for item in items:\n    sum = Nat.add(sum, item)\n  sum",
      "for item in items:\n    sum = Nat.add(sum, item)\n  sum",
      "match items:\n    case []: sum\n    case item <> rest: total(rest, Nat.add(sum, item))",
    ),
  },
  "no-return": {
    summary: "`return` stands outside a `do` block",
    explanation:
      "A body is some lets and then a term, and that term is its result. `return` only ends a `do` block, where " +
      "it wraps a value as an action.",
    ...mended("\ndef next(n: Nat) -> Nat:\n  return 1n+n", "return ", ""),
  },
  "let-keyword": {
    summary: "a let starts with `let`, `var` or `const`",
    explanation: "A let is a name, `=` and a value. With a type it is `x : Type = value`.",
    ...mended("\ndef next(n: Nat) -> Nat:\n  let m = Nat.add(n, 1n)\n  m", "let ", ""),
  },
  "keyword-as-name": {
    summary: "a keyword is used as a name",
    explanation:
      "These words are never names: `def`, `type`, `law`, `match`, `case`, `do`, `return`, `for`, `exs`, `where`, " +
      "`is`, `import`, `Type`, `Data`, `Kind` and `Quant`.",
    ...mended("\ntype Token is Data:\n  Token{type: Nat}", "{type", "{sort"),
  },
  "declaration-keyword": {
    summary: "a declaration starts with another language's keyword",
    explanation: "`def` declares a function or a proof, `type` a datatype, and `law` a claim that a def proves later.",
    ...mended("\nfn next(n: Nat) -> Nat:\n  1n+n", "fn", "def"),
  },
  "lambda-syntax": {
    summary: "a lambda starts with a keyword or a backslash",
    explanation: "A lambda is one name, `=>` and a body. One of two arguments is `x => y => body`.",
    ...mended("\ndef successor() -> Nat -> Nat:\n  lambda n: 1n+n", "lambda n:", "n =>"),
  },
  "comment-syntax": {
    summary: "a comment does not start with `#`",
    explanation: "A comment runs from `#` to the end of its line. There are no block comments.",
    ...mended("\ndef one() -> Nat:\n  1n // the least positive number", "//", "#"),
  },
  "no-equality-operator": {
    summary: "`==` or `!=` is used as an operator",
    explanation:
      "`{a == b : T}` is a type: the claim that two values are equal, which a proof inhabits. To test values " +
      "while the program runs, call a def that gives a `Bool`, such as `U32.is_eq` or `Nat.is_eq`.",
    ...mended("\ndef is_zero(n: U32) -> Bool:\n  n == 0", "n == 0", "U32.is_eq(n, 0)"),
  },
  "negative-literal": {
    summary: "a number has a minus sign",
    explanation: "There is no prefix minus. `Nat` and `U32` have no negative values, and an `F32` is negated by a def.",
    ...mended("\ndef below() -> F32:\n  -1.5", "-1.5", "F32.neg(1.5)"),
  },
  "operator-spacing": {
    summary: "an operator lacks a space",
    explanation:
      "Some signs have a second meaning when they touch a neighbour: `+x` and `-x` mark a binder, `%e` starts a " +
      "rewrite, and `A>` closes type arguments. With a space on each side they are always operators.",
    ...mended("\ndef sum(a: U32, b: U32) -> U32:\n  (a+b : U32)", "a+b", "a + b"),
  },
  "spaced-brace": {
    summary: "a space parts a constructor from its brace",
    explanation: "`Some{x}` is a constructor. `Some {x}` is a name and then an annotation that lacks its type.",
    ...mended("\ndef wrap(n: Nat) -> Maybe<Nat>:\n  Some {n}", "Some {", "Some{"),
  },
  "type-parameters": {
    summary: "type parameters are in the wrong brackets",
    explanation:
      "A def has one list of parameters, and a type is passed like any other argument, usually erased with `-`. " +
      "A datatype declares its parameters in angle brackets.",
    ...mended("\ndef same<A>(x: A) -> A:\n  x", "<A>(", "(-A: Type, "),
  },
  "missing-kind": {
    summary: "a datatype does not say its kind",
    explanation:
      "`is Data` says that values may be copied, which needs every field to be `Data`. `is Type` allows any " +
      "field, such as a function or an array, and its values are used at most once.",
    ...mended("\ntype Coin:\n  Heads{}\n  Tails{}", "Coin", "Coin is Data"),
  },
  "misplaced-match": {
    summary: "a `match` stands where a term must",
    explanation:
      "`match` is a statement. It ends a body, and cannot be an argument, the value of a let or a step of a `do` " +
      "block. Give it a def of its own.",
    wrong: `import Base

def score(won: Bool) -> Nat:
  Nat.double(match won:
    case True{}: 1n
    case False{}: 0n)
`,
    repaired: `import Base

def points(won: Bool) -> Nat:
  match won:
    case True{}: 1n
    case False{}: 0n

def score(won: Bool) -> Nat:
  Nat.double(points(won))
`,
  },
  "misplaced-case": {
    summary: "a `case` is in a column that no match takes",
    explanation:
      "The first case of a match sets a column, and the match takes every following case in that column or " +
      "further right. A match inside a case needs its cases further right than that one.",
    ...mended(
      "\ndef count(b: Bool) -> Nat:\n  match b:\n    case True{}: 1n\n  case False{}: 0n",
      "case F",
      "  case F",
    ),
  },
  "after-result": {
    summary: "a line follows the result of a body",
    explanation:
      "A term on a line of its own is the body's result, and ends it. To run one action after another, put them in " +
      "a `do` block, where each step starts in the same column as the next.",
    ...mended('\ndef main() -> IO(Unit):\n    IO.print("one")\n    IO.print("two")', ":\n", ":\n  do IO<Unit>:\n"),
  },
  "successor-without-n": {
    summary: "`1+p` is written for `1n+p`",
    explanation:
      "`1` is a `U32`, and `1n` a `Nat`. `1n+p`, with no spaces, is the successor of `p`, as a term and as a pattern.",
    ...mended("\ndef next(n: Nat) -> Nat:\n  1+n", "1+", "1n+"),
  },
  "bind-outside-do": {
    summary: "`<-` stands outside a `do` block",
    explanation: "`x : A <- action` is a statement of a `do` block, which names its monad and its result type.",
    ...mended(
      '\ndef main() -> IO(Unit):\n    _ : Unit <- IO.print("one")\n    IO.print("two")',
      ":\n",
      ":\n  do IO<Unit>:\n",
    ),
  },
};
