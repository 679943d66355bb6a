// Bodies and `do` blocks: the sequences of statements, where lines and columns matter.

import type { ParserMethod } from "chevrotain";
import { Level } from "../operators.js";
import * as T from "../tokens.js";
import type { Body, Case, DoResult, DoStatement, Match, Statement, Term } from "../tree.js";
import { wrapped } from "../tree.js";
import { AtomGrammar } from "./atoms.js";
import { nameOf } from "./base.js";

export abstract class StatementGrammar extends AtomGrammar {
  /** Only what follows the first term of a line tells a statement from the result. */
  protected body(margin?: number): Body {
    const opening = this.next();
    let statements: Statement[] | undefined;
    for (;;) {
      const token = this.next();
      let result: Term | Match;
      if (token.tokenType === T.Match) {
        result = this.SUBRULE(this.match, { ARGS: [margin ?? opening.startColumn - 1] });
      } else {
        const erased = token.tokenType === T.Minus;
        if (statements !== undefined && !erased && !this.termFollows()) this.expected("a result");
        result = erased ? this.erasedName() : this.term();
        if (erased || this.continuesStatement(token, result)) {
          statements ??= [];
          statements.push(
            this.write(token, result) ?? this.SUBRULE(this.let, { ARGS: [token.startOffset, erased, result] }),
          );
          this.skip(T.Semicolon);
          continue;
        }
      }
      if (statements === undefined) return result;
      return { kind: "block", start: opening.startOffset, end: result.end, statements, result };
    }
  }

  private erasedName(): Term {
    this.CONSUME(T.Minus);
    return nameOf(this.CONSUME(T.Name));
  }

  /** `layout.case-column` */
  private readonly match = this.RULE("match", (margin: number): Match => {
    const start = this.CONSUME(T.Match).startOffset;
    this.deepen();
    const scrutinees = this.terms();
    const cases: Case[] = [];
    const firstColumn = this.next().startColumn;
    this.MANY({
      GATE: () => firstColumn > margin && this.next().startColumn >= firstColumn,
      DEF: () => {
        const { startOffset, startColumn } = this.next();
        this.CONSUME(T.Case);
        const patterns = this.terms();
        const body = this.body(startColumn);
        cases.push({ kind: "case", start: startOffset, end: this.lastEnd(), patterns, body });
      },
    });
    this.depth--;
    return { kind: "match", start, end: this.lastEnd(), scrutinees, cases };
  });

  /** The scrutinees of a match or the patterns of a case, with the `:` after them. */
  private terms(): Term[] {
    const terms = [this.term()];
    if (this.RECORDING_PHASE) return terms;
    while (this.nextIs(T.Comma) || this.termFollows()) {
      this.skip(T.Comma);
      terms.push(this.term());
    }
    this.CONSUME(T.Colon);
    return terms;
  }

  private readonly let = this.RULE("let", (start: number, erased: boolean, first: Term): Statement => {
    const lefts = [first];
    this.MANY({
      GATE: () => this.furtherLeftFollows() && !(erased && this.nextIs(T.Plus)), // let.parallel
      DEF: () => lefts.push(this.term()),
    });
    const type = this.OPTION({ GATE: () => lefts.length === 1, DEF: () => this.colonType() });
    this.CONSUME(T.Assign);
    const values: Term[] = [];
    this.AT_LEAST_ONE({
      GATE: () => values.length < lefts.length,
      DEF: () => values.push(this.term()),
    });
    if (values.length < lefts.length) this.ACTION(() => this.expected("a value for each name"));
    return { kind: "let", start, end: this.lastEnd(), erased, lefts, type, values };
  });

  private continuesStatement(token: T.Token, first: Term): boolean {
    const next = this.next().tokenType;
    if (next === T.Colon) return this.tokenAfterType() === T.Assign; // let.colon
    return next === T.Assign || this.furtherLeftFollows() || this.write(token, first) !== undefined;
  }

  /** `layout.let-line` */
  private furtherLeftFollows(): boolean {
    const next = this.next().tokenType;
    return (next === T.Name || next === T.ConstructorName || next === T.Plus) && !this.nextIsFirst();
  }

