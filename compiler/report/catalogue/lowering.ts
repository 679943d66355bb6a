// Explanations of the errors in declarations and in sugar.

import { type Catalogue, mended } from "./entry.js";

const truth = "\nlaw same:\n  for n: Nat\n  {n == n : Nat}\n\n";

export const loweringErrors: Catalogue = {
  "duplicate-name": {
    summary: "a name is declared twice",
    explanation:
      "Defs, laws and datatypes share one table of names, and constructors another. A name appears once in its " +
      "table, counting Base's. So two datatypes of one file cannot share a constructor's name.",
    ...mended("\ntype Stack is Data:\n  Nil{}\n  Push{top: Nat, rest: Stack}", "Nil", "Bottom"),
  },
  "duplicate-field": {
    summary: "two fields of a constructor have one name",
    explanation: "Fields become the keys of an object in compiled code, so each needs its own name, even `_`.",
    ...mended("\ntype Point is Data:\n  Point{x: F32, x: F32}", ", x", ", y"),
  },
  "name-under-alias": {
    summary: "a new name starts with an import's alias",
    explanation:
      "`Alias.name` always looks in the imported file, so this file cannot declare such a name. It can only fill " +
      "a law of that file.",
    ...mended("import ./shapes.bend as Shapes\n\ndef Shapes.sides() -> Nat:\n  4n", "Shapes.sides", "sides"),
    files: { "shapes.bend": "import Base\n" },
  },
  "ambiguous-name": {
    summary: "a name is both Base's and an import's",
    explanation:
      "An alias may be a name of Base, such as `Nat`, and `Nat.x` then means whichever of the two has an `x`. If " +
      "both do, the import needs another alias.",
    ...mended("import ./more.bend as Nat\n\ndef two() -> Nat:\n  Nat.double(1n)", "as Nat", "as More"),
    files: { "more.bend": "import Base\n\ndef double(+n: Nat) -> Nat:\n  Nat.add(n, n)\n" },
  },
  "not-yet-declared": {
    summary: "an imported file uses a dotted name above its declaration",
    explanation:
      "Types may usually mention later declarations. In an imported file that does not hold for a dotted name " +
      "before `<…>`, on a matcher's arm, or behind an operator. Move the declaration up.",
    ...mended("import ./early.bend as Boxes", "early", "late"),
    files: {
      "early.bend":
        "import Base\n\ndef Boxed() -> Type:\n  My.Box<Nat>\n\ntype My.Box<-A: Type> is Type:\n  Box{item: A}\n",
      "late.bend":
        "import Base\n\ntype My.Box<-A: Type> is Type:\n  Box{item: A}\n\ndef Boxed() -> Type:\n  My.Box<Nat>\n",
    },
  },
  "misplaced-template": {
    summary: "a `~` parameter is not among the first",
    explanation:
      "A template is copied for each choice of its `~` arguments, so those come before all others. Datatypes and " +
      "constructors have none.",
    ...mended(
      "\ndef apply(n: Nat, ~f: Nat -> Nat) -> Nat:\n  f(n)",
      "n: Nat, ~f: Nat -> Nat",
      "~f: Nat -> Nat, n: Nat",
    ),
  },
  "missing-result-type": {
    summary: "a def has no result type",
    explanation: "No type is inferred. Every def states its result after `->`, unless it fills a law.",
    ...mended("\ndef next(n: Nat):\n  1n+n", "):", ") -> Nat:"),
  },
  "fill-without-law": {
    summary: "a def has no types, and no law has its name",
    explanation:
      "A def with bare parameters and no `->` is the proof of the law of the same name, which must be declared " +
      "above it or in an import. When a law is renamed, its fill must be too.",
    ...mended(`${truth}def sane(n):\n  {==}`, "sane", "same"),
  },
  "duplicate-fill": {
    summary: "a law is proved twice",
    explanation: "A law has one fill in a whole program, whichever file it is in.",
    ...mended(`${truth}def same(n):\n  {==}\n\ndef same(m):\n  {==}`, "\n\ndef same(m):\n  {==}", ""),
  },
  "typed-fill": {
    summary: "the fill of a law repeats its types",
    explanation: "The law is the one statement of what is proved, so its fill has only names for its parameters.",
    ...mended(`${truth}def same(n: Nat) -> {n == n : Nat}:\n  {==}`, "(n: Nat) -> {n == n : Nat}", "(n)"),
  },
  "short-fill": {
    summary: "a fill leaves out a template parameter",
    explanation: "A fill may take a law's later clauses with lambdas, but it must name every `~` clause itself.",
    ...mended("\nlaw same:\n  for ~n: Nat\n  {n == n : Nat}\n\ndef same():\n  n => {==}", "():\n  n => ", "(n):\n  "),
  },
  "foreign-template": {
    summary: "a template has a foreign body",
    explanation: "A template is copied with its arguments put into its body, and a foreign file cannot be.",
    ...mended('\ndef say(~text: String) -> IO(Unit):\n  import "say.js"', 'import "say.js"', "IO.print(text)"),
  },
  "not-a-binder": {
    summary: "something other than a name is being bound",
    explanation:
      "A lambda, a typed or parallel let, a `do` statement and a rewrite bind plain names. Patterns belong to " +
      "`case` and to a let with one side and no type.",
    ...mended("\ndef first() -> Nat -> Nat -> Nat:\n  (a, b) => a", "(a, b)", "a => b"),
  },
  "operator-without-type": {
    summary: "an operator has no type to give it a meaning",
    explanation:
      "`(a + b : U32)` is short for `U32.add(a, b)`, and the type is never inferred. One type serves all the " +
      "operators in the parentheses, but not those inside a call or a constructor, which need their own.",
    ...mended("\ndef next(n: U32) -> U32:\n  n + 1", "n + 1", "(n + 1 : U32)"),
  },
  "bad-operator-type": {
    summary: "the type after an operator has no name",
    explanation: "In `(a + b : T)` the operator is the def `T.add`, so `T` must be a name, perhaps with arguments.",
    ...mended("\ndef next(n: U32) -> U32:\n  (n + 1 : U32 -> U32)", ": U32 -> U32", ": U32"),
  },
  "bad-type-head": {
    summary: "angle brackets follow something that is not a name",
    explanation:
      "`a < b,` and `a < b>` are read as type arguments. A comparison that comes before a comma needs " +
      "parentheses, which its type needs anyway: `(a < b : U32)`.",
    ...mended("\ndef none() -> List<&1><Nat>:\n  []", "><", ", "),
  },
  "bad-plus": {
    summary: "a `+` stands on something that it cannot mark",
    explanation:
      "Before a variable, `+` makes it reusable. Before a datatype with quantity parameters it sets them to `&2`: " +
      "`+List<Nat>` is the list that can be copied. A type such as `Nat` can be copied already.",
    ...mended("\ndef twice(n: +Nat) -> Nat:\n  Nat.add(n, n)", "n: +Nat", "+n: Nat"),
  },
  "bad-tilde": {
    summary: "a `~` marks an argument that is not a template's",
    explanation: "`~` may mark the arguments for the `~` parameters of a def that is declared above, and no others.",
    ...mended("\ndef two() -> Nat:\n  Nat.double(~1n)", "~", ""),
  },
  "bad-offload": {
    summary: "a `!` follows something that is not a def",
    explanation: "`f!(x)` is a call of the def `f` with a hint about scheduling. A variable cannot take the hint.",
    ...mended("\ndef apply(f: Nat -> Nat) -> Nat:\n  f!(1n)", "!", ""),
  },
  "bad-array-size": {
    summary: "an array's size is not a power of two",
    explanation:
      "An array is a full binary tree. `[v : T*8n]` has eight slots, and so has `[v : T^3n]`, whose depth need " +
      "not be a literal.",
    ...mended("\ndef zeros() -> Array<U32>:\n  [0 : U32*10n]", "10n", "16n"),
  },
};
