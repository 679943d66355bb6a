// Atoms: the terms that start with a token of their own.

import type { IOrAlt, IToken, ParserMethod, TokenType } from "chevrotain";
import { floatValue, quotedCodes, wholeValue } from "../literals.js";
import { Level } from "../operators.js";
import * as T from "../tokens.js";
import { type Arm, type Body, isTerm, type Numeral, type Sign, type Sort, type Term, unwrap } from "../tree.js";
import { nameOf } from "./base.js";
import { TermGrammar } from "./terms.js";

export abstract class AtomGrammar extends TermGrammar {
  protected abstract readonly doBlock: ParserMethod<[], Term>;

  /** Types that were read in case a `:` began a typed let, by the index of that `:`. See `colonType`. */
  protected readonly typesReadAhead = new Map<number, { type: Term; lastIndex: number }>();

  private readonly atoms: { DEF: IOrAlt<Term>[]; ERR_MSG: string } = {
    DEF: [
      { ALT: () => nameOf(this.CONSUME(T.Name)) },
      { ALT: () => this.construction() },
      { ALT: () => this.numeral(T.U32, "u32", (token) => wholeValue(this.source, token, "U32")) },
      { ALT: () => this.numeral(T.Nat, "nat", (token) => wholeValue(this.source, token, "Nat")) },
      { ALT: () => this.numeral(T.F32, "f32", (token) => floatValue(this.source, token)) },
      { ALT: () => this.numeral(T.Char, "char", (token) => quotedCodes(this.source, token)[0]) },
      { ALT: () => this.string() },
      { ALT: () => this.grade() },
      { ALT: () => this.sort(T.Type, "Type") },
      { ALT: () => this.sort(T.Data, "Data") },
      { ALT: () => this.sort(T.Quant, "Quant") },
      { ALT: () => this.hole() },
      { ALT: () => this.SUBRULE(this.kind) },
      { ALT: () => this.SUBRULE(this.successor) },
      { ALT: () => this.SUBRULE(this.quantifier) },
      { ALT: () => this.SUBRULE(this.plus) },
      { ALT: () => this.SUBRULE(this.group) },
      { ALT: () => this.SUBRULE(this.brackets) },
      { ALT: () => this.SUBRULE(this.braces) },
      { ALT: () => this.SUBRULE(this.matcher) },
      { ALT: () => this.SUBRULE(this.rewrite) },
      { ALT: () => this.SUBRULE(this.doBlock) },
    ],
    ERR_MSG: "a term",
  };

  protected readonly atom: ParserMethod<[], Term> = this.RULE("atom", () => this.OR(this.atoms));

  /** `: Term`. Reading again a type that was read ahead would take time exponential in the nesting (`let.colon`). */
  protected colonType(): Term {
    this.CONSUME9(T.Colon);
    const known = this.typesReadAhead.size > 0 ? this.typesReadAhead.get(this.currIdx) : undefined;
    if (known === undefined) return this.term();
    this.currIdx = known.lastIndex;
    return known.type;
  }

  /** The token after the `: Term` that comes next. Nothing is consumed. */
  protected tokenAfterType(): TokenType {
    const before = this.currIdx;
    const type = this.colonType();
    const { tokenType } = this.next();
    this.typesReadAhead.set(before + 1, { type, lastIndex: this.currIdx });
    this.currIdx = before;
    return tokenType;
  }

  private numeral(type: TokenType, kind: Numeral["kind"], read: (token: IToken) => number): Term {
    const token = this.CONSUME(type);
    return { kind, start: token.startOffset, end: T.endOf(token), value: this.ACTION(() => read(token)) };
  }

  private string(): Term {
    const token = this.CONSUME(T.Text);
    const codes = this.ACTION(() => quotedCodes(this.source, token));
    return { kind: "string", start: token.startOffset, end: T.endOf(token), codes };
  }

  private grade(): Term {
    const token = this.CONSUME(T.Grade);
    return { kind: "grade", start: token.startOffset, end: T.endOf(token), grade: Number(token.image[1]) as 0 | 1 | 2 };
  }

  private sort(type: TokenType, kind: Sort["kind"]): Term {
    return { kind, start: this.CONSUME(type).startOffset, end: this.lastEnd() };
  }

  private hole(): Term {
    const start = this.CONSUME(T.Question).startOffset;
    const name = this.CONSUME1(T.Name).image;
    return { kind: "hole", start, end: this.lastEnd(), name };
  }

  private readonly kind = this.RULE("kind", (): Term => {
    const start = this.CONSUME(T.Kind).startOffset;
    this.CONSUME(T.OpenParen);
    const grade = this.term();
    this.CONSUME(T.CloseParen);
    return { kind: "Kind", start, end: this.lastEnd(), grade };
  });

  private readonly successor = this.RULE("successor", (): Term => {
    const token = this.CONSUME(T.NatPlus);
    const count = this.ACTION(() => wholeValue(this.source, token, "Nat"));
    const term = this.term(); // op.open-ended
    return { kind: "successor", start: token.startOffset, end: term.end, count, signEnd: T.endOf(token), term };
  });

