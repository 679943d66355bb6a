// Advice for a token that the grammar did not expect, where its line is written in the way of another language.

import type { Diagnostic } from "../source/diagnostic.js";
import type { SyntaxProblem } from "../syntax/problems.js";

type Unexpected = Extract<SyntaxProblem, { code: "unexpected-token" }>;

/** How much of the line is read on each side of the failure. */
const REACH = 200;

/** Each is tried on the line, with `‸` where the parser stopped. The first that matches wins. */
const HABITS: readonly (readonly [line: RegExp, hint: string])[] = [
  [/""‸"/, "Bend has no docstrings: write `#` comments above the def"],
  [/\bf‸"/, 'a string has no placeholders: join its parts, as in `"x is " ++ U32.show(x)`'],
  [/^def .*\) *: *[\w.]+(<.*>|\(.*\))? *(‸[{:]|:‸=)/, "the result type follows an arrow: `def name(x: A) -> B:`"],
  [/^def [\w.]+ *\([^)]*‸\{/, "Bend has no implicit parameters: write `-A: Type`, and pass it in each call"],
  [/^(def .*\) *(->[^:]*)?|type [^:]*)‸\{/, "a body has no braces: end this line with `:`, and indent what follows"],
  [/^def [\w.]+ *‸(->|:)/, "a def has parentheses even with no parameters: `def name() -> A:`"],
  [/^def [^)]*‸=/, "a parameter has no default value: pass it in each call"],
  [/^type [\w.]+ *‸=/, "another name for a type is a def, such as `def Id() -> Data: U32`; a datatype has `is Data:`"],
  [/^law [\w.]+ *‸\(/, "a law has no parameters: write `law name:`, and then a line `for x: A` for each variable"],
  [/^\s*(forall \w+ *‸:|for \w+ *:.*‸,)/, "each variable of a law has a line of its own: `for x: A`"],
  [/^‸(export|pub|public|private)\b/, "every name is public: start the declaration with `def`, `type` or `law`"],
  [/^‸(const|let|var)\b/, "a constant is a def with no parameters: `def name() -> U32: 3`"],
  [/^‸from\b/, "write `import Base`, or a path and an alias: `import ./shapes.bend as Shapes`"],
  [/\w *[-+*/]‸=/, "a variable never changes, but a let may use its name again: `x = (x + 1 : U32)`"],
  [/^\s*\w+ *:‸=/, "a let is written `x = value`, or `x : Type = value`"],
  [/[(,] *\w+‸=/, "arguments are given by position, with no names"],
  [/\*‸\*/, "a power is a call, such as `F32.pow(x, y)` or `Nat.pow(a, b)`"],
  [/[\w)] ‸@ /, "`@` is not an operator: a product of matrices is a call of `matmul`"],
  [/‸\? .* : /, "Bend has no `? :`, so choose with `Bool.pick(T, condition, yes, no)`"],
  [/\w\[‸\]/, "the type of a list is `List<A>`, and of an array `Array<A>`"],
  [/(^|[^\w)>])\(‸\)/, "the type with one value is `Unit`, and its value is `Unit{}`"],
  [/‸\|\w+(, *\w+)*\|/, "a function is written `x => body`"],
  [/^\s*\| .*=>/, "a match is written `match x:`, and each of its cases `case pattern: result`"],
  [/‸; *$/, "the result of a body has no `;` after it"],
  [/^\s*do *‸:/, "a `do` block names its monad and the type of its result, as in `do IO<Unit>:`"],
  [/\breturn‸ *$/, "`return` needs a value, such as `Unit{}`"],
];

/** A word between terms is read as a name, and the parser then takes them all for the names of a let. */
const WORDS: readonly (readonly [line: RegExp, hint: string])[] = [
  [/\b(and|or|not) /, "the operations on a `Bool` are `a && b`, `a || b` and `Bool.not(a)`"],
  [/ as /, "Bend has no casts: call a conversion, such as `U32.to_f32(x)`"],
  [/\bby /, "Bend has no tactics: a proof is `{==}`, a match, a rewrite or a call of a lemma"],
];

export function adviseHabit({ span, expected, found }: Unexpected): Pick<Diagnostic, "hint"> | undefined {
  const { text } = span.source;
  const at = found === undefined ? span.end : span.start;
  const before = text.slice(Math.max(at - REACH, 0), at).replace(/^.*\n/s, "");
  const after = text.slice(at, at + REACH);
  if (found === undefined && /^[ \t\r]*\n[ \t]+def /.test(after)) {
    return { hint: "a def cannot stand inside another: move it above this one" };
  }
  const line = `${before}‸${after.split(/[#\r\n]/, 1)[0]}`;
  const habit = [...HABITS, ...(expected === "`=`" ? WORDS : [])].find(([pattern]) => pattern.test(line));
  return habit && { hint: habit[1] };
}