  /** `layout.write`: `value`, which starts at `token`, as a statement. */
  private write(token: T.Token, value: Term): Statement | undefined {
    if (value.kind !== "index" || value.value === undefined || value.array.kind !== "name") return undefined;
    if (!this.statementFollows(token)) return undefined;
    return { kind: "write", start: value.start, end: value.end, array: value.array, value };
  }

  protected readonly doBlock: ParserMethod<[], Term> = this.RULE("doBlock", () => {
    const start = this.CONSUME(T.Do).startOffset;
    const monad = nameOf(this.CONSUME(T.Name));
    let args: Term[] = [];
    this.OR({
      DEF: [
        { ALT: () => this.CONSUME(T.Diamond) },
        {
          ALT: () => {
            this.CONSUME(T.Less);
            args = this.args();
            return this.CONSUME(T.Greater);
          },
        },
      ],
      ERR_MSG: "`<`",
    });
    this.CONSUME(T.Colon);
    const blockStart = this.next();
    const statements: DoStatement[] = [];
    let result: DoResult | undefined;
    this.AT_LEAST_ONE({
      GATE: () => result === undefined,
      DEF: () => {
        const item = this.OR1<DoStatement | DoResult>([
          { ALT: () => this.SUBRULE(this.doReturn) },
          { ALT: () => this.SUBRULE(this.doStatement, { ARGS: [blockStart] }) },
        ]);
        if (item.kind === "return" || item.kind === "last") result = item;
        else statements.push(item as DoStatement);
      },
      ERR_MSG: "a statement",
    });
    return this.ACTION((): Term => {
      if (result === undefined) this.expected("a statement");
      if (this.nextIs(T.Assign)) this.fail({ code: "untyped-do-let", span: this.spanOf(result) }); // do.limits
      return { kind: "do", start, end: result.end, monad, args, statements, result };
    });
  });

  private readonly doReturn = this.RULE("doReturn", (): DoResult => {
    const start = this.CONSUME(T.Return).startOffset;
    const value = this.term();
    return { kind: "return", start, end: value.end, value };
  });

  private readonly doStatement = this.RULE("doStatement", (blockStart: T.Token): DoStatement | DoResult => {
    const first = this.term();
    const { start } = first;
    const item = this.OR<DoStatement | DoResult>([
      {
        GATE: () => this.nextIs(T.Colon) && this.startsBinding(first),
        ALT: () => {
          this.CONSUME(T.Colon);
          const type = this.term(Level.domain);
          const sign = this.OR1({
            DEF: [{ ALT: () => this.CONSUME(T.BackArrow) }, { ALT: () => this.CONSUME(T.Assign) }],
            ERR_MSG: "`<-` or `=`",
          });
          const value = this.term();
          const kind = sign.tokenType === T.Assign ? "define" : "bind";
          return { kind, start, end: value.end, binder: first, type, value };
        },
      },
      {
        ALT: () => {
          this.CONSUME1(T.BackArrow);
          const value = this.term();
          return { kind: "action", start, end: value.end, type: first, value };
        },
      },
      {
        ALT: () =>
          this.ACTION(() => this.statementFollows(blockStart)) // do.step
            ? { kind: "action", start, end: first.end, type: undefined, value: first }
            : { kind: "last", start, end: first.end, value: first },
      },
    ]);
    if (item.kind !== "last") this.skip(T.Semicolon);
    return item;
  });

  /** Whether the `:` after `term` makes it a binder. `a.b` and `a()` are binders only if local, so look further. */
  private startsBinding(term: Term): boolean {
    let inner = term;
    let needsScope = false;
    for (
      let next: Term | undefined = term;
      next !== undefined;
      next = next.kind === "plus" ? next.term : wrapped(next)
    ) {
      needsScope ||= next.kind === "call";
      inner = next;
    }
    if (inner.kind !== "name") return false;
    if (!needsScope && !inner.text.includes(".")) return true;
    const after = this.tokenAfterType();
    return after === T.BackArrow || after === T.Assign;
  }
}
