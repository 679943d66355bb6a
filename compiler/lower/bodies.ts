// Bodies: lets, and the term or match that they lead to (`let.*`, `tree.leaf`, `tree.let`).

import type { Binder, Term } from "../core/terms.js";
import type * as Surface from "../syntax/tree.js";
import { isTerm } from "../syntax/tree.js";
import { type Case, lowerMatch } from "./case-trees.js";
import { type Context, Variable } from "./context.js";
import { close, type Open, prepend, underLambdas } from "./open.js";
import type { Methods } from "./operators.js";
import { lowerPatterns, requireVariable, variablesOf } from "./patterns.js";
import { fail } from "./problems.js";
import { asBinder, requireBinder } from "./shapes.js";
import { lowerTerm, lowerTerms } from "./terms.js";

/** A body inside a term. No binder is open there. */
export function lowerBody(context: Context, body: Surface.Body, methods?: Methods): Term {
  return isTerm(body) ? lowerTerm(context, body, methods) : translate(context, body, 0, undefined, methods);
}

/** `body` without the first `skipped` of its statements. */
export function translate(
  context: Context,
  body: Surface.Body,
  skipped: number,
  open: Open,
  methods: Methods | undefined,
): Term {
  const { kind } = body;
  if (kind === "block") return translateBlock(context, body, skipped, open, methods);
  if (kind === "match") return lowerMatch(context, body, body.scrutinees, casesOf(context, body), open, methods);
  const binders = close(context, open, undefined, undefined);
  return underLambdas(context, binders, lowerTerm(context, body, methods));
}

function translateBlock(
  context: Context,
  block: Surface.Block,
  skipped: number,
  outer: Open,
  methods: Methods | undefined,
): Term {
  const lets: { statement: Surface.Statement; binders: Binder[]; values: Term[] }[] = [];
  let closed: readonly Binder[] = [];
  let mark = context.mark();
  let open = outer;
  let body: Term | undefined;
  for (let index = skipped; body === undefined && index < block.statements.length; index++) {
    const statement = block.statements[index];
    const binders = bindersOf(context, statement);
    if (binders === undefined) {
      // let.pattern
      const { lefts, values } = statement as Surface.Let;
      const only = { patterns: lowerPatterns(context, lefts), body: block, skipped: index + 1, isReached: false };
      body = lowerMatch(context, statement, values, [only], open, methods);
      break;
    }
    if (lets.length === 0) {
      closed = close(context, open, undefined, { kind: "let", span: context.span(statement) });
      mark = context.mark();
    }
    lets.push({ statement, binders, values: valuesOf(context, statement) });
    const variables = binders.map((binder) => context.bind(binder, "let"));
    open = prepend(variables, undefined);
  }
  body ??= translate(context, block.result, 0, open, methods);
  context.leave(mark);
  const whole = lets.reduceRight<Term>((body, { statement, binders, values }) => {
    return { kind: "let", span: context.span(statement), binders, values, body };
  }, body);
  return underLambdas(context, closed, whole);
}

/** The names that a statement binds, unless it is a pattern let. */
function bindersOf(context: Context, statement: Surface.Statement): Binder[] | undefined {
  if (statement.kind === "write") return [requireBinder(context, statement.array, "let")]; // layout.write
  const { lefts, erased, type } = statement;
  if (!erased && type === undefined && lefts.length === 1) {
    const binder = asBinder(context, lefts[0]);
    return binder && [requireVariable(context, binder)];
  }
  return lefts.map((left, index) => {
    const isSigned = erased && index === 0 && left.kind === "name";
    const binder = isSigned ? context.binder(left, "erased") : requireBinder(context, left, "let");
    return requireVariable(context, erased ? { ...binder, quantity: "erased" } : binder);
  });
}

function valuesOf(context: Context, statement: Surface.Statement): Term[] {
  if (statement.kind === "write") return [lowerTerm(context, statement.value)];
  if (statement.type === undefined) return lowerTerms(context, statement.values);
  const type = lowerTerm(context, statement.type);
  const term = lowerTerm(context, statement.values[0]);
  return [{ kind: "annotation", span: term.span, term, type }]; // let.typed
}

function casesOf(context: Context, { scrutinees, cases }: Surface.Match): Case[] {
  const lowered: Case[] = [];
  for (let index = 0; index < cases.length; index++) {
    const { patterns, body } = cases[index];
    if (patterns.length !== scrutinees.length) {
      const span = context.source.span(patterns[0].start, patterns[patterns.length - 1].end);
      fail({ code: "pattern-count", span, expected: scrutinees.length, found: patterns.length }); // pat.count
    }
    lowered.push({ patterns: lowerPatterns(context, patterns), body, skipped: 0, isReached: false });
  }
  return lowered;
}

/** `tree.unreachable`: resolves the names of a case that no value reaches, without translating it. */
export function resolveUnreached(context: Context, { patterns, body, skipped }: Case): void {
  const mark = context.mark();
  const bindAll = (binders: readonly Binder[]): void => {
    for (const { name, span } of binders) context.alias(name, span, new Variable("field", name, span));
  };
  bindAll(variablesOf(patterns));
  for (const statement of body.kind === "block" ? body.statements.slice(skipped) : []) {
    const binders =
      bindersOf(context, statement) ?? variablesOf(lowerPatterns(context, (statement as Surface.Let).lefts));
    valuesOf(context, statement);
    bindAll(binders);
  }
  const result = body.kind === "block" ? body.result : body;
  if (result.kind === "match") {
    lowerTerms(context, result.scrutinees);
    for (const inner of casesOf(context, result)) resolveUnreached(context, inner);
  } else {
    lowerTerm(context, result);
  }
  context.leave(mark);
}
