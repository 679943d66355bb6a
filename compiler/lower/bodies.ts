// Bodies: lets, and the term or match that they lead to (`let.*`, `tree.leaf`, `tree.let`).

import type { Binder, Term } from "../core/terms.js";
import type * as Surface from "../syntax/tree.js";
import { isTerm } from "../syntax/tree.js";
import { lowerMatch } from "./case-trees.js";
import { type Context, Variable } from "./context.js";
import { close, type Open, prepend, underLambdas } from "./open.js";
import type { Methods } from "./operators.js";
import { lowerPattern, type Pattern, requireVariable, variablesOf } from "./patterns.js";
import { fail } from "./problems.js";
import { asBinder, requireBinder } from "./shapes.js";
import { lowerTerm, lowerTerms } from "./terms.js";

/** A body, without the first `skipped` of its statements. */
export type Rest = Readonly<{ body: Surface.Body; skipped: number }>;

/** A body inside a term. No binder is open there. */
export function lowerBody(context: Context, body: Surface.Body, methods?: Methods): Term {
  return isTerm(body)
    ? lowerTerm(context, body, methods)
    : translate(context, { body, skipped: 0 }, undefined, methods);
}

export function translate(context: Context, { body, skipped }: Rest, open: Open, methods: Methods | undefined): Term {
  if (body.kind === "block") return translateBlock(context, body, skipped, open, methods);
  if (body.kind === "match") {
    const cases = body.cases.map((node) => ({
      patterns: casePatterns(context, body, node),
      rest: { body: node.body, skipped: 0 },
    }));
    return lowerMatch(context, { node: body, scrutinees: body.scrutinees, cases, methods }, open);
  }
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
  let closed: Binder[] = [];
  let mark = context.mark();
  let open = outer;
  let body: Term | undefined;
  for (let index = skipped; body === undefined && index < block.statements.length; index++) {
    const statement = block.statements[index];
    const binders = bindersOf(context, statement);
    if (binders === undefined) {
      // let.pattern
      const { lefts, values } = statement as Surface.Let;
      const only = { patterns: [lowerPattern(context, lefts[0])], rest: { body: block, skipped: index + 1 } };
      body = lowerMatch(context, { node: statement, scrutinees: values, cases: [only], methods }, open);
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
  body ??= translate(context, { body: block.result, skipped: 0 }, open, methods);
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
  const [type, term] = lowerTerms(context, [statement.type, statement.values[0]]);
  return [{ kind: "annotation", span: term.span, term, type }]; // let.typed
}

function casePatterns(context: Context, { scrutinees }: Surface.Match, { patterns }: Surface.Case): Pattern[] {
  if (patterns.length !== scrutinees.length) {
    const span = context.source.span(patterns[0].start, patterns[patterns.length - 1].end);
    fail({ code: "pattern-count", span, expected: scrutinees.length, found: patterns.length });
  }
  return patterns.map((pattern) => lowerPattern(context, pattern));
}

/** `tree.unreachable`: resolves the names of a case that no value reaches, without translating it. */
export function resolveUnreached(context: Context, patterns: readonly Pattern[], { body, skipped }: Rest): void {
  const mark = context.mark();
  const bindAll = (binders: readonly Binder[]): void => {
    for (const { name, span } of binders) context.alias(name, span, new Variable("field", name, span));
  };
  bindAll(variablesOf(patterns));
  for (const statement of body.kind === "block" ? body.statements.slice(skipped) : []) {
    const binders =
      bindersOf(context, statement) ?? variablesOf([lowerPattern(context, (statement as Surface.Let).lefts[0])]);
    valuesOf(context, statement);
    bindAll(binders);
  }
  const result = body.kind === "block" ? body.result : body;
  if (result.kind === "match") {
    lowerTerms(context, result.scrutinees);
    for (const node of result.cases) {
      resolveUnreached(context, casePatterns(context, result, node), { body: node.body, skipped: 0 });
    }
  } else {
    lowerTerm(context, result);
  }
  context.leave(mark);
}
