// The wording of what is wrong with a file's text.

import type { Diagnostic, Edit } from "../source/diagnostic.js";
import { replace, surround } from "../source/edits.js";
import { type Span, spanText } from "../source/source.js";
import { type Mistake, maxNesting, maxTokens, type SyntaxProblem } from "../syntax/problems.js";
import { adviseHabit } from "./habits.js";
import { adviseSlip, CASE_FORM, codeBefore } from "./slips.js";
import { quoted } from "./wording.js";

export type Wording = Pick<Diagnostic, "message" | "label" | "related" | "hint" | "fix">;

export function describeSyntaxProblem(problem: SyntaxProblem): Diagnostic {
  const { code, span } = problem;
  return { severity: code === "carriage-return" ? "warning" : "error", code, span, ...word(problem) };
}

function word(problem: SyntaxProblem): Wording {
  const { span } = problem;
  switch (problem.code) {
    case "bad-import":
      return {
        message: "this import is not in either of the two forms",
        hint: "write `import Base`, or a path without quotes and an alias: `import ./shapes.bend as Shapes`",
      };
    case "duplicate-alias":
      return {
        message: `two imports have the alias ${quoted(problem.alias)}`,
        related: [{ span: problem.first, message: "first given here" }],
        hint: "give one of them another alias",
      };
    case "late-import":
      return { message: "an import must come before the first declaration", hint: "move it to the top of the file" };
    case "bad-character":
      return badCharacter(span);
    case "bad-name":
      return {
        message: `${quoted(spanText(span))} is not a name: a letter or \`_\` must follow each dot`,
        hint: "Bend has no field access; take a value apart with a pattern, as in `(first, second) = pair`",
      };
    case "bad-number":
      return {
        message: `${quoted(spanText(span))} is not a number`,
        hint: "numbers are decimal: `255` is a `U32`, `255n` a `Nat`, and `255.0` or `2.55e2` an `F32`",
      };
    case "number-too-large":
      return {
        message: `this number is too large for ${problem.type === "F32" ? "an" : "a"} ${quoted(problem.type)} literal`,
        hint: `the largest is ${quoted({ U32: "4294967295", Nat: "4294967295n", F32: "3.4028235e38" }[problem.type])}`,
      };
    case "bad-escape":
      return {
        message: "this is not an escape",
        hint: "the escapes are `\\n`, `\\t`, `\\r`, `\\0`, `\\\\`, `\\'`, `\\\"` and `\\u{1F600}`",
      };
    case "bad-character-literal":
      return {
        message: "single quotes hold exactly one character",
        hint: "a string takes double quotes, and a name cannot have a `'` in it",
      };
    case "unclosed-string":
      return { message: "this string is never closed", hint: 'end it with `"`' };
    case "carriage-return":
      return {
        message: "this string holds a raw carriage return, which is kept as a character",
        hint: "write the line break as `\\n` or `\\r\\n`, so that the string does not depend on how the file is saved",
      };
    case "unexpected-token":
      return unexpectedToken(problem);
    case "compound-type-argument":
      return {
        message: `a first type argument with ${quoted(spanText(span))} in it needs parentheses`,
        hint: `write ${quoted(`List<(A ${spanText(span)} B)>`)}, for example`,
      };
    case "statement-in-tuple":
      return {
        message: "only the last component of a tuple can hold statements",
        hint: "put this component in parentheses of its own",
        fix: surround(span, "(", ")"),
      };
    case "misplaced-tilde":
      return {
        message: "`~` cannot follow a plain argument",
        hint: "template arguments come first, and their `~` may be left out",
        fix: replace(span, ""),
      };
    case "untyped-do-let":
      return {
        message: "a let in a `do` block needs a name and a type",
        hint: "write `x : Type = value` for a value, or `x : Type <- action` for the result of an action",
      };
    case "bad-foreign-path":
      return { message: 'the path of a foreign body must end in `.js` or `.c`, and hold no `"`' };
    case "limit":
      if (problem.limit === "tokens") {
        return {
          message: `this declaration has more than ${maxTokens.toLocaleString("en")} tokens`,
          hint: "split it into several defs",
        };
      }
      return {
        message: `this term is nested more than ${maxNesting.toLocaleString("en")} levels deep`,
        hint: "name its parts with lets, or move them to defs of their own",
      };
    default:
      return mistake(problem);
  }
}

