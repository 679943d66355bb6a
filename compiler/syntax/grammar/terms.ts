// Terms: an atom, then calls, indexes, type arguments and operators. One loop with a level reads them all, since a
// ladder of rules could express neither the glued `<` nor `=>` after an operand.

import type { IOrAlt, IToken, ParserMethod, TokenType } from "chevrotain";
import { Level, type Operator, operators, rightOperandLevel } from "../operators.js";
import { maxNesting } from "../problems.js";
import * as T from "../tokens.js";
import type { Body, Term } from "../tree.js";
import { BaseGrammar, nameOf } from "./base.js";
import { startsOf } from "./lookahead.js";

const lessThan = operators.get("<") as Operator;
const startsName = /[A-Za-z_]/;

export abstract class TermGrammar extends BaseGrammar {
  protected abstract readonly atom: ParserMethod<[], Term>;
  /** The margin is that of `layout.case-column`. Left out, it is just left of the body's first token. */
  protected abstract body(margin?: number): Body;

  protected depth = 0;
  /** The term that a suffix or operator applies to. It is a field so that the alternatives are built only once. */
  private operand = {} as Term;
  private termsRecorded = 0;
  private termStarts: Uint8Array | undefined = undefined;

  protected term(level: number = Level.full): Term {
    if (this.RECORDING_PHASE) return this.subrule(this.termsRecorded++, this.atom);
    const outerDepth = this.depth;
    this.deepen();
    const first = this.next().tokenType;
    let term: Term;
    if (first === T.Name) term = nameOf(this.CONSUME(T.Name));
    else term = first === T.ConstructorName ? this.construction() : this.SUBRULE(this.atom);
    for (let isChain = false; this.continuesTerm(level); isChain = true) {
      // The first suffix or operator is the level that has been counted.
      if (isChain) this.deepen();
      this.operand = term;
      if (this.nextIs(T.OpenParen)) term = this.call(T.OpenParen);
      else term = this.nextIs(T.Less) ? this.less() : this.SUBRULE(this.continuation);
    }
    this.depth = outerDepth;
    return term;
  }

  protected termFollows(): boolean {
    if (this.RECORDING_PHASE) return false;
    this.termStarts ??= startsOf([this.getGAstProductions().atom]).tokens;
    return this.termStarts[this.next().tokenTypeIdx] === 1;
  }

  /** `gram.commas`. They are added to `args`. */
  protected args(args: Term[] = []): Term[] {
    while (this.termFollows()) {
      args.push(this.term());
      this.skip(T.Comma);
    }
    return args;
  }

  protected construction(): Term {
    const name = nameOf(this.CONSUME(T.ConstructorName));
    this.CONSUME(T.OpenBrace);
    const args = this.args();
    const end = this.CONSUME(T.CloseBrace).startOffset + 1;
    return { kind: "constructor", start: name.start, end, name, args };
  }

  private readonly continuations: IOrAlt<Term>[] = [
    { ALT: () => this.call(T.BangParen) },
    { ALT: () => this.SUBRULE(this.index) },
    { ALT: () => this.lambda() },
    { ALT: () => this.SUBRULE(this.operation) },
  ];

  private readonly continuation = this.RULE("continuation", (): Term => this.OR(this.continuations));

  private call(opener: TokenType): Term {
    const callee = this.operand;
    this.CONSUME(opener);
    const args: Term[] = [];
    while (this.nextIs(T.Tilde)) {
      this.CONSUME(T.Tilde);
      args.push(this.term());
      this.skip(T.Comma);
    }
    const tildes = args.length;
    this.args(args);
    if (this.nextIs(T.Tilde)) this.fail({ code: "misplaced-tilde", span: this.nextSpan() });
    const end = this.CONSUME(T.CloseParen).startOffset + 1;
    return { kind: "call", start: callee.start, end, callee, args, tildes, offloaded: opener === T.BangParen };
  }

