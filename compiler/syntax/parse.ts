// A file's declarations, parsed one at a time. An error costs only the declaration that holds it.

import type { Source } from "../source/source.js";
import { nameOf } from "./grammar/base.js";
import { Grammar } from "./grammar/declarations.js";
import { declarationTokens } from "./lexer.js";
import { diagnose } from "./mistakes.js";
import { SyntaxFailure, type SyntaxProblem } from "./problems.js";
import type { Token } from "./tokens.js";
import * as T from "./tokens.js";
import type { Declaration, Name, Unreadable } from "./tree.js";

let grammar: Grammar | undefined;

/** The declarations from offset `start` on. Errors and warnings go to `report`, before their declaration is given. */
export function* parseDeclarations(
  source: Source,
  start: number,
  report: (problem: SyntaxProblem) => void,
): Generator<Declaration> {
  const hasCarriageReturns = source.text.includes("\r");
  for (const tokens of declarationTokens(source.text, start)) {
    if (hasCarriageReturns) warnOfCarriageReturns(source, tokens, report);
    grammar ??= new Grammar(true);
    let declaration: Declaration;
    try {
      declaration = grammar.readDeclaration(source, tokens);
    } catch (error) {
      if (!(error instanceof SyntaxFailure)) throw error;
      report(diagnose(source, tokens, error.problem));
      declaration = grammar.salvaged ?? unreadable(tokens);
    }
    yield declaration;
  }
}

/** `lit.string`: a file saved with CRLF would otherwise change its strings without a word. */
function warnOfCarriageReturns(source: Source, tokens: Token[], report: (problem: SyntaxProblem) => void): void {
  for (const { tokenType, image, startOffset } of tokens) {
    if (tokenType !== T.Text || !image.includes("\r") || !image.endsWith('"')) continue;
    const at = startOffset + image.indexOf("\r");
    report({ code: "carriage-return", span: source.span(at, at + 1) });
  }
}

/** Guesses what the tokens were meant to declare, so that uses of those names are not reported as well. */
function unreadable(tokens: readonly Token[]): Unreadable {
  const [name] = tokens.slice(tokens[0].tokenType === T.At ? 3 : 1, 4);
  const constructors: Name[] = [];
  if (tokens[0].tokenType === T.Datatype) {
    for (const token of tokens.slice(2)) if (isName(token)) constructors.push(nameOf(token));
  }
  return {
    kind: "unreadable",
    start: tokens[0].startOffset,
    end: T.endOf(tokens[tokens.length - 2]),
    name: name !== undefined && isName(name) ? nameOf(name) : undefined,
    constructors,
  };
}

function isName({ tokenType }: Token): boolean {
  return tokenType === T.Name || tokenType === T.ConstructorName;
}
