// Chevrotain's parser, with three of its habits changed for speed. None of this changes what is parsed.

import { EmbeddedActionsParser, type IToken, type TokenType } from "chevrotain";
import { End, type Token, tokenOf } from "../tokens.js";

/** Stands for any token while the grammar is being recorded. */
export const dummyToken: Token = tokenOf(End, "", 0, 0);

const recordToken: (...args: unknown[]) => IToken = Reflect.get(
  EmbeddedActionsParser.prototype,
  "consumeInternalRecord",
);

export abstract class TunedParser extends EmbeddedActionsParser {
  // Chevrotain keeps these two, and leaves them out of its types.
  declare protected tokVector: Token[];
  /** The index of the last token consumed. */
  declare protected currIdx: number;
  private makeFast: (() => void) | undefined;

  /** A token that fits is taken at once. Chevrotain records the grammar, and reports one that does not. */
  protected override CONSUME(type: TokenType): IToken {
    const token = this.tokVector[this.currIdx + 1];
    if (token.tokenType !== type) return super.CONSUME(type);
    this.currIdx++;
    return token;
  }

  /** Chevrotain's own dummy is at NaN, after which the engine would box every offset of every node and span. */
  protected consumeInternalRecord(...args: unknown[]): Token {
    recordToken.apply(this, args);
    return dummyToken;
  }

  /** Runs each phase of the self-analysis. Recording is twice as quick if the parser is made fast only afterwards. */
  protected TRACE_INIT(phase: string, run: () => unknown): unknown {
    if (phase === "ComputeLookaheadFunctions") this.makeFast?.();
    if (phase !== "toFastProps") return run();
    this.makeFast = run;
    return undefined;
  }
}
