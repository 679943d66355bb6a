// `do` blocks to calls of their monad's `bind` and `pure` (`do.*`).

import { type Binder, call, type Term } from "../core/terms.js";
import { mapSubterms } from "../core/traverse.js";
import type { Span } from "../source/source.js";
import type * as Surface from "../syntax/tree.js";
import { type Context, nameless } from "./context.js";
import { requireBinder } from "./shapes.js";
import { datatypeTerm, fillQuantities, global, sugarGlobal } from "./sugar.js";
import { lowerTerm, lowerTerms } from "./terms.js";

/** A statement that lacks only the rest of its block. */
type Step = (rest: Term) => Term;

export function lowerDo(context: Context, block: Surface.Do): Term {
  const { globals } = context;
  const monadSpan = context.span(block.monad);
  const monad = globals.resolve("global", block.monad.text, monadSpan);
  const datatype = globals.datatype(monad);
  const written = fillQuantities(datatype, lowerTerms(context, block.args), monadSpan);
  const mark = context.mark();
  /** The block's arguments, under the binders of the statements so far. */
  const args = (): Term[] => written.map((arg) => shift(arg, context.depth - mark.depth));
  const member = (name: string, span: Span): Term => {
    return global(globals.implied("global", globals.find("global", `${block.monad.text}.${name}`, span), span), span);
  };

  const steps = block.statements.map((statement): Step => {
    const span = context.span(statement);
    const binder: Binder =
      statement.kind === "action" ? nameless(span) : requireBinder(context, statement.binder, "do");
    const type = statement.type === undefined ? unit(context, span) : lowerTerm(context, statement.type);
    const value = lowerTerm(context, statement.value);
    if (statement.kind === "define") {
      context.bind(binder, "let");
      const values: Term[] = [{ kind: "annotation", span: value.span, term: value, type }];
      return (body) => ({ kind: "let", span, binders: [binder], values, body });
    }
    const all = args();
    const leading = [...all.slice(0, -1), type, ...all.slice(-1), value];
    const bind = member("bind", span);
    context.bind(binder);
    return (body) => call(bind, [...leading, { kind: "lambda", span, binder, body }], span);
  });

  const span = context.span(block.result);
  const value = lowerTerm(context, block.result.value);
  let result: Term;
  if (block.result.kind === "return") {
    result = call(member("pure", span), [...args(), value], span);
  } else {
    const type = datatype ? datatypeTerm(monad, args(), monadSpan) : call(global(monad, monadSpan), args(), monadSpan);
    result = { kind: "annotation", span, term: value, type };
  }
  context.leave(mark);
  return steps.reduceRight((rest, step) => step(rest), result);
}

/** `do.step`: `Unit` resolves as if it were written, so a local can hide it. */
function unit(context: Context, span: Span): Term {
  const local = context.variableNamed("Unit");
  return local === undefined ? sugarGlobal(context, "Unit", span) : context.use(local, "Unit", span);
}

/** `term` moved under `count` more binders. `inner` counts the binders that are part of it. */
function shift(term: Term, count: number, inner = 0): Term {
  if (term.kind !== "variable") return mapSubterms(term, (subterm, binders) => shift(subterm, count, inner + binders));
  return term.index < inner ? term : { ...term, index: term.index + count };
}
