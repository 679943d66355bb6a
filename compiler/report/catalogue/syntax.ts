// Explanations of the errors in a file's text: its imports, tokens and grammar.

import { type Catalogue, mended } from "./entry.js";

const shapes = { "shapes.bend": "import Base\n\ndef sides() -> Nat:\n  4n\n" };

export const syntaxErrors: Catalogue = {
  "unexpected-token": {
    summary: "the text does not follow the grammar",
    explanation:
      "The message says what could have come next. If that seems wrong, look just before it for a missing " +
      "bracket, colon or comma: commas are mostly optional, so a slip is often noticed a few tokens late.",
    ...mended("\ndef next(n: Nat) -> Nat:\n  Nat.add(n, 1n", "1n", "1n)"),
  },
  "bad-import": {
    summary: "an import line is malformed",
    explanation:
      "There are two forms: `import Base`, and `import PATH as Alias`. The path has no quotes or spaces, and the " +
      "alias is one word. The file's names are then written `Alias.name`.",
    ...mended("import ./shapes.bend\n\ndef four() -> Nat:\n  Shapes.sides()", ".bend", ".bend as Shapes"),
    files: shapes,
  },
  "duplicate-alias": {
    summary: "two imports have one alias",
    explanation: "An alias stands for one file, so that `Alias.name` has one meaning.",
    ...mended("import ./shapes.bend as S\nimport ./sizes.bend as S", "sizes.bend as S", "sizes.bend as Sizes"),
    files: { ...shapes, "sizes.bend": "import Base\n" },
  },
  "late-import": {
    summary: "an import stands below a declaration",
    explanation: "Imports are the first lines of a file. Only comments and blank lines may come before them.",
    wrong: "def Same(A: Type) -> Type:\n  A\n\nimport Base\n",
    repaired: "import Base\n\ndef Same(A: Type) -> Type:\n  A\n",
  },
  "bad-character": {
    summary: "a character is no part of the language",
    explanation:
      "Outside strings and comments, Bend uses only ASCII. Text pasted from a page often holds arrows, curly " +
      "quotes or non-breaking spaces that look like the plain ones.",
    ...mended("\ndef same(n: Nat) → Nat:\n  n", "→", "->"),
  },
  "bad-name": {
    summary: "a dot in a name is not followed by a word",
    explanation:
      "A dot is only a character of a name, as in `Nat.add`, and each word of a name starts with a letter or `_`. " +
      "There is no field access: a pattern takes a value apart.",
    ...mended("\ndef first(pair: Nat & Nat) -> Nat:\n  pair.0", "pair.0", "(left, right) = pair\n  left"),
  },
  "bad-number": {
    summary: "a number has letters or a stray dot after it",
    explanation:
      "Numbers are decimal, with no separators. `7` is a `U32` and `7n` a `Nat`. An `F32` has digits on both sides " +
      "of its point, even with an exponent: `7.0`, `1.0e5`.",
    ...mended("\ndef mask() -> U32:\n  0xff", "0xff", "255"),
  },
  "number-too-large": {
    summary: "a literal does not fit its type",
    explanation:
      "A `U32` or `Nat` literal is at most 4294967295, and an `F32` literal about 3.4e38. A larger `Nat` can be " +
      "computed.",
    ...mended("\ndef big() -> Nat:\n  5000000000n", "5000000000n", "Nat.mul(5n, 1000000000n)"),
  },
  "bad-escape": {
    summary: "a backslash in quotes starts no escape",
    explanation:
      "The escapes are `\\n`, `\\t`, `\\r`, `\\0`, `\\\\`, `\\'`, `\\\"`, and `\\u{…}` with one to eight hex digits.",
    ...mended('\ndef folder() -> String:\n  "C:\\data"', "\\data", "\\\\data"),
  },
  "bad-character-literal": {
    summary: "single quotes do not hold one character",
    explanation: "Single quotes make a `Char`, of one code point or one escape. A `String` takes double quotes.",
    ...mended("\ndef greeting() -> String:\n  'hello'", "'hello'", '"hello"'),
  },
  "unclosed-string": {
    summary: "a string runs to the end of the file",
    explanation:
      "A string may span lines, so a missing quote is noticed only at the end of the file. If the string shown is " +
      "closed, look for an open one above it.",
    ...mended('\ndef greeting() -> String:\n  "hello', "hello", 'hello"'),
  },
  "carriage-return": {
    summary: "a string holds a raw carriage return (a warning)",
    explanation:
      "A string that spans lines keeps its line breaks exactly. In a file saved with CRLF each break is two " +
      "characters, so the program depends on how the file was saved. Escapes say which is meant.",
    ...mended('\ndef verse() -> String:\n  "one\r\ntwo"', "\r\n", "\\n"),
  },
  "compound-type-argument": {
    summary: "a first type argument needs parentheses",
    explanation:
      "Until its `>` or `,`, `List<A` reads like a comparison, so the first argument cannot hold `->`, `&` or `|` " +
      "outside parentheses. Later arguments can.",
    ...mended("\ndef none() -> List<Nat & Nat>:\n  []", "Nat & Nat", "(Nat & Nat)"),
  },
  "statement-in-tuple": {
    summary: "a let stands before a tuple's comma",
    explanation: "Only the last component of a tuple may start with lets. Another needs parentheses of its own.",
    ...mended("\ndef pair(n: Nat) -> Nat & Nat:\n  (m = n; m, 0n)", "m = n; m", "(m = n; m)"),
  },
  "misplaced-tilde": {
    summary: "a `~` follows a plain argument",
    explanation: "Template arguments are the first of a call. Once one is written without `~`, so are the rest.",
    ...mended(
      "\ndef apply(~A: Type, ~f: A -> A, x: A) -> A:\n  f(x)\n\ndef two() -> Nat:\n  apply(Nat, ~Nat.double, 1n)",
      "(Nat,",
      "(~Nat,",
    ),
  },
  "untyped-do-let": {
    summary: "a let in a `do` block has no type",
    explanation:
      "Each binding of a `do` block is one name with its type: `x : A = value`, or `x : A <- action`. To take a " +
      "value apart, pass it to a def.",
    ...mended(
      '\ndef main() -> IO(Unit):\n  do IO<Unit>:\n    name = "Ada"\n    IO.print(name)',
      "name =",
      "name : String =",
    ),
  },
  "bad-foreign-path": {
    summary: "a foreign body names a file of another kind",
    explanation:
      'In place of a body, a def may list `import "file.js"` or `import "file.c"`. The path is relative to the ' +
      "Bend file and has no escapes. Such a def is taken on trust.",
    ...mended('\ndef beep() -> IO(Unit):\n  import "beep.py"', 'import "beep.py"', 'IO.print("beep")'),
  },
};
