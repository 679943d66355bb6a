// Terms: an atom, then calls, indexes, type arguments and operators. One loop with a level reads them all, since a
// ladder of rules could express neither the glued `<` nor `=>` after an operand.

import type { IOrAlt, ParserMethod } from "chevrotain";
import { Level, type Operator, operators, rightOperandLevel } from "../operators.js";
import { maxNesting } from "../problems.js";
import * as T from "../tokens.js";
import type { Body, Term } from "../tree.js";
import { BaseGrammar } from "./base.js";

const lessThan = operators.get("<") as Operator;
const startsName = /[A-Za-z_]/;

export abstract class TermGrammar extends BaseGrammar {
  protected abstract readonly atoms: { DEF: IOrAlt<Term>[]; ERR_MSG: string };
  /** The margin is that of `layout.case-column`. Left out, it is just left of the body's first token. */
  protected abstract readonly body: ParserMethod<[margin?: number], Body>;

  protected depth = 0;
  /** The term that a suffix or operator applies to. It is a field so that the alternatives are built only once. */
  private operand = {} as Term;

  protected readonly term: ParserMethod<[level?: number], Term> = this.RULE("term", (level = Level.full) => {
    const outerDepth = this.depth;
    this.deepen();
    let term = this.OR(this.atoms);
    this.MANY({
      GATE: () => this.continuesTerm(level),
      DEF: () => {
        this.deepen();
        this.operand = term;
        term = this.OR1(this.continuations);
      },
    });
    this.depth = outerDepth;
    return term;
  });

  /** `gram.commas` */
  protected readonly args: ParserMethod<[], Term[]> = this.RULE("args", () => {
    const args: Term[] = [];
    this.MANY(() => {
      args.push(this.SUBRULE(this.term));
      this.OPTION(this.comma);
    });
    return args;
  });

  protected readonly comma = (): T.Token => this.CONSUME(T.Comma);
  protected readonly semicolon = (): T.Token => this.CONSUME(T.Semicolon);

  private readonly continuations: IOrAlt<Term>[] = [
    { ALT: () => this.SUBRULE(this.call) },
    { ALT: () => this.SUBRULE(this.index) },
    { ALT: () => this.SUBRULE(this.less) },
    { ALT: () => this.SUBRULE(this.lambda) },
    { ALT: () => this.SUBRULE(this.operation) },
  ];

  private readonly callOpeners: IOrAlt<T.Token>[] = [
    { ALT: () => this.CONSUME(T.OpenParen) },
    { ALT: () => this.CONSUME(T.BangParen) },
  ];

  private readonly call = this.RULE("call", (): Term => {
    const callee = this.operand;
    const offloaded = this.OR(this.callOpeners).tokenType === T.BangParen;
    const args: Term[] = [];
    let tildes = 0;
    this.MANY(() => {
      const tilde = this.OPTION(this.tilde);
      if (tilde !== undefined && tildes++ < args.length) {
        this.fail({ code: "misplaced-tilde", span: this.source.span(tilde.startOffset, T.endOf(tilde)) });
      }
      args.push(this.SUBRULE(this.term));
      this.OPTION1(this.comma);
    });
    this.CONSUME(T.CloseParen);
    return { kind: "call", start: callee.start, end: this.lastEnd(), callee, args, tildes, offloaded };
  });

  private readonly tilde = (): T.Token => this.CONSUME(T.Tilde);

  /** `sugar.index`, `sugar.write` */
  private readonly index = this.RULE("index", (): Term => {
    const array = this.operand;
    this.CONSUME(T.OpenBracket);
    const index = this.SUBRULE(this.term);
    this.CONSUME(T.CloseBracket);
    const value = this.OPTION({
      GATE: () => !this.nextIsFirst(),
      DEF: () => {
        this.CONSUME(T.BackArrow);
        return this.SUBRULE1(this.term, { ARGS: [Level.written] });
      },
    });
    return { kind: "index", start: array.start, end: this.lastEnd(), array, index, value };
  });

  /** `op.less`: what follows the right operand tells type arguments from a comparison. */
  private readonly less = this.RULE("less", (): Term => {
    const left = this.operand;
    const glued = this.nextIsGlued();
    const at = this.CONSUME(T.Less).startOffset;
    const right = this.SUBRULE(this.term, { ARGS: [Level.typeArgument] });
    const others = this.OPTION(() => {
      const args = this.OPTION1(() => {
        this.CONSUME(T.Comma);
        return this.SUBRULE(this.args);
      });
      this.CONSUME(T.Greater);
      return args ?? [];
    });
    return this.ACTION((): Term => {
      const { start } = left;
      const end = this.lastEnd();
      if (others !== undefined) return { kind: "typeApplication", start, end, head: left, args: [right, ...others] };
      const next = this.LA(1).image;
      if (glued && (next === "->" || next === "&" || next === "|")) {
        this.fail({ code: "compound-type-argument", span: this.nextSpan() });
      }
      return { kind: "operation", start, end, left, operator: lessThan, at, right };
    });
  });

  /** `op.lambda` */
  private readonly lambda = this.RULE("lambda", (): Term => {
    const binder = this.operand;
    this.CONSUME(T.FatArrow);
    const body = this.SUBRULE(this.body);
    return { kind: "lambda", start: binder.start, end: body.end, binder, body };
  });

  private readonly infixTokens: IOrAlt<T.Token>[] = [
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
      GATE: () => this.nextStart() < at + operator.spelling.length,
      DEF: () => this.OR1([{ ALT: () => this.CONSUME1(T.Greater) }, { ALT: () => this.CONSUME(T.Assign) }]),
    });
    const right = this.SUBRULE(this.term, { ARGS: [rightOperandLevel(operator)] });
    return { kind: "operation", start: left.start, end: right.end, left, operator, at, right };
  });

  private deepen(): void {
    if (++this.depth > maxNesting) this.fail({ code: "limit", span: this.nextSpan(), limit: "nesting" });
  }

  private continuesTerm(level: number): boolean {
    switch (this.LA(1).tokenType) {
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
    const token = this.LA(1);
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