  private readonly quantifier = this.RULE("quantifier", (): Term => {
    const start = this.next().startOffset;
    const kind = this.nextIs(T.At) ? "forall" : "exists";
    let sign: Sign = "";
    this.OR([
      {
        ALT: () => {
          this.CONSUME(T.At);
          this.OPTION(() => {
            sign = this.OR1([{ ALT: () => this.CONSUME(T.Minus) }, { ALT: () => this.CONSUME(T.Plus) }]).image as Sign;
          });
        },
      },
      { ALT: () => this.CONSUME(T.Ampersand) },
    ]);
    const name = nameOf(this.CONSUME(T.Name));
    this.CONSUME(T.Colon);
    const domain = this.term(Level.domain);
    this.CONSUME(T.Arrow);
    const body = this.term();
    return { kind, start, end: body.end, sign, name, domain, body };
  });

  private readonly plusSigns = [{ ALT: () => this.CONSUME(T.Plus) }, { ALT: () => this.CONSUME(T.PlusPlus) }];

  /** A second sign changes nothing (`sugar.plus`), so `++` makes one node. */
  private readonly plus = this.RULE("plus", (): Term => {
    const start = this.OR(this.plusSigns).startOffset;
    const term = this.term(Level.tight);
    return { kind: "plus", start, end: term.end, term };
  });

  private readonly group = this.RULE("group", (): Term => {
    const start = this.CONSUME(T.OpenParen).startOffset;
    const leading: Term[] = [];
    let last: Body = this.body();
    this.MANY(() => {
      this.CONSUME(T.Comma);
      leading.push(isTerm(last) ? last : this.fail({ code: "statement-in-tuple", span: this.spanOf(last) }));
      last = this.body();
    });
    const type = this.OPTION(() => this.colonType());
    this.CONSUME(T.CloseParen);
    return { kind: "group", start, end: this.lastEnd(), leading, last, type };
  });

  /** A list, or an array if a `:` follows its one item. */
  private readonly brackets = this.RULE("brackets", (): Term => {
    const start = this.CONSUME(T.OpenBracket).startOffset;
    const items = this.args();
    const array = this.OPTION({
      GATE: () => items.length === 1 && this.LA(0).tokenType !== T.Comma,
      DEF: () => {
        this.CONSUME(T.Colon);
        const type = this.term(Level.tight);
        const measure = this.OR({
          DEF: [{ ALT: () => this.CONSUME(T.Star) }, { ALT: () => this.CONSUME(T.Caret) }],
          ERR_MSG: "`*` or `^`",
        }).image as "*" | "^";
        return { value: items[0], type, measure, size: this.term() };
      },
    });
    const end = T.endOf(this.CONSUME(T.CloseBracket));
    return array === undefined ? { kind: "list", start, end, items } : { kind: "array", start, end, ...array };
  });

  private readonly relations = [{ ALT: () => this.CONSUME1(T.Equal) }, { ALT: () => this.CONSUME(T.Unequal) }];

  private readonly relatedTerm = (): Term => {
    this.OR(this.relations);
    return this.term();
  };

  /** `{==}`, an equation or an annotation. */
  private readonly braces = this.RULE("braces", (): Term => {
    const start = this.CONSUME(T.OpenBrace).startOffset;
    if (this.nextIs(T.Equal)) {
      this.CONSUME(T.Equal);
      return { kind: "refl", start, end: T.endOf(this.CONSUME(T.CloseBrace)) };
    }
    const left = this.term();
    const negated = this.nextIs(T.Unequal);
    const right = this.OPTION(this.relatedTerm);
    const type = this.colonType();
    const end = T.endOf(this.CONSUME(T.CloseBrace));
    if (right === undefined) return { kind: "annotation", start, end, term: left, type };
    return { kind: "equation", start, end, left, negated, right, type };
  });

  /** `term.matcher` */
  private readonly matcher = this.RULE("matcher", (): Term => {
    const start = this.CONSUME(T.Backslash).startOffset;
    this.CONSUME(T.OpenBrace);
    const arms: Arm[] = [];
    let otherwise: Term | undefined;
    this.MANY({
      GATE: () => otherwise === undefined,
      DEF: () => {
        const label = this.term();
        const value = this.OPTION({
          GATE: () => unwrap(label).kind === "name",
          DEF: () => this.colonType(),
        });
        if (value === undefined) otherwise = label;
        else arms.push({ kind: "arm", start: label.start, end: value.end, label, value });
        this.skip(T.Semicolon);
      },
    });
    this.CONSUME(T.CloseBrace);
    return { kind: "matcher", start, end: this.lastEnd(), arms, otherwise };
  });

  /** `sugar.rewrite` */
  private readonly rewrite = this.RULE("rewrite", (): Term => {
    const start = this.CONSUME(T.Percent).startOffset;
    let binder: Term | undefined;
    let evidence = this.term();
    this.OPTION(() => {
      this.CONSUME(T.At);
      binder = evidence;
      evidence = this.term();
    });
    const motive = this.colonType();
    this.skip(T.Semicolon);
    const body = this.body();
    return { kind: "rewrite", start, end: body.end, binder, evidence, motive, body };
  });
}