function badCharacter(span: Span): Wording {
  const character = spanText(span);
  const code = `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}`;
  const shown = /^[\p{L}\p{N}\p{P}\p{S}]$/u.test(character) && character !== "`" ? quoted(character) : code;
  const message = `the character ${shown} has no meaning here`;
  if (/\s/.test(character))
    return { message, hint: "it looks like a space; type a plain one", fix: replace(span, " ") };
  if (character === "!") return { message, hint: "negation is `Bool.not(b)`" };
  if (character === "`") return { message, hint: "a string takes double quotes, and strings are joined by `++`" };
  if (character === "→") return { message, hint: "an arrow is written `->`", fix: replace(span, "->") };
  if (span.source.text.startsWith("..", span.start))
    return { message, hint: "Bend has no ranges or spreads: the rest of a list is the `tail` of `head <> tail`" };
  if (character === "." && /^[^\w)\]}]\.\d/.test(span.source.text.slice(span.start - 1, span.end + 1)))
    return { message, hint: "a number starts with a digit, as in `0.5`", fix: replace(span, "0.") };
  if (character === ".")
    return { message, hint: "Bend has no methods or field access: call `Type.name(value)`, or match" };
  return { message, hint: character > "~" ? "outside strings and comments, Bend is written in ASCII" : undefined };
}

