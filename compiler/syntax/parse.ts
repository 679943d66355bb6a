// A file's declarations, parsed one at a time. An error costs only the declaration that holds it.

import type { Source } from "../source/source.js";
import { nameOf } from "./grammar/base.js";
import { Grammar } from "./grammar/declarations.js";
import { declarationTokens } from "./lexer.js";
import { diagnose, meantKeyword } from "./mistakes.js";
import { maxTokens, SyntaxFailure, type SyntaxProblem } from "./problems.js";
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
    const outcome = attempt(source, tokens);
    if (outcome.problem === undefined) {
      yield outcome.declaration;
      continue;
    }
    const pieces = splitAtForeignDeclarations(source.text, tokens);
    for (const piece of pieces) {
      const { declaration, problem } = pieces.length === 1 ? outcome : attempt(source, piece);
      if (problem !== undefined) report(problem);
      yield declaration;
    }
  }
}

function attempt(source: Source, tokens: Token[]): { declaration: Declaration; problem?: SyntaxProblem } {
  if (tokens.length > maxTokens) {
    const span = source.span(tokens[0].startOffset, T.endOf(tokens[0]));
    return { declaration: unreadable(tokens), problem: { code: "limit", span, limit: "tokens" } };
  }
  grammar ??= new Grammar(true);
  try {
    return { declaration: grammar.readDeclaration(source, tokens) };
  } catch (error) {
    if (!(error instanceof SyntaxFailure)) throw error;
    return { declaration: grammar.salvaged ?? unreadable(tokens), problem: diagnose(source, tokens, error.problem) };
  }
}

/** A line such as `fn f(..)` was meant to start a declaration, so it does not spoil the one above it. */
function splitAtForeignDeclarations(text: string, tokens: Token[]): Token[][] {
  const pieces: Token[][] = [];
  let first = 0;
  for (let index = 1; index < tokens.length - 1; index++) {
    const { startOffset } = tokens[index];
    if (text[startOffset - 1] !== "\n" || meantKeyword(tokens, index) === undefined) continue;
    pieces.push([...tokens.slice(first, index), T.tokenOf(T.End, "", startOffset, 1)]);
    first = index;
  }
  return [...pieces, tokens.slice(first)];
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
  if (tokens[0].tokenType === T.Datatype || meantKeyword(tokens, 0) === "type") {
    for (const [index, token] of tokens.entries()) {
      const isField = tokens[index + 1]?.tokenType === T.Colon;
      if (index > 1 && isName(token) && !isField) constructors.push(nameOf(token));
    }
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
