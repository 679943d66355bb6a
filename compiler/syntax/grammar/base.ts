// What the layers of the grammar share: the file being read, the layout of the next token, and failure.
// Each layer extends the one before it: base, terms, atoms, statements, declarations.
//
// Chevrotain runs every rule once with dummy tokens to record the grammar. So an action that only builds a node is
// written plainly, and one that inspects a result or may fail is inside `ACTION`.
//
// Entering a rule or a choice costs about ten calls, and most runs end before the engine has inlined them. So the loops
// and forms that make up most of a file (`term`, `args`, `body`, calls) are methods, which call rules for the rest.

import type { IParserErrorMessageProvider, IToken, TokenType } from "chevrotain";
import { Source, type Span } from "../../source/source.js";
import { SyntaxFailure, type SyntaxProblem } from "../problems.js";
import type { Token } from "../tokens.js";
import * as T from "../tokens.js";
import type { Name, Range } from "../tree.js";
import { OneTokenLookahead } from "./lookahead.js";
import { dummyToken, TunedParser } from "./tuned-parser.js";

/** A message is only what was expected. The wording round it belongs to the reporter. */
const expectations: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? expected.name,
  buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? "a term",
  buildEarlyExitMessage: ({ customUserDescription }) => customUserDescription ?? "a term",
  buildNotAllInputParsedMessage: () => "a declaration",
};

export abstract class BaseGrammar extends TunedParser {
  protected source = new Source("", "");

  constructor(skipValidations: boolean) {
    const lookaheadStrategy = new OneTokenLookahead();
    super(T.vocabulary, { lookaheadStrategy, maxLookahead: 1, skipValidations, errorMessageProvider: expectations });
    this.tokVector = [dummyToken];
  }

  protected next(): Token {
    return this.tokVector[this.currIdx + 1];
  }

  protected nextIs(type: TokenType): boolean {
    return this.tokVector[this.currIdx + 1].tokenType === type;
  }

  /** Consumes an optional separator, and gives whether it was there. */
  protected skip(type: TokenType): boolean {
    const isNext = this.tokVector[this.currIdx + 1].tokenType === type;
    if (isNext) this.currIdx++;
    return isNext;
  }

  protected nextIsFirst(): boolean {
    return T.isFirst(this.source.text, this.next());
  }

  protected nextIsGlued(): boolean {
    return T.isGlued(this.source.text, this.next());
  }

  /** Where the last token consumed ends. */
  protected lastEnd(): number {
    return this.currIdx < 0 ? 0 : T.endOf(this.tokVector[this.currIdx]);
  }

  /** Whether a `;` follows, or a token in the column of `first` (`layout.write`, `do.step`). */
  protected statementFollows(first: Token): boolean {
    return this.nextIs(T.Semicolon) || this.next().startColumn === first.startColumn;
  }

  protected spanOf({ start, end }: Range): Span {
    return this.source.span(start, end);
  }

  protected nextSpan(): Span {
    return this.source.span(this.next().startOffset, T.endOf(this.next()));
  }

  protected fail(problem: SyntaxProblem): never {
    throw new SyntaxFailure(problem);
  }

  protected expected(expected: string): never {
    this.fail({ code: "unexpected-token", span: this.nextSpan(), expected, found: this.next().image });
  }
}

export function nameOf({ image, startOffset }: IToken): Name {
  return { kind: "name", start: startOffset, end: startOffset + image.length, text: image };
}
