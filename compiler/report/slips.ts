// Advice for a token that the grammar did not expect, from the text round it. These slips have no code of their own.

import type { Diagnostic } from "../source/diagnostic.js";
import { insertion, replace } from "../source/edits.js";
import { type Span, spanText } from "../source/source.js";
import type { SyntaxProblem } from "../syntax/problems.js";

type Advice = Pick<Diagnostic, "hint" | "fix">;
type Unexpected = Extract<SyntaxProblem, { code: "unexpected-token" }>;

export const CASE_FORM = "each case is written `case pattern: result`";

export function adviseSlip({ span, expected, found, opener }: Unexpected): Advice | undefined {
  const { source, start } = span;
  const before = source.text[start - 1];
  if (found === ":" && before === ":") {
    const colons = source.span(start - 1, span.end);
    return /\b[A-Z]\w*::\w$/.test(source.text.slice(Math.max(start - 80, 0), span.end + 1))
      ? { hint: "the parts of a name are joined by a dot", fix: replace(colons, ".") }
      : { hint: "a list is built and matched with `head <> tail`", fix: replace(colons, "<>") };
  }
  if (found === "{" && before === ">") {
    return { hint: "a constructor takes no type arguments, since the expected type gives them: write `Some{value}`" };
  }
  if (opener === undefined) return expected === "`:`" ? adviseColon(span, found === undefined) : undefined;
  if (source.text[opener.start] !== "{") return undefined;
  if (/\w/.test(source.text.charAt(opener.start - 1))) {
    return found === ":" || found === "="
      ? { hint: "fields are given by position, with no names: `Point{1, 2}`" }
      : undefined;
  }
  if (found === "=") return { hint: "an equation is written with `==`", fix: replace(span, "==") };
  if (expected !== "`:`" || found !== "}") return undefined;
  return /[=!]=/.test(source.text.slice(opener.end, start))
    ? { hint: "an equation ends with the type of its sides, as in `{a == b : Nat}`" }
    : { hint: "braces state a term's type, as in `{3 : U32}`; to group terms, use parentheses" };
}

/** A `:` that should end a line is missed only on the next. */
function adviseColon(span: Span, isAtEnd: boolean): Advice | undefined {
  const line = codeBefore(isAtEnd ? span.source.span(span.end, span.end) : span);
  const code = spanText(line);
  if (/^case\b[^:]*[-=]>/.test(code)) return { hint: CASE_FORM };
  const keyword = /^(def|law|type|match|case|do)\b/.exec(code)?.[1];
  const endsLine = /^[ \t]*(#|\r?\n|$)/.test(span.source.text.slice(line.end, line.end + 80));
  const hasColon = code.replace(/[({].*[)}]/, "").includes(":");
  if (keyword === undefined || !endsLine || hasColon) return undefined;
  return {
    hint: `the line that starts with \`${keyword}\` must end with \`:\``,
    fix: [insertion(span.source, line.end, ":")],
  };
}

/** The code before `span` on its line, or else the nearest line of code above, without indentation and comment. */
export function codeBefore({ source, start }: Span): Span {
  const { text } = source;
  for (let end = start; ; ) {
    const from = end === 0 ? 0 : text.lastIndexOf("\n", end - 1) + 1;
    const code = text.slice(from, end).split("#", 1)[0].trimEnd();
    if (code !== "" || from === 0) return source.span(from + code.length - code.trimStart().length, from + code.length);
    end = from - 1;
  }
}
