// What the layers of the grammar share: the file being read, the layout of the next token, and failure.
// Each layer extends the one before it: base, terms, atoms, statements, declarations.
//
// Chevrotain runs every rule once with dummy tokens to record the grammar. So an action that only builds a node is
// written plainly, and one that inspects a result or may fail is inside `ACTION`.

import { EmbeddedActionsParser, type IParserErrorMessageProvider, type TokenType } from "chevrotain";
import { Source, type Span } from "../../source/source.js";
import { SyntaxFailure, type SyntaxProblem } from "../problems.js";
import type { Token } from "../tokens.js";
import * as T from "../tokens.js";
import type { Name, Range } from "../tree.js";

/** A message is only what was expected. The wording round it belongs to the reporter. */
const expectations: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? expected.name,
  buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? "a term",
  buildEarlyExitMessage: ({ customUserDescription }) => customUserDescription ?? "a term",
  buildNotAllInputParsedMessage: () => "a declaration",
};

export abstract class BaseGrammar extends EmbeddedActionsParser {
  protected source = new Source("", "");

  /** The index of the last token consumed. Chevrotain keeps it, and leaves it out of its types. */
  declare protected currIdx: number;

  constructor(skipValidations: boolean) {
    super(T.vocabulary, { maxLookahead: 1, skipValidations, errorMessageProvider: expectations });
  }

  protected nextIs(type: TokenType): boolean {
    return this.LA(1).tokenType === type;
  }

  protected nextIsFirst(): boolean {
    return T.isFirst(this.source.text, this.LA(1));
  }

  protected nextIsGlued(): boolean {
    return T.isGlued(this.source.text, this.LA(1));
  }

  protected nextStart(): number {
    return this.LA(1).startOffset;
  }

  /** Where the last token consumed ends. */
  protected lastEnd(): number {
    return T.endOf(this.LA(0));
  }

  protected column(offset: number): number {
    return this.source.position(offset).column;
  }

  /** Whether a `;` follows, or a token in the column of `offset` (`layout.write`, `do.step`). */
  protected statementFollows(offset: number): boolean {
    const next = this.nextStart();
    return this.nextIs(T.Semicolon) || (next < this.source.text.length && this.column(next) === this.column(offset));
  }

  protected spanOf({ start, end }: Range): Span {
    return this.source.span(start, end);
  }

  protected nextSpan(): Span {
    return this.source.span(this.nextStart(), T.endOf(this.LA(1)));
  }

  protected fail(problem: SyntaxProblem): never {
    throw new SyntaxFailure(problem);
  }

  protected expected(expected: string): never {
    this.fail({ code: "unexpected-token", span: this.nextSpan(), expected, found: this.LA(1).image });
  }
}

export function nameOf({ image, startOffset }: Token): Name {
  return { kind: "name", start: startOffset, end: startOffset + image.length, text: image };
}
