// Bodies and `do` blocks: the sequences of statements, where lines and columns matter.

import type { ParserMethod } from "chevrotain";
import { Level } from "../operators.js";
import { maxNesting } from "../problems.js";
import * as T from "../tokens.js";
import type { Body, Case, DoResult, DoStatement, Match, Statement, Term } from "../tree.js";
import { wrapped } from "../tree.js";
import { AtomGrammar } from "./atoms.js";
import { nameOf } from "./base.js";

export abstract class StatementGrammar extends AtomGrammar {
  protected readonly body: ParserMethod<[margin?: number], Body> = this.RULE("body", (margin?: number) => {
    const start = this.nextStart();
    const statements: Statement[] = [];
    let result: Term | Match | undefined;
    this.AT_LEAST_ONE({
      GATE: () => result === undefined,
      DEF: () => {
        const item = this.OR<Statement | Term | Match>([
          { ALT: () => this.SUBRULE(this.match, { ARGS: [margin ?? this.column(start) - 1] }) },
          { ALT: () => this.SUBRULE(this.statement) },
        ]);
        if (item.kind === "let" || item.kind === "write") statements.push(item);
        else result = item;
      },
    });
    return this.ACTION((): Body => {
      if (result === undefined) this.expected("a result");
      return statements.length === 0 ? result : { kind: "block", start, end: result.end, statements, result };
    });
  });

  /** `layout.case-column` */
  private readonly match = this.RULE("match", (margin: number): Match => {
    const start = this.CONSUME(T.Match).startOffset;
    if (++this.depth > maxNesting) this.fail({ code: "limit", span: this.nextSpan(), limit: "nesting" });
    const scrutinees = this.SUBRULE(this.terms);
    const cases: Case[] = [];
    const firstColumn = this.column(this.nextStart());
    this.MANY({
      GATE: () => firstColumn > margin && this.column(this.nextStart()) >= firstColumn,
      DEF: () => {
        const start = this.CONSUME(T.Case).startOffset;
        const patterns = this.SUBRULE1(this.terms);
        const body = this.SUBRULE(this.body, { ARGS: [this.column(start)] });
        cases.push({ kind: "case", start, end: body.end, patterns, body });
      },
    });
    this.depth--;
    return { kind: "match", start, end: this.lastEnd(), scrutinees, cases };
  });

  /** The scrutinees of a match or the patterns of a case, with the `:` after them. */
  private readonly terms = this.RULE("terms", (): Term[] => {
    const terms = [this.SUBRULE(this.term)];
    this.MANY(() => {
      this.OPTION(this.comma);
      terms.push(this.SUBRULE1(this.term));
    });
    this.CONSUME(T.Colon);
    return terms;
  });

  private readonly firstLefts = [
    {
      ALT: (): Term => {
        this.CONSUME(T.Minus);
        return nameOf(this.CONSUME(T.Name));
      },
    },
    { ALT: (): Term => this.SUBRULE(this.term) },
  ];

  /** A let, a write, or the term that ends a body. Only what follows the first term tells which. */
  private readonly statement = this.RULE("statement", (): Statement | Term => {
    const start = this.nextStart();
    const erased = this.nextIs(T.Minus);
    const first = this.OR(this.firstLefts);
    if (this.ACTION(() => !erased && !this.continuesStatement(first))) return first;
    const statement = this.OR1<Statement>([
      { GATE: () => !this.isWrite(first), ALT: () => this.SUBRULE(this.let, { ARGS: [start, erased, first] }) },
      { ALT: () => this.ACTION(() => this.write(first)) },
    ]);
    this.OPTION(this.semicolon);
    return statement;
  });

  private readonly let = this.RULE("let", (start: number, erased: boolean, first: Term): Statement => {
    const lefts = [first];
    this.MANY({
      GATE: () => this.furtherLeftFollows() && !(erased && this.nextIs(T.Plus)), // let.parallel
      DEF: () => lefts.push(this.SUBRULE(this.term)),
    });
    const type = this.OPTION({ GATE: () => lefts.length === 1, DEF: () => this.SUBRULE(this.colonType) });
    this.CONSUME(T.Assign);
    const values: Term[] = [];
    this.AT_LEAST_ONE({
      GATE: () => values.length < lefts.length,
      DEF: () => values.push(this.SUBRULE1(this.term)),
    });
    if (values.length < lefts.length) this.ACTION(() => this.expected("a value for each name"));
    return { kind: "let", start, end: this.lastEnd(), erased, lefts, type, values };
  });

  private continuesStatement(first: Term): boolean {
    if (this.nextIs(T.Colon)) return this.tokenAfterType() === T.Assign; // let.colon
    return this.nextIs(T.Assign) || this.furtherLeftFollows() || this.isWrite(first);
  }

  /** `layout.let-line` */
  private furtherLeftFollows(): boolean {
    return (this.nextIs(T.Name) || this.nextIs(T.ConstructorName) || this.nextIs(T.Plus)) && !this.nextIsFirst();
  }

  /** `layout.write` */
  private isWrite(term: Term): boolean {
    if (term.kind !== "index" || term.value === undefined || term.array.kind !== "name") return false;
    return this.statementFollows(term.start);
  }

  private write(value: Term): Statement {
    if (value.kind !== "index" || value.array.kind !== "name") this.expected("`=`");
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
            args = this.SUBRULE(this.args);
            return this.CONSUME(T.Greater);
          },
        },
      ],
      ERR_MSG: "`<`",
    });
    this.CONSUME(T.Colon);
    const blockStart = this.nextStart();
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
    const value = this.SUBRULE(this.term);
    return { kind: "return", start, end: value.end, value };
  });

  private readonly doStatement = this.RULE("doStatement", (blockStart: number): DoStatement | DoResult => {
    const first = this.SUBRULE(this.term);
    const { start } = first;
    const item = this.OR<DoStatement | DoResult>([
      {
        GATE: () => this.nextIs(T.Colon) && this.startsBinding(first),
        ALT: () => {
          this.CONSUME(T.Colon);
          const type = this.SUBRULE1(this.term, { ARGS: [Level.domain] });
          const sign = this.OR1({
            DEF: [{ ALT: () => this.CONSUME(T.BackArrow) }, { ALT: () => this.CONSUME(T.Assign) }],
            ERR_MSG: "`<-` or `=`",
          });
          const value = this.SUBRULE2(this.term);
          const kind = sign.tokenType === T.Assign ? "define" : "bind";
          return { kind, start, end: value.end, binder: first, type, value };
        },
      },
      {
        ALT: () => {
          this.CONSUME1(T.BackArrow);
          const value = this.SUBRULE3(this.term);
          return { kind: "action", start, end: value.end, type: first, value };
        },
      },
      {
        ALT: () =>
          this.statementFollows(blockStart) // do.step
            ? { kind: "action", start, end: first.end, type: undefined, value: first }
            : { kind: "last", start, end: first.end, value: first },
      },
    ]);
    this.OPTION({ GATE: () => item.kind !== "last", DEF: this.semicolon });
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