  /** `sugar.index`, `sugar.write` */
  private readonly index = this.RULE("index", (): Term => {
    const array = this.operand;
    this.CONSUME(T.OpenBracket);
    const index = this.term();
    this.CONSUME(T.CloseBracket);
    const value = this.OPTION({
      GATE: () => !this.nextIsFirst(),
      DEF: () => {
        this.CONSUME(T.BackArrow);
        return this.term(Level.written);
      },
    });
    return { kind: "index", start: array.start, end: this.lastEnd(), array, index, value };
  });

  /** `op.less`: what follows the right operand tells type arguments from a comparison. */
  private less(): Term {
    const left = this.operand;
    const { start } = left;
    const at = this.CONSUME(T.Less).startOffset;
    const right = this.term(Level.typeArgument);
    if (this.nextIs(T.Greater) || this.nextIs(T.Comma)) {
      const args = this.skip(T.Comma) ? this.args([right]) : [right];
      const end = this.CONSUME(T.Greater).startOffset + 1;
      // `op.amp`: the lexer took a spaced `>` for the operator, but it has ended a term.
      if (this.nextIs(T.Grade)) this.expected("a comma before the quantity");
      return { kind: "typeApplication", start, end, head: left, args };
    }
    const next = this.next().image;
    if (at === left.end && (next === "->" || next === "&" || next === "|")) {
      this.fail({ code: "compound-type-argument", span: this.nextSpan() });
    }
    return { kind: "operation", start, end: right.end, left, operator: lessThan, at, right };
  }

  /** `op.lambda` */
  private lambda(): Term {
    const binder = this.operand;
    this.CONSUME(T.FatArrow);
    const body = this.body();
    return { kind: "lambda", start: binder.start, end: this.lastEnd(), binder, body };
  }

  private readonly infixTokens: IOrAlt<IToken>[] = [
    T.Arrow,
    T.Ampersand,
    T.Infix,
    T.Greater,
    T.Diamond,
    T.PlusPlus,
    T.Plus,
    T.Minus,
    T.Star,
    T.Percent,
  ].map((type) => ({ ALT: () => this.CONSUME(type) }));

  private readonly operation = this.RULE("operation", (): Term => {
    const left = this.operand;
    const operator = this.nextOperator() ?? lessThan;
    const at = this.OR(this.infixTokens).startOffset;
    this.OPTION({
      GATE: () => this.next().startOffset < at + operator.spelling.length,
      DEF: () => this.OR1([{ ALT: () => this.CONSUME1(T.Greater) }, { ALT: () => this.CONSUME(T.Assign) }]),
    });
    const right = this.term(rightOperandLevel(operator));
    return { kind: "operation", start: left.start, end: right.end, left, operator, at, right };
  });

  protected deepen(): void {
    if (++this.depth > maxNesting) this.fail({ code: "limit", span: this.nextSpan(), limit: "nesting" });
  }

  private continuesTerm(level: number): boolean {
    switch (this.next().tokenType) {
      case T.Comma:
      case T.CloseParen:
      case T.CloseBrace:
      case T.Colon:
      case T.Name:
      case T.Case:
      case T.End:
        return false;
      case T.OpenParen:
      case T.OpenBracket:
        return !this.nextIsFirst(); // layout.suffix
      case T.BangParen:
        return true;
      case T.FatArrow:
        return level === Level.full;
      case T.Less:
        return level <= lessThan.level || this.nextIsGlued(); // op.less
      default:
        return level <= (this.nextOperator()?.level ?? -1);
    }
  }

  /** The infix operator that the next token starts, if its neighbours let it be one. */
  private nextOperator(): Operator | undefined {
    const token = this.next();
    const { text } = this.source;
    const after = T.endOf(token);
    switch (token.tokenType) {
      case T.Plus:
      case T.Minus: // op.sign
        return startsName.test(text.charAt(after)) ? undefined : operators.get(token.image);
      case T.Percent: // op.percent
        return T.isSpace(text.charCodeAt(after)) ? operators.get("%") : undefined;
      case T.Greater: // op.greater
        return this.nextIsGlued() ? undefined : (operators.get(`>${text[after]}`) ?? operators.get(">"));
      default:
        return operators.get(token.image);
    }
  }
}
