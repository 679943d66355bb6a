// Finds the likely cause of a token that the grammar did not expect.

import type { Source } from "../source/source.js";
import type { SyntaxProblem } from "./problems.js";
import type { Token } from "./tokens.js";
import * as T from "./tokens.js";

export function diagnose(source: Source, tokens: readonly Token[], problem: SyntaxProblem): SyntaxProblem {
  if (problem.code !== "unexpected-token") return problem;
  const { span } = problem;
  const index = tokens.findIndex((token) => token.startOffset === span.start);
  switch (tokens[index].tokenType) {
    case T.BadCharacter:
      return { code: source.text[span.start] === "'" ? "bad-character-literal" : "bad-character", span };
    case T.BadName:
      return { code: "bad-name", span };
    case T.Import:
      return { code: "late-import", span };
    case T.End: {
      const last = tokens[index - 1];
      return { ...problem, span: source.span(last.startOffset, T.endOf(last)), found: undefined };
    }
    default:
      return problem;
  }
}