function unexpectedToken(problem: Extract<SyntaxProblem, { code: "unexpected-token" }>): Wording {
  const { expected, found, opener } = problem;
  const shown = found !== undefined && (found.length > 30 || /[\n`]/.test(found)) ? "this" : quoted(found ?? "");
  const isUnclosed = opener !== undefined && (found === undefined || /^`[)\]}]`$/.test(expected));
  return {
    message: `expected ${expected}, but ${found === undefined ? "the declaration ends" : `found ${shown}`}`,
    label: found === undefined ? "after this" : undefined,
    related: isUnclosed ? [{ span: opener, message: "still open" }] : undefined,
    ...(adviseSlip(problem) ?? adviseHabit(problem) ?? { hint: expectationHints.get(expected) }),
  };
}

const expectationHints = new Map([
  ["`=`", "terms side by side start a let of several names; a call is written `f(x, y)`"],
  ["`>`", "`a < b,` starts type arguments, so a comparison before a comma needs parentheses"],
  ["`{`", "every constructor has braces, even with no fields: `Leaf{}`, `Node{value: Nat}`"],
  ["`<`", "a `do` block names its monad and the type of its result, as in `do Maybe<Nat>:`"],
  ["`def`", "`@unsafe` marks only a def; for a law, put it on the fill"],
  ["the parameter's type", "a sign needs a type after the name; the fill of a law has bare names, with no signs"],
  ["a declaration", "a declaration starts with `def`, `type` or `law`"],
  ["a result", "a body ends in a term, which is its value"],
]);

function mistake(problem: Mistake): Wording {
  const { span } = problem;
  const text = spanText(span);
  switch (problem.code) {
    case "no-if":
      return {
        message: `Bend has no ${quoted(text)}`,
        hint:
          "match on a `Bool` parameter with `case True{}:` and `case False{}:`, " +
          "or choose with `Bool.pick(T, condition, yes, no)`",
      };
    case "no-loop":
      return {
        message: `Bend has no ${quoted(text)} loop`,
        hint: "write a def that matches on a list or a `Nat`, and calls itself on the rest",
      };
    case "no-return":
      return {
        message: "`return` belongs to `do` blocks only",
        hint: "leave it out: the last term of a body is its result",
        fix: replace(withSpaceAfter(span), ""),
      };
    case "let-keyword":
      return {
        message: `a let has no ${quoted(text)} keyword`,
        hint: "write `x = value`, or `x : Type = value`",
        fix: replace(
          withSpaceAfter(
            span.source.text.startsWith(" mut ", span.end) ? span.source.span(span.start, span.end + 4) : span,
          ),
          "",
        ),
      };
    case "keyword-as-name":
      return { message: `${quoted(text)} is a keyword, so it cannot be a name`, hint: "choose another name" };
    case "declaration-keyword":
      return problem.meant === "def"
        ? {
            message: `a function or a proof is declared with \`def\`, not ${quoted(text)}`,
            hint: "write `def name(x: A) -> B:` and then the body",
            fix: replace(span, "def"),
          }
        : {
            message: `a datatype is declared with \`type\`, not ${quoted(text)}`,
            hint: "write `type Name is Data:` and then the constructors, such as `Leaf{}` or `Node{value: Nat}`",
          };
    case "lambda-syntax":
      return {
        message: `a lambda does not start with ${quoted(text)}`,
        hint: "write `x => body`, or `x => y => body` for two arguments",
      };
    case "comment-syntax":
      return {
        message: `a comment starts with \`#\`, not ${quoted(text)}`,
        hint: "start each line of it with `#`",
        fix: text === "/*" ? undefined : replace(span, "#"),
      };
    case "no-equality-operator":
      return {
        message: `${quoted(text)} is not an operator`,
        hint:
          `for a \`Bool\`, call the type's def, as in ${quoted(`U32.${text === "==" ? "is_eq" : "is_ne"}(a, b)`)}; ` +
          `for a claim, write ${quoted(`{a ${text} b : Type}`)}`,
      };
    case "negative-literal":
      return {
        message: "Bend has no negative literals",
        hint: text.includes(".")
          ? `write ${quoted(`F32.neg(${text.slice(1).trim()})`)}`
          : "`Nat` and `U32` have no negative values; for an `F32`, write `F32.neg(1.0)`",
        fix: text.includes(".") ? replace(span, `F32.neg(${text.slice(1).trim()})`) : undefined,
      };
    case "operator-spacing":
      return {
        message: `${quoted(text)} is an operator only with spaces round it`,
        hint: `write ${quoted(`a ${text} b`)}`,
        fix: spaced(span),
      };
    case "spaced-brace":
      return {
        message: "a constructor's brace must touch its name",
        hint: "remove the space",
        fix: replace(span, ""),
      };
    case "type-parameters":
      return problem.of === "def"
        ? {
            message: "a def takes its types as ordinary parameters",
            hint: "put them first in the parentheses, marked as erased: `def first(-A: Type, x: A) -> A`",
          }
        : {
            message: "a datatype's parameters go in angle brackets",
            hint: "write `type Box<-A: Type> is Type:`, for example",
          };
    case "missing-kind":
      return {
        message: "a datatype must say its kind before the `:`",
        hint: "add `is Data` if its values may be copied, or `is Type` if they hold functions or arrays",
        fix: replace(span, " is Data:"),
      };
    case "misplaced-match":
      return {
        message: "a `match` cannot stand here: it is a statement, and has no value to pass on",
        hint: "move the match to a def of its own, and call that here",
      };
    case "misplaced-case":
      return {
        message: "this `case` belongs to no `match`",
        hint: "line the cases up under the first, indented further than their `match` and any outer `case`",
      };
    case "after-result":
      if (/^match\b.*:$/.test(spanText(codeBefore(span))))
        return { message: "a `match` is followed by its cases, but this is not one", hint: CASE_FORM };
      return {
        message: "the body has already ended, with the term above this line",
        hint:
          "only a let, an array write or a step of a `do` block can have a line after it, " +
          "and steps and writes must line up in one column with what follows",
      };
    case "successor-without-n":
      return {
        message: "a `Nat` one or more above another is written with an `n` before the `+`",
        hint: "write `1n+p`; for a sum of `U32`s, write `(1 + p : U32)`",
        fix: replace(span, "n+"),
      };
    case "bind-outside-do":
      return {
        message: "`<-` runs an action only inside a `do` block",
        hint: "start the block with a line such as `do IO<Unit>:`, and bind with `x : Type <- action`",
      };
  }
}

function withSpaceAfter({ source, start, end }: Span): Span {
  return source.span(start, source.text[end] === " " ? end + 1 : end);
}

function spaced(span: Span): Edit[] {
  const { text } = span.source;
  const pad = (neighbour: string): string => (/\s/.test(neighbour) ? "" : " ");
  return replace(span, pad(text[span.start - 1]) + spanText(span) + pad(text[span.end]));
}
